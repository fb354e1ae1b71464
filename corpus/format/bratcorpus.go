package format

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/internal/names"
)

// A brat corpus has a .txt and a .ann file for each document, and may have an annotation.conf.
var bratFormat = definition{
	name:   "brat",
	reader: &Reader{Title: "brat (.ann with .txt)", Recognises: isBrat, Read: readBratFiles},
}

func isBrat(file File, present map[string]bool) bool {
	if stem, ok := strings.CutSuffix(file.Name, ".txt"); ok {
		return present[stem+".ann"]
	}
	return path.Ext(file.Name) == ".ann" || isBratConf(file)
}

func isBratConf(file File) bool { return strings.HasSuffix(file.Name, "annotation.conf") }

func readBratFiles(files []File) ([]*Document, error) {
	byName := map[string]File{}
	symmetric := map[string]bool{}
	for _, file := range files {
		byName[file.Name] = file
		if isBratConf(file) {
			for _, label := range bratSymmetricTypes(file.Text) {
				symmetric[label] = true
			}
		}
	}
	var documents []*Document
	for _, file := range files {
		stem, ok := strings.CutSuffix(file.Name, ".ann")
		if !ok {
			continue
		}
		text, ok := byName[stem+".txt"]
		if !ok {
			return nil, fmt.Errorf("%s: its text, %s, is missing", file.Name, path.Base(stem+".txt"))
		}
		doc, err := readBratDocument(file, text, symmetric)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", file.Name, err)
		}
		documents = append(documents, doc)
	}
	return documents, nil
}

// bratSymmetricTypes lists the relations that an annotation.conf says have no direction.
func bratSymmetricTypes(conf string) []string {
	var types []string
	for _, line := range Lines(conf) {
		if strings.Contains(line, "<REL-TYPE>:symmetric") {
			name, _ := cutField(line)
			types = append(types, name)
		}
	}
	return types
}

func readBratDocument(annotations, text File, symmetric map[string]bool) (*Document, error) {
	if err := checkUTF8(text.Text); err != nil {
		return nil, fmt.Errorf("%s: %w", path.Base(text.Name), err)
	}
	if err := checkUTF8(annotations.Text); err != nil {
		return nil, err
	}
	d := &Document{Unsplit: &RunningText{}, Files: []string{annotations.Name, text.Name}}
	d.Name = names.Stem(annotations.Name)
	d.ID = names.ToID(d.Name)
	for record := range Brat(withLineFeeds(annotations.Text)) {
		if err := d.addRecord(record, symmetric[record.Type]); err != nil {
			return nil, &LineError{record.Line, err.Error()}
		}
	}
	d.Unsplit.Text = countedText(text, d.Unsplit.Mentions)
	d.Unsplit.dropByteOrderMark()
	return d, nil
}

// addRecord holds gold to its format: a flaw that a run may have is an error here. Ids are
// made of the document's and brat's own, so that they stay the same when the gold is corrected.
func (d *Document) addRecord(record Record, symmetric bool) error {
	if record.Err != nil {
		return record.Err
	}
	prefix := d.ID + "."
	switch record.Kind {
	case Mention:
		for _, span := range record.Spans {
			if !isPossible(span) {
				return notASpan(fmt.Sprint(span.Start), fmt.Sprint(span.End))
			}
		}
		slices.SortFunc(record.Spans, corpus.Span.Compare)
		mention := corpus.Mention{ID: prefix + record.ID, Spans: record.Spans, Text: record.Text, Type: record.Type}
		d.Unsplit.Mentions = append(d.Unsplit.Mentions, mention)
	case Relation:
		d.Relations = append(d.Relations, RawRelation{
			E1:       prefix + record.Head,
			E2:       prefix + record.Tail,
			Label:    corpus.Label(record.Type),
			Ordered:  !symmetric,
			Directed: !symmetric && record.Directed,
		})
	case Event:
		d.Events = append(d.Events, prefix+record.ID)
	case Concept:
		d.noteUnread("concept ids (lines that start with N)")
	case Attribute:
		d.noteUnread("attributes (lines that start with A or M)")
	}
	return nil
}

const byteOrderMark = "\ufeff"

// countedText returns the text as its offsets count it. brat counts carriage returns and
// a byte-order mark, but Git or an editor may have added them later. The mentions decide.
func countedText(file File, mentions []corpus.Mention) []rune {
	text := file.Text
	if file.HadBOM {
		text = byteOrderMark + text
	}
	bare := strings.ReplaceAll(text, "\r\n", "\n")
	forms := []string{bare, text, strings.TrimPrefix(bare, byteOrderMark), strings.TrimPrefix(text, byteOrderMark)}
	var best []rune
	most := -1
	for i, form := range forms {
		if slices.Contains(forms[:i], form) {
			continue
		}
		runes := []rune(form)
		fitting := 0
		for _, m := range mentions {
			if spansHold(runes, m.Spans, m.Text) {
				fitting++
			}
		}
		if fitting > most {
			best, most = runes, fitting
		}
	}
	return best
}

// dropByteOrderMark makes the offsets count from after the mark, which a mention at the very start may have taken in.
func (t *RunningText) dropByteOrderMark() {
	if len(t.Text) == 0 || string(t.Text[0]) != byteOrderMark {
		return
	}
	t.Text = t.Text[1:]
	for i := range t.Mentions {
		m := &t.Mentions[i]
		m.Text = strings.TrimPrefix(m.Text, byteOrderMark)
		for j, span := range m.Spans {
			m.Spans[j] = corpus.Span{Start: max(span.Start-1, 0), End: max(span.End-1, 0)}
		}
	}
}
