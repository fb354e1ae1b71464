package format

import (
	"encoding/json"
	"encoding/xml"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/internal/jsonlist"
)

// BioC holds all that PubTator does, so a task that came in either can be had in both its forms.
var biocFamily = []Name{PubTator, BioCXML, BioCJSON}

var biocXMLWriter = &Writer{
	offeredWith: biocFamily,
	refuses:     wholeTextRefuses,
	Parts:       []Part{{Suffix: ".bioc.xml", Write: writeBioCXML}},
	Describe:    describeBioC,
	DescribeRun: describeBioCRun,
	ReadBack:    readBackWith(readBioCXMLFiles),
}

var biocJSONWriter = &Writer{
	offeredWith: biocFamily,
	refuses:     wholeTextRefuses,
	Parts:       []Part{{Suffix: ".bioc.json", Write: writeBioCJSON}},
	Describe:    describeBioC,
	DescribeRun: describeBioCRun,
	ReadBack:    readBackWith(readBioCJSONFiles),
}

func describeBioC(corpus.Task) string {
	return "One BioC collection, with the infons of BioRED. Offsets count characters, not bytes,\n" +
		"from the start of the document."
}

func describeBioCRun(task corpus.Task) string {
	about := "A run is the blind file, with your answers added to each document:"
	switch {
	case task.Kind.AsksConcepts():
		about += "\n  annotations, each with a location and the infons type and identifier"
	case task.Kind.AsksMentions():
		about += "\n  annotations, each with an id, a location and the infon type"
	}
	switch {
	case task.Novelty:
		about += "\n  relations, each with the infons type, entity1, entity2 and novel (Novel or No)"
	case task.Kind.RelatesConcepts():
		about += "\n  relations, each with the infons type, entity1 and entity2"
	case task.Kind.AsksRelations():
		about += "\n  relations, each with the infon type, and nodes whose roles are Arg1 and Arg2"
	}
	return about
}

// The fields of these types are in the order of BioC's DTD. Readers of its JSON want every list, even if it is empty.
type (
	biocCollection struct {
		Source    string             `json:"source"`
		Date      string             `json:"date"`
		Key       string             `json:"key"`
		Infons    infons             `json:"infons"`
		Documents list[biocDocument] `json:"documents"`
	}
	biocDocument struct {
		XMLName   xml.Name           `json:"-"         xml:"document"`
		ID        string             `json:"id"        xml:"id"`
		Infons    infons             `json:"infons"    xml:"infon"`
		Passages  list[biocPassage]  `json:"passages"  xml:"passage"`
		Relations list[biocRelation] `json:"relations" xml:"relation"`
	}
	// A biocPassage has a text or sentences. It also serves as a sentence.
	biocPassage struct {
		Infons      infons               `json:"infons"      xml:"infon"`
		Offset      int                  `json:"offset"      xml:"offset"`
		Text        string               `json:"text"        xml:"text,omitempty"`
		Sentences   list[biocPassage]    `json:"sentences"   xml:"sentence"`
		Annotations list[biocAnnotation] `json:"annotations" xml:"annotation"`
		Relations   list[biocRelation]   `json:"relations"   xml:"relation"`
	}
	biocAnnotation struct {
		ID        string         `json:"id"        xml:"id,attr"`
		Infons    infons         `json:"infons"    xml:"infon"`
		Locations []biocLocation `json:"locations" xml:"location"`
		Text      string         `json:"text"      xml:"text"`
	}
	biocLocation struct {
		Offset int `json:"offset" xml:"offset,attr"`
		Length int `json:"length" xml:"length,attr"`
	}
	biocRelation struct {
		ID     string             `json:"id"     xml:"id,attr"`
		Infons infons             `json:"infons" xml:"infon"`
		Nodes  list[biocArgument] `json:"nodes"  xml:"node"`
	}
	biocArgument struct {
		RefID string `json:"refid" xml:"refid,attr"`
		Role  string `json:"role"  xml:"role,attr"`
	}
)

// A list is never null in JSON.
type list[T any] []T

func (l list[T]) MarshalJSON() ([]byte, error) { return json.Marshal(append([]T{}, l...)) }

type infons map[string]string

func (in infons) MarshalJSON() ([]byte, error) {
	if in == nil {
		return []byte("{}"), nil
	}
	return json.Marshal(map[string]string(in))
}

func (in infons) MarshalXML(encoder *xml.Encoder, start xml.StartElement) error {
	for _, key := range slices.Sorted(maps.Keys(in)) {
		start.Attr = []xml.Attr{{Name: xml.Name{Local: "key"}, Value: key}}
		if err := encoder.EncodeElement(in[key], start); err != nil {
			return err
		}
	}
	return nil
}

