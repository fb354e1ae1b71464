package runfile

import "slices"

// A tableReader knows which columns of a table hold what, and turns its rows into records.
// Where there are several for one thing, each row must have the same in all that it has.
type tableReader struct {
	*parsing
	table *table
	// unassigned are the columns that have not yet been found to hold anything, and are not the gold.
	unassigned []*column

	sentence, pair, e1, e2 []*column
	offsets, start, end    []*column
	// mentionID has the ids that an end-to-end run gives its mentions.
	document, mentionID, novelty []*column
	text                         *column
	prediction                   prediction
	endsIncluded, areTokens      bool
	// negative is the flag and the type of the first row that answers with no relation, or nil.
	negative *[2]string
	// ambiguous is set once the file has been refused for fields that disagree.
	ambiguous bool
}

// assignColumns reports whether the table has all that a record needs, and refuses it if not.
func (f *tableReader) assignColumns() bool {
	f.unassigned = where(f.table.columns, func(c *column) bool { return c.role != gold })
	if f.byDocument {
		f.assignDocumentColumns()
	}
	switch {
	case f.wantsMentions():
		return f.assignMentionColumns()
	case f.task.Kind.AsksConcepts():
		return f.assignConceptColumns()
	case f.task.Kind.RelatesConcepts():
		return f.assignConceptRelationColumns()
	}
	return f.assignPairColumns()
}

func (f *tableReader) assignDocumentColumns() {
	found := f.idColumns(DocumentID, "document", "documentid", "doc", "docid", "pmid")
	if !f.table.keyed {
		found = found[:min(1, len(found))] // where ids are numbers, an offset or a gene may be one too
	}
	f.document = found
	f.take(func(c *column) bool { return slices.Contains(found, c) })
}

// documentOf returns the id of a row's document, or nothing.
func (f *tableReader) documentOf(r *row) string {
	if r.document != "" || len(f.document) == 0 {
		return r.document
	}
	return f.id(r, f.document, DocumentID)
}

// take returns the unassigned columns that pass, which are then assigned.
func (f *tableReader) take(passes func(*column) bool) []*column {
	taken := where(f.unassigned, passes)
	f.unassigned = slices.DeleteFunc(f.unassigned, passes)
	return taken
}

// holdsIDs goes by values, since they can be checked against the split. Where a
// corpus's ids are bare numbers, so are labels and offsets, and the heading must agree.
func (c *column) holdsIDs(kind IDKind) bool {
	if c.ids[kind] == 0 || 2*c.ids[kind] < c.sampled {
		return false
	}
	if c.texts > c.numbers+c.yes+c.no {
		return true
	}
	headed := slices.ContainsFunc(c.table.columns, func(other *column) bool { return other.role != unnamed })
	isNamed := c.has(idWord) || kind == DocumentID && c.has(documentWord)
	return isNamed && !c.holdsFlags() && !c.isPredicted() || !headed && !c.holdsFlags()
}

// idColumns prefers the usual names. In keyed records those count whatever they
// hold, so that an id of another split is refused as that.
func (f *tableReader) idColumns(kind IDKind, names ...string) []*column {
	isNamed := func(c *column) bool { return c.is(names...) }
	found := preferring(where(f.table.columns, func(c *column) bool { return c.holdsIDs(kind) }), isNamed)
	if f.table.keyed {
		namedOnly := where(f.table.columns, func(c *column) bool { return isNamed(c) && !c.holdsIDs(kind) })
		found = append(found, namedOnly...)
	}
	return found
}

// takeIDs takes these columns, and any other that holds ids.
func (f *tableReader) takeIDs(found []*column) {
	f.take(func(c *column) bool {
		return c.holdsIDs(SentenceID) || c.holdsIDs(MentionID) || c.holdsIDs(PairID) || slices.Contains(found, c)
	})
}

// assignArguments goes by the headings, where they say which mention is the head. It returns the columns.
func (f *tableReader) assignArguments() []*column {
	arguments := func(place int) []*column {
		named := where(f.table.columns, func(c *column) bool { return c.argumentPlace() == place })
		holding := where(named, func(c *column) bool { return c.holdsIDs(MentionID) })
		if f.table.keyed && len(holding) == 0 && len(f.e1) == 0 {
			return named // so that an unknown id is refused as that
		}
		return holding
	}
	heads, tails := arguments(1), arguments(2)
	if len(heads) == 0 || len(tails) == 0 {
		return nil
	}
	f.e1, f.e2 = heads, tails
	return slices.Concat(heads, tails)
}

func (f *tableReader) assignPairColumns() bool {
	f.pair = f.idColumns(PairID, "id", "pairid", "pair", "index")
	mentions := f.idColumns(MentionID, "e1", "e2", "e1id", "e2id")
	if len(mentions) >= 2 {
		f.e1, f.e2 = mentions[:1], mentions[1:2]
	}
	if f.task.Directed || f.byDocument {
		mentions = append(mentions, f.assignArguments()...)
	}
	if !f.table.keyed {
		f.sentence = f.idColumns(SentenceID, "sentence", "sentenceid")
		if len(f.pair)+len(f.e1) == 0 {
			f.Add(Place{}, "%s asks about pairs, but the lines have neither a pair id nor two mention ids; "+
				"a line should look like %s", f.task.Name, f.example)
			return false
		}
	}
	f.takeIDs(slices.Concat(f.pair, mentions))
	return f.findPrediction()
}
