package runfile

import (
	"slices"
)

// fields are the columns of a table by what they hold. Where there are several
// for one thing, each row must have the same in all that it has.
type fields struct {
	*parsing
	table *table
	// free are the columns that have not yet been found to hold anything, and are not the gold.
	free []*column

	sentence, pair, e1, e2  []*column
	offsets, start, end     []*column
	text                    *column
	prediction              prediction
	endsIncluded, areTokens bool
	// ambiguous is set once the file has been refused for fields that disagree.
	ambiguous bool
}

var (
	startWord  = oneOf("start begin")
	endWord    = oneOf("end stop")
	offsetWord = oneOf("offset span charoffset")
	unitWord   = oneOf("char character pos position idx index entity ent mention")
	charWord   = oneOf("char character")
	textWord   = oneOf("text word token form surface mention name entity span drug")
)

// find reports whether the table has all that a record needs, and refuses it if not.
func (f *fields) find() bool {
	f.free = where(f.table.columns, func(c *column) bool { return c.role != gold })
	if f.wantsMentions() {
		return f.findMentionFields()
	}
	return f.findPairFields()
}

// take returns the free columns that pass, which are then no longer free.
func (f *fields) take(passes func(*column) bool) []*column {
	taken := where(f.free, passes)
	f.free = slices.DeleteFunc(f.free, passes)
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
	return c.has(idWord) && !c.holdsFlags() && !c.isPredicted() || !headed && !c.holdsFlags()
}

// idColumns prefers the usual names. In keyed records those count whatever they
// hold, so that an id of another split is refused as that.
func (f *fields) idColumns(kind IDKind, names ...string) []*column {
	isNamed := func(c *column) bool { return c.is(names...) }
	found := preferring(where(f.table.columns, func(c *column) bool { return c.holdsIDs(kind) }), isNamed)
	if f.table.keyed {
		found = append(found, where(f.table.columns, func(c *column) bool { return isNamed(c) && !c.holdsIDs(kind) })...)
	}
	return found
}

func (f *fields) takeIDs(kinds ...[]*column) {
	f.take(func(c *column) bool {
		return c.holdsIDs(SentenceID) || c.holdsIDs(MentionID) || c.holdsIDs(PairID) || slices.Contains(slices.Concat(kinds...), c)
	})
}

func (f *fields) findPairFields() bool {
	f.pair = f.idColumns(PairID, "id", "pairid", "pair", "index")
	mentions := f.idColumns(MentionID, "e1", "e2", "e1id", "e2id")
	if len(mentions) >= 2 {
		f.e1, f.e2 = mentions[:1], mentions[1:2]
	}
	if !f.table.keyed {
		f.sentence = f.idColumns(SentenceID, "sentence", "sentenceid")
		if len(f.pair)+len(f.e1) == 0 {
			f.Add(Place{}, "%s asks about pairs, but the lines have neither a pair id nor two mention ids; a line should look like %s", f.task.Name, f.example)
			return false
		}
	}
	f.takeIDs(f.pair, mentions)
	return f.findPrediction()
}

// takeOffsets returns the columns whose heading has this word, and else only words that go with offsets.
func (f *fields) takeOffsets(word *wordSet) []*column {
	return f.take(func(c *column) bool {
		return c.has(word) && c.only(word, offsetWord, unitWord, predictedWord)
	})
}

func (f *fields) findMentionFields() bool {
	f.sentence = f.idColumns(SentenceID, "id", "sentence", "sentenceid")
	f.takeIDs(f.sentence)
	// spaCy's start counts tokens, and its start_char characters.
	inCharacters := func(c *column) bool { return c.has(charWord) }
	f.start = preferring(preferring(f.takeOffsets(startWord), (*column).isPredicted), inCharacters)
	f.end = preferring(preferring(f.takeOffsets(endWord), (*column).isPredicted), inCharacters)
	named := f.takeOffsets(offsetWord)
	// Beside a start and an end, a span may be the mention's text.
	f.offsets = where(named, func(c *column) bool { return c.holdsOffsets() || !c.holdsWholeNumbers() && len(f.end) == 0 })
	if unnamed := f.take((*column).holdsOffsets); len(f.offsets)+len(f.end) == 0 || slices.ContainsFunc(unnamed, (*column).isPredicted) {
		f.offsets = unnamed
	}
	if slices.ContainsFunc(slices.Concat(f.offsets, f.end), (*column).isPredicted) {
		f.offsets, f.end = where(f.offsets, (*column).isPredicted), where(f.end, (*column).isPredicted)
	}
	if len(f.offsets)+len(f.start) == 0 {
		f.start = where(named, (*column).holdsWholeNumbers)
		f.findUnnamedOffsets()
	}
	f.findText()
	if !f.findPrediction() {
		return false
	}
	f.areTokens = slices.ContainsFunc(f.prediction.labels, (*column).holdsTags)
	return f.checkMentionFields()
}

// findUnnamedOffsets takes one column of whole numbers for a token's start, and two for start and end.
func (f *fields) findUnnamedOffsets() {
	numbers := where(f.free, func(c *column) bool { return c.role == unnamed && c.holdsWholeNumbers() })
	if len(numbers)%2 == 1 && numbers[0].isIndex() {
		numbers = numbers[1:]
	}
	switch {
	case len(numbers) == 1 && len(f.start) == 0:
		f.start = numbers
	case len(numbers) == 2 && numbers[0].position+1 == numbers[1].position:
		f.start, f.end = numbers[:1], numbers[1:]
	default:
		return
	}
	f.take(func(c *column) bool { return slices.Contains(numbers, c) })
}

func (f *fields) findText() {
	texts := f.take(func(c *column) bool {
		mayBeLabel := c.namesAnswer() && !c.is("predtext", "predictedtext") && (c.holdsLabels() || !c.is("entity"))
		return !mayBeLabel && c.has(textWord) && c.only(textWord, predictedWord) || c.role == unnamed && c.position == f.table.text
	})
	// Beside a mention's word or name, the text is its sentence's.
	texts = preferring(preferring(texts, (*column).isPredicted), func(c *column) bool { return !c.is("text") })
	if len(texts) > 0 {
		f.text = texts[0]
	}
}

func (f *fields) checkMentionFields() bool {
	if f.areTokens && len(f.offsets)+len(f.end) == 0 {
		// A token comes before what taggers say of it.
		tokens := where(f.free, func(c *column) bool { return c.texts > 0 && !slices.Contains(f.prediction.labels, c) })
		if len(tokens) > 0 && (f.text == nil || f.text.role == unnamed && tokens[0].position < f.text.position) {
			f.text = tokens[0]
		}
		if f.text == nil {
			f.Add(Place{}, "the tags have no tokens beside them; write a token and its tag on each line")
		}
		return f.text != nil
	}
	if f.table.keyed {
		return true
	}
	if len(f.sentence) == 0 || len(f.offsets) == 0 && min(len(f.start), len(f.end)) == 0 {
		f.Add(Place{}, "%s asks for mentions, but the lines do not have a sentence id with offsets, as START-END or in columns headed start and end; "+
			"a line should look like %s", f.task.Name, f.example)
		return false
	}
	if len(f.offsets) == 0 && !f.table.endsExcluded {
		f.endsIncluded = f.to.EndsIncluded(f.firstMentions())
	}
	return true
}
