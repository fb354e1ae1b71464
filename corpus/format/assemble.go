package format

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/ddiboard/ddiboard/corpus"
)

// An assembler makes documents of the records of a format that has whole texts.
type assembler struct {
	documents []*Document
	// byID has the last document of each id.
	byID map[string]*Document
	// gapLeft is how many more characters may lie between passages. Without a
	// limit, a short file with large offsets could take any amount of memory.
	gapLeft int
}

// assembleFiles is Reader.Read for a format that has all of a document in one file.
func assembleFiles(format Name, records func(string) iter.Seq[Record], files []File, take func(*Document)) error {
	return readEach(format, files, take, func(file File, take func(*Document)) error {
		// A document's records may lie anywhere, so they are counted first.
		toCome := map[string]int{}
		for record := range records(file.Text) {
			toCome[record.Document]++
		}
		a := assembler{byID: map[string]*Document{}, gapLeft: len(file.Text)}
		for record := range records(file.Text) {
			if err := a.add(record); err != nil {
				return &LineError{record.Line, err.Error()}
			}
			toCome[record.Document]--
			a.handOver(toCome, take)
		}
		return nil
	})
}

// handOver gives away the first documents, as far as no record can be added to them.
func (a *assembler) handOver(toCome map[string]int, take func(*Document)) {
	for len(a.documents) > 0 {
		d := a.documents[0]
		if a.byID[d.ID] == d {
			if toCome[d.ID] > 0 {
				return
			}
			delete(a.byID, d.ID)
		}
		a.documents[0] = nil
		a.documents = a.documents[1:]
		d.numberMentions()
		take(d)
	}
}

func (a *assembler) add(record Record) error {
	if record.Err != nil {
		return record.Err
	}
	if record.Kind == Note && record.Document == "" {
		return nil
	}
	if record.Kind == Passage {
		return a.addPassage(record)
	}
	d := a.byID[record.Document]
	if d == nil {
		return missingText(record.Document)
	}
	return d.addRecord(record)
}

func missingText(document string) error {
	return fmt.Errorf("this is about the document %.40q, whose text is missing", document)
}

// addPassage puts line breaks between passages, so that the file's offsets hold for the whole text.
func (a *assembler) addPassage(record Record) error {
	d := a.byID[record.Document]
	if d == nil || record.Offset == 0 && len(d.Unsplit.Text) > 0 {
		d = &Document{Unsplit: &RunningText{}}
		d.ID = record.Document
		d.Name = record.Document
		a.byID[d.ID] = d
		a.documents = append(a.documents, d)
	}
	whole := d.Unsplit
	end := len(whole.Text)
	gap := record.Offset - end
	if gap < 0 {
		return overlapError(record.Offset, end)
	}
	if gap > a.gapLeft {
		return fmt.Errorf("the text starts at %d, far past that before it, which ends at %d", record.Offset, end)
	}
	a.gapLeft -= gap
	whole.Text = append(whole.Text, []rune(strings.Repeat("\n", gap)+record.Text)...)
	if record.IsSentence {
		span := corpus.Span{Start: record.Offset, End: len(whole.Text)}
		whole.Sentences = append(whole.Sentences, corpus.SentenceBounds{Span: span})
	}
	return d.addRecord(record)
}

func overlapError(start, end int) error {
	return fmt.Errorf("the text starts at %d, inside that before it, which ends at %d", start, end)
}

// qualify makes an id that is unique in a split of one that is so in its document.
// It stays the same when the gold is corrected.
func (d *Document) qualify(id string) string { return d.ID + "." + id }

// addRecord holds gold to its format: a flaw that a run may have is an error here.
func (d *Document) addRecord(record Record) error {
	if record.Err != nil {
		return record.Err
	}
	for _, what := range record.Unread {
		d.noteUnread(what)
	}
	switch record.Kind {
	case Mention:
		return d.addMentionRecord(record)
	case Relation:
		return d.addRelationRecord(record)
	case Event:
		d.Events = append(d.Events, d.qualify(record.ID))
	case Concept:
		d.noteUnread("annotations that have no location")
	}
	return nil
}

func (d *Document) addMentionRecord(record Record) error {
	for _, span := range record.Spans {
		if !isPossible(span) {
			return notASpan(fmt.Sprint(span.Start), fmt.Sprint(span.End))
		}
	}
	slices.SortFunc(record.Spans, corpus.Span.Compare)
	mention := corpus.Mention{Spans: record.Spans, Text: record.Text, Type: record.Type, Concepts: record.Concepts}
	if record.ID != "" {
		mention.ID = d.qualify(record.ID)
	}
	d.Unsplit.Mentions = append(d.Unsplit.Mentions, mention)
	return nil
}

func (d *Document) addRelationRecord(record Record) error {
	r := RawRelation{
		E1:         record.Head,
		E2:         record.Tail,
		OfConcepts: record.OfConcepts,
		Novel:      record.Novel,
		Label:      corpus.Label(record.Type),
		Directed:   record.Directed,
		Ordered:    record.Directed,
	}
	if !r.OfConcepts {
		r.E1, r.E2 = d.qualify(r.E1), d.qualify(r.E2)
	} else if r.E1 == "" || r.E2 == "" {
		return errors.New("a relation needs the ids of two concepts, and -1 or - is none")
	}
	d.Relations = append(d.Relations, r)
	return nil
}

// numberMentions names the mentions if their file did not. It goes by the
// order of the text, since that of the file may follow the answers.
func (d *Document) numberMentions() {
	mentions := d.Unsplit.Mentions
	if slices.ContainsFunc(mentions, func(m corpus.Mention) bool { return m.ID != "" }) {
		return
	}
	slices.SortStableFunc(mentions, func(a, b corpus.Mention) int {
		return cmp.Or(slices.CompareFunc(a.Spans, b.Spans, corpus.Span.Compare), strings.Compare(a.Type, b.Type))
	})
	for i := range mentions {
		mentions[i].ID = d.qualify(fmt.Sprint(i))
	}
}

// checkAllUTF8 names the first file that is not text.
func checkAllUTF8(files []File) error {
	for _, file := range files {
		if err := checkUTF8(file.Text); err != nil {
			return fmt.Errorf("%s: %w", file.Name, err)
		}
	}
	return nil
}
