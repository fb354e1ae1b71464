package runfile

import (
	"iter"
	"path"
	"strings"

	"github.com/ddiboard/ddiboard/corpus/format"
)

// Brat is a .ann file for each document, with or without its .txt file.
const Brat Layout = "brat"

var bratLayout = &layoutReader{
	name:        Brat,
	forMentions: "An archive of brat files",
	scope:       wholeUpload,
	recognises:  func(_ *parsing, file member) bool { return file.isBrat() },
	read:        (*parsing).readBrat,
}

// A Document is a brat file of mentions, whose offsets count through the whole document.
type Document struct {
	At   Place
	Name string
	// Texts are what the offsets may count through, brat's own way first. There are none if no .txt file came.
	Texts []string
	// Mentions are the lines as written, for choosing among the Texts.
	Mentions iter.Seq[Mention]
	// Predictions are the mentions with their types read. Going through them refuses the lines that are none.
	Predictions iter.Seq[Mention]
}

const bratAdvice = "a brat file is known by its name; send a zip of the .ann files, each named as its document"

func (m member) isBrat() bool { return strings.EqualFold(path.Ext(m.name), ".ann") }

func (m member) stem() string { return strings.TrimSuffix(m.name, path.Ext(m.name)) }

func (f *parsing) readBrat(members []member) {
	texts := map[string]member{}
	for _, m := range members {
		if strings.EqualFold(path.Ext(m.name), ".txt") {
			texts[m.stem()] = m
		}
	}
	for _, m := range members {
		if !m.isBrat() {
			continue
		}
		f.description.Layout, f.description.Prediction = "brat", "the type of each T line"
		doc := Document{
			At:          Place{File: m.name},
			Name:        path.Base(m.stem()),
			Mentions:    bratMentions(m),
			Predictions: f.bratPredictions(m),
		}
		if text, ok := texts[m.stem()]; ok {
			doc.Texts = countedTexts(text)
		}
		f.receiver.AddDocument(doc)
	}
	if f.description.Layout == "" {
		f.Add(Place{}, "%s", bratAdvice)
	}
}

// countedTexts lists the ways to count. brat counts a byte-order mark and
// carriage returns, but an editor or Git may have added them later.
func countedTexts(m member) []string {
	texts := []string{m.text}
	if strings.Contains(m.text, "\r\n") {
		texts = append(texts, strings.ReplaceAll(m.text, "\r\n", "\n"))
	}
	if !m.hadBOM {
		return texts
	}
	var marked []string
	for _, text := range texts {
		marked = append(marked, " "+text) // the mark, as a character that is part of no word
	}
	return append(marked, texts...)
}

// bratMentions yields the lines that should be mentions, with their types as written.
// One that is malformed has no spans, and is all Text.
func bratMentions(file member) iter.Seq[Mention] {
	return func(yield func(Mention) bool) {
		for record := range format.Brat(withLineFeeds(file.text)) {
			// An indented line may be a mention that has lost its id, so it is never passed over.
			startsWithID := strings.HasPrefix(record.Source, record.ID)
			if startsWithID && record.Kind != format.Mention && record.Kind != format.Unknown {
				continue
			}
			m := Mention{At: Place{file.name, record.Line}, Text: record.Source}
			// A run need not repeat the mention's text, so its spans are enough.
			if startsWithID && record.Spans != nil {
				m.Text, m.Type = record.Text, record.Type
				m.Spans = record.Spans
			}
			if !yield(m) {
				return
			}
		}
	}
}

func (f *parsing) bratPredictions(file member) iter.Seq[Mention] {
	return func(yield func(Mention) bool) {
		for m := range bratMentions(file) {
			if m.Spans == nil {
				f.Add(m.At, "%s is not a brat annotation such as T1 TAB TYPE 12 20 TAB TEXT", Quoted(m.Text))
				continue
			}
			w, ok := f.readLabel(m.At, nil, m.Type)
			m.Type = string(w.label)
			if ok && !w.uncounted && w.tag != Outside && !yield(m) {
				return
			}
		}
	}
}
