package scoring

import (
	"cmp"
	"errors"
	"strings"

	"github.com/ddiboard/ddiboard/corpus"
)

// readXML reads a file of the corpus that has been filled in.
func (g *reading) readXML(m member) {
	g.layout = "the corpus's XML"
	sentence, sentenceDepth := "", 0
	// Bytes that are not UTF-8 can only be in text, which is not scored.
	err := corpus.WalkXML(strings.ToValidUTF8(m.text, "\ufffd"), func(element corpus.Element) error {
		if element.Name == "sentence" {
			sentence, sentenceDepth = attribute(element, "id"), element.Depth
		} else if element.Depth <= sentenceDepth {
			sentence = ""
		}
		g.readElement(place{m.name, element.Line}, sentence, element)
		return nil
	})
	if fault, ok := errors.AsType[*corpus.LineError](err); ok {
		g.add(place{m.name, fault.Line}, "%s", fault.Message)
	}
}

func attribute(element corpus.Element, name string) string {
	return strings.TrimSpace(element.Attr(name))
}

func (g *reading) readElement(at place, sentence string, element corpus.Element) {
	name := element.Name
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
