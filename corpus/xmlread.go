package corpus

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// readXML reads either dialect, and the unified PPI form with its many
// documents in one file. Spans are left as written: see draft.includeEnds.
func readXML(text []byte, walk func(string, func(Element) error) error) ([]*draft, error) {
	var drafts []*draft
	var doc *draft
	err := walk(string(text), func(e Element) error {
		switch e.Name {
		case "document":
			doc = &draft{Document: Document{ID: e.Attr("id"), Name: e.Attr("origId")}}
			drafts = append(drafts, doc)
		case "sentence":
			if doc == nil {
				return errors.New("<sentence> is outside any <document>")
			}
			text, ok := e.Lookup("text")
			if !ok {
				return errors.New("<sentence> has no text attribute")
			}
			doc.Sentences = append(doc.Sentences, Sentence{ID: e.Attr("id"), Text: text})
		case "entity", "pair", "interaction", "ddi":
			if doc == nil || len(doc.Sentences) == 0 {
				return fmt.Errorf("<%s> is outside any <sentence>", e.Name)
			}
			if e.Name == "entity" {
				return doc.addEntity(e)
			}
			doc.addRelation(e)
		}
		return nil
	})
	return drafts, err
}

func (d *draft) addEntity(e Element) error {
	mention := Mention{ID: e.Attr("id"), Text: e.Attr("text"), Type: e.Attr("type")}
	// The DDI corpora part the spans of a mention with semicolons, BioInfer with commas.
	for part := range strings.FieldsFuncSeq(e.Attr("charOffset"), func(r rune) bool { return r == ';' || r == ',' }) {
		start, end, _ := strings.Cut(part, "-")
		span, err := parseSpan(start, end)
		if err != nil {
			return fmt.Errorf("entity %s: %w", mention.ID, err)
		}
		mention.Spans = append(mention.Spans, span)
	}
	if mention.Spans == nil {
		return fmt.Errorf("entity %s has no charOffset", mention.ID)
	}
	sentence := &d.Sentences[len(d.Sentences)-1]
	sentence.Mentions = append(sentence.Mentions, mention)
	return nil
}

// offsetBits keeps sums of offsets far from overflow.
const offsetBits = 30

func parseSpan(start, end string) (Span, error) {
	s, startErr := strconv.ParseUint(strings.TrimSpace(start), 10, offsetBits)
	e, endErr := strconv.ParseUint(strings.TrimSpace(end), 10, offsetBits)
	if startErr != nil || endErr != nil || e < s {
		return Span{}, fmt.Errorf("%q to %q is not a span of characters", start, end)
	}
	return Span{int(s), int(e)}, nil
}

func (d *draft) addRelation(e Element) {
	r := relation{sentence: len(d.Sentences) - 1, e1: e.Attr("e1"), e2: e.Attr("e2")}
	r.directed = strings.EqualFold(e.Attr("directed"), "true")
	answer := "true"
	if e.Name == "pair" {
		r.pair, r.listed = e.Attr("id"), true
		var ok bool
		if answer, ok = e.Lookup("ddi"); ok {
			d.dialect = SemEval
		} else if answer, ok = e.Lookup("interaction"); ok {
			d.dialect = Unified
		}
	}
	switch strings.ToLower(strings.TrimSpace(answer)) {
	case "true", "1":
		r.label = cmp.Or(parseLabel(e.Attr("type")), Untyped)
	case "false", "0":
	default:
		r.unlabelled = true
	}
	d.relations = append(d.relations, r)
}