func writeBioCXML(w io.Writer, task corpus.Task, contents Contents) error {
	var source strings.Builder
	_ = xml.EscapeText(&source, []byte(task.Name)) // a Builder takes every write
	const head = xml.Header + `<!DOCTYPE collection SYSTEM "BioC.dtd">
<collection>
 <source>%s</source>
 <date></date>
 <key></key>
`
	if _, err := fmt.Fprintf(w, head, &source); err != nil {
		return err
	}
	err := eachBioCDocument(task, contents, func(doc biocDocument) error {
		text, err := xml.MarshalIndent(doc, " ", " ")
		if err != nil {
			return err
		}
		_, err = w.Write(append(text, '\n'))
		return err
	})
	if err != nil {
		return err
	}
	_, err = io.WriteString(w, "</collection>\n")
	return err
}

func writeBioCJSON(w io.Writer, task corpus.Task, contents Contents) error {
	documents, err := jsonlist.Open(w, biocCollection{Source: task.Name}, " ")
	if err != nil {
		return err
	}
	if err := eachBioCDocument(task, contents, func(doc biocDocument) error { return documents.Add(doc) }); err != nil {
		return err
	}
	if err := documents.Close(); err != nil {
		return err
	}
	_, err = io.WriteString(w, "\n")
	return err
}

func eachBioCDocument(task corpus.Task, contents Contents, visit func(biocDocument) error) error {
	return contents.Each(func(content Content) error {
		doc := content.Document
		passages, ownSentences := biocSentences(doc)
		if !ownSentences {
			passages = biocPassages(doc.Text)
		}
		if err := annotate(passages, doc); err != nil {
			return err
		}
		if ownSentences {
			passages = []biocPassage{{Sentences: passages}}
		}
		written := biocDocument{ID: doc.ID, Passages: passages}
		for i, r := range content.relations(task) {
			written.Relations = append(written.Relations, newBioCRelation(task, doc, r, i))
		}
		return visit(written)
	})
}

// biocPassages makes one of each line. An empty last one keeps the length of the text.
func biocPassages(text string) []biocPassage {
	var passages []biocPassage
	lines := strings.Split(text, "\n")
	offset := 0
	for i, line := range lines {
		if line != "" || i == len(lines)-1 {
			passages = append(passages, biocPassage{Offset: offset, Text: line})
		}
		offset += utf8.RuneCountInString(line) + 1
	}
	if len(passages) == 2 {
		passages[0].Infons = infons{"type": "title"}
		passages[1].Infons = infons{"type": "abstract"}
	}
	return passages
}

// biocSentences returns the sentences if they must be the corpus's own: nothing
// but line breaks lies between them, and cutting the lines would give others.
func biocSentences(doc *corpus.Document) (sentences []biocPassage, own bool) {
	text := []rune(doc.Text)
	end := 0
	for _, bounds := range doc.Bounds {
		if strings.Trim(string(text[end:bounds.Start]), "\n") != "" {
			return nil, false
		}
		own = own || end > 0 && bounds.Start == end
		end = bounds.End
		sentences = append(sentences, biocPassage{Offset: bounds.Start, Text: string(text[bounds.Start:end])})
	}
	if end < len(text) {
		return nil, false
	}
	wouldBeCut := func(s biocPassage) bool { return len(corpus.SplitSentences(s.Text)) > 1 }
	return sentences, own || slices.ContainsFunc(sentences, wouldBeCut)
}

// annotate puts each mention in the passage where it starts.
func annotate(passages []biocPassage, doc *corpus.Document) error {
	for _, m := range localMentions(doc) {
		annotation := biocAnnotation{ID: m.ID, Infons: infons{"type": m.Type}, Text: m.Text}
		if len(m.Concepts) > 0 {
			cell, err := conceptCell(doc, m.Concepts)
			if err != nil {
				return err
			}
			annotation.Infons["identifier"] = cell
		}
		for _, span := range m.Spans {
			annotation.Locations = append(annotation.Locations, biocLocation{span.Start, span.End - span.Start})
		}
		after, _ := slices.BinarySearchFunc(passages, m.Spans[0].Start+1, func(p biocPassage, offset int) int {
			return p.Offset - offset
		})
		passage := &passages[max(after-1, 0)]
		passage.Annotations = append(passage.Annotations, annotation)
	}
	return nil
}

func newBioCRelation(task corpus.Task, doc *corpus.Document, r corpus.Relation, number int) biocRelation {
	written := biocRelation{ID: fmt.Sprintf("R%d", number), Infons: infons{"type": string(r.Label)}}
	if r.OfConcepts() {
		written.Infons["entity1"] = r.Head.Concept
		written.Infons["entity2"] = r.Tail.Concept
	} else {
		head, tail := localArguments(doc, r)
		written.Nodes = []biocArgument{{head, "Arg1"}, {tail, "Arg2"}}
	}
	if task.Novelty {
		written.Infons["novel"] = noveltyWord(r.Novel)
	}
	return written
}
