package runfile

import (
	"iter"
	"path"
	"slices"
	"strings"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/format"
)

// Brat is a .ann file for each document, or BioNLP's .a1 and .a2, with or without its .txt file.
const Brat Layout = "brat"

var bratLayout = &layoutReader{
	name: Brat,
	describe: func(t corpus.Task) string {
		return describedIf(!t.Kind.RelatesConcepts(), "An archive of brat files")
	},
	scope:      wholeUpload,
	recognises: (*parsing).isBratRun,
	read:       (*parsing).readBrat,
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

func (m member) extension() string { return strings.ToLower(path.Ext(m.name)) }

func (m member) isBrat() bool { return slices.Contains([]string{".ann", ".a1", ".a2"}, m.extension()) }

// isBratRun passes over a file that only repeats the mentions which the task gives.
func (f *parsing) isBratRun(file member) bool {
	if !file.isBrat() || !f.task.Kind.GivesMentions() {
		return file.isBrat()
	}
	for _, record := range bratRecords([]member{file}) {
		if record.Kind == format.Relation || record.Kind == format.Event {
			return true
		}
	}
	return file.extension() == ".a2"
}

func (m member) stem() string { return strings.TrimSuffix(m.name, path.Ext(m.name)) }

func (f *parsing) readBrat(members []member) {
	documents := bratDocuments(members)
	if len(documents) == 0 {
		f.Add(Place{}, "%s", bratAdvice)
		return
	}
	f.description.Layout, f.description.Prediction = "brat", f.bratPrediction()
	texts := map[string]member{}
	for _, m := range members {
		if m.extension() == ".txt" {
			texts[m.stem()] = m
		}
	}
	if f.task.Kind != corpus.Entities {
		f.refuseRunsBesideBrat(members)
	}
	for _, files := range documents {
		doc := Document{At: Place{File: files[0].name}, Name: path.Base(files[0].stem())}
		if f.task.Kind.AsksConcepts() {
			f.readBratConcepts(doc, files)
			continue
		}
		doc.Mentions, doc.Predictions = bratMentions(files...), f.bratPredictions(files)
		if text, ok := texts[files[0].stem()]; ok {
			doc.Texts = countedTexts(text)
		}
		isRead := false
		f.asMentions(func() { isRead = f.receiver.AddDocument(doc) })
		if isRead && f.task.Kind.AsksRelations() {
			f.readBratRelations(doc, files)
		}
	}
}

func (f *parsing) bratPrediction() string {
	switch kind := f.task.Kind; {
	case kind.AsksConcepts():
		return "the id of each N line"
	case f.endToEnd:
		return "the type of each T line and R line"
	case kind.AsksRelations():
		return "the type of each R line"
	}
	return "the type of each T line"
}

// bratDocuments groups the files of annotations: each .ann alone, and an .a1 with the .a2 of its name.
func bratDocuments(members []member) (documents [][]member) {
	places := map[string]int{}
	for _, m := range members {
		name := path.Base(m.stem())
		place, seen := places[name]
		switch {
		case !m.isBrat():
		case m.extension() == ".ann":
			documents = append(documents, []member{m})
		case seen && len(documents[place]) == 1 && documents[place][0].extension() != m.extension():
			documents[place] = append(documents[place], m)
		default:
			places[name] = len(documents)
			documents = append(documents, []member{m})
		}
	}
	return documents
}

// refuseRunsBesideBrat finds a file that is no document's, beside which the brat files may be the gold.
func (f *parsing) refuseRunsBesideBrat(members []member) {
	for _, m := range members {
		isOfDocument := m.isBrat() || f.receiver.Has(DocumentID, path.Base(m.stem()))
		if !isOfDocument && m.extension() != ".conf" && f.refersToSplit(m.text) {
			f.Add(Place{}, "both %s and the brat files could hold the predictions; send one run", Quoted(m.name))
			return
		}
	}
}

// bratRecords yields the lines of a document's files.
func bratRecords(files []member) iter.Seq2[Place, format.Record] {
	return func(yield func(Place, format.Record) bool) {
		for _, file := range files {
			text := file.text
			if hasBareReturns(text) {
				text = strings.ReplaceAll(text, "\r", "\n")
			}
			for record := range format.Brat(text) {
				if !yield(Place{file.name, record.Line}, record) {
					return
				}
			}
		}
	}
}

func (f *parsing) readBratRelations(doc Document, files []member) {
	for at, record := range bratRecords(files) {
		record.Document = doc.Name
		switch {
		case record.Kind == format.Event && record.Type != "Equiv":
			f.refuseEvent(at, record)
		case record.Kind != format.Relation:
		case record.Err != nil:
			f.Add(at, "%v", record.Err)
		default:
			if pair, ok := f.pairOf(at, record); ok {
				f.receiver.AddPair(pair)
			}
		}
	}
}

func (f *parsing) readBratConcepts(doc Document, files []member) {
	if !f.receiver.BeginDocument(doc.At, doc.Name) {
		return
	}
	types := map[string]string{}
	for m := range bratMentions(files...) {
		types[m.ID] = m.Type
	}
	for at, record := range bratRecords(files) {
		if record.Kind == format.Concept {
			record.Document, record.Type = doc.Name, types[record.Head]
			f.addConceptsOf(at, record)
		}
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
func bratMentions(files ...member) iter.Seq[Mention] {
	return func(yield func(Mention) bool) {
		for at, record := range bratRecords(files) {
			// An indented line may be a mention that has lost its id, so it is never passed over.
			startsWithID := strings.HasPrefix(record.Source, record.ID)
			if startsWithID && record.Kind != format.Mention && record.Kind != format.Unknown {
				continue
			}
			m := Mention{At: at, Text: record.Source}
			// A run need not repeat the mention's text, so its spans are enough.
			if startsWithID && record.Spans != nil {
				m.ID, m.Text, m.Type = record.ID, record.Text, record.Type
				m.Spans = record.Spans
			}
			if !yield(m) {
				return
			}
		}
	}
}

func (f *parsing) bratPredictions(files []member) iter.Seq[Mention] {
	return func(yield func(Mention) bool) {
		for m := range bratMentions(files...) {
			if m.Spans == nil {
				f.Add(m.At, "%s is not a brat annotation such as T1 TAB TYPE 12 20 TAB TEXT", Quoted(m.Text))
				continue
			}
			if f.readType(&m) && !yield(m) {
				return
			}
		}
	}
}
