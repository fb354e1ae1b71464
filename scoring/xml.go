package scoring

import (
	"cmp"
	"encoding/xml"
	"errors"
	"io"
	"strings"

	"github.com/ddiboard/ddiboard/corpus"
)

// readXML reads a file of the corpus that has been filled in.
func (g *reading) readXML(m member) {
	g.layout = "the corpus's XML"
	line := 1
	for tag := range strings.SplitSeq(m.text, "<") {
		if len(tag) > MaxLineLength {
			g.refuseLength(place{m.name, line}, "tag")
			return
		}
		line += strings.Count(tag, "\n")
	}
	decoder := xml.NewDecoder(strings.NewReader(strings.ToValidUTF8(m.text, "\ufffd")))
	// The text is decoded already, whatever its declaration says.
	decoder.CharsetReader = func(_ string, input io.Reader) (io.Reader, error) { return input, nil }
	sentence, depth := "", 0
	for {
		line, _ := decoder.InputPos()
		at := place{m.name, line}
		token, err := decoder.Token()
		if err != nil {
			if !errors.Is(err, io.EOF) {
				g.add(at, "the XML is not well formed: %s", strings.TrimPrefix(err.Error(), "XML "))
			}
			return
		}
		switch element := token.(type) {
		case xml.EndElement:
			if depth--; element.Name.Local == "sentence" {
				sentence = ""
			}
		case xml.StartElement:
			if depth++; depth > MaxNesting {
				g.add(at, "elements nest more than %d deep, which is the limit", MaxNesting)
				return
			}
			if element.Name.Local == "sentence" {
				sentence = attribute(element, "id")
			}
			g.readElement(at, sentence, element)
		}
	}
}

func attribute(element xml.StartElement, name string) string {
	for _, a := range element.Attr {
		if strings.EqualFold(a.Name.Local, name) {
			return strings.TrimSpace(a.Value)
		}
	}
	return ""
}

func (g *reading) readElement(at place, sentence string, element xml.StartElement) {
	name := element.Name.Local
	if g.task.Kind == corpus.Entities {
		if name != "entity" {
			return
		}
		if spans, ok := g.parseOffsets(at, attribute(element, "charOffset"), g.task.Dialect != corpus.Unified); ok {
			g.addMention(at, mentionRecord{sentence, spans, attribute(element, "text"), attribute(element, "type")})
		}
		return
	}
	if name != "pair" && name != "interaction" && name != "ddi" {
		return
	}
	// Systems number the pairs afresh, so the mentions are trusted before the id.
	r := pairRecord{e1: attribute(element, "e1"), e2: attribute(element, "e2"), label: attribute(element, "type")}
	if r.e1 == "" && r.e2 == "" {
		r.id = attribute(element, "id")
	}
	r.flag = cmp.Or(attribute(element, "ddi"), attribute(element, "interaction"))
	if name != "pair" {
		r.flag = cmp.Or(r.flag, "true")
	}
	if r.hasFlag = r.flag != "" && r.flag != "?"; !r.hasFlag && r.label == "" {
		answer := "ddi"
		if g.task.Dialect == corpus.Unified {
			answer = "interaction"
		}
		g.add(at, `the pair is not filled in; give it %s="true" or "false"`, answer)
		return
	}
	g.addPair(at, r)
}
