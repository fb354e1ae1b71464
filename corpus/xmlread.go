package corpus

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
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
		default:
			if doc != nil {
				doc.addOther(e)
			}
		}
		return nil
	})
	return drafts, err
}

func (d *draft) addEntity(e Element) error {
	d.passOverAttributes(e, "id", "charOffset", "type", "text", "label", "aliases", "origId", "seqId", "headOffset")
	mention := Mention{ID: e.Attr("id"), Text: e.Attr("text"), Type: d.mentionType(e.Attr("type"), e.Attr("label"))}
	mention.Aliases = slices.Collect(strings.FieldsSeq(e.Attr("aliases")))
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

func (d *draft) addRelation(e Element) {
	known := []string{"id", "e1", "e2", "ddi", "interaction", "type", "label", "directed", "origId", "seqId"}
	r := relation{sentence: len(d.Sentences) - 1, e1: e.Attr("e1"), e2: e.Attr("e2")}
	r.directed = strings.EqualFold(e.Attr("directed"), "true")
	flag, dialect := flagOf(e)
	flagged := dialect != ""
	for name, value := range e.Attributes() {
		r.negated = r.negated || negates(name, value)
		if !flagged && isFlag(name, value) {
			flag, flagged = strconv.FormatBool(saysYes(value)), true
			known = append(known, name)
		}
	}
	d.passOverAttributes(e, known...)
	if e.Name == "pair" {
		r.pair, r.listed = e.Attr("id"), true
		d.dialect = cmp.Or(dialect, d.dialect)
	}
	kind, label := e.Attr("type"), e.Attr("label")
	switch {
	case !flagged && strings.TrimSpace(kind+label) != "":
		d.addLabelled(r, kind, label)
	case !flagged && !r.listed, isRelationWord(flag):
		d.addLabelled(r, string(Untyped), kind, label)
	default:
		r.unlabelled = !isNoRelationWord(flag)
		d.addLabelled(r)
	}
}

// flagOf returns the attribute that says whether a pair interacts, and the dialect that it shows, if there is one.
func flagOf(e Element) (string, Dialect) {
	if flag, ok := e.Lookup("ddi"); ok {
		return flag, SemEval
	}
	if flag, ok := e.Lookup("interaction"); ok {
		return flag, Unified
	}
	return "", ""
}

// addOther takes an element that neither dialect has.
func (d *draft) addOther(e Element) {
	if e.Name == "relation" && e.Attr("e1") != "" && len(d.Sentences) > 0 {
		d.addRelation(e)
	} else if len(e.attributes) > 0 && e.Depth > 0 { // the others only hold elements
		d.passOver(fmt.Sprintf("the element <%.40s>", e.Name))
	}
}

func (d *draft) passOverAttributes(e Element, known ...string) {
	for _, attribute := range e.attributes {
		name := attribute.Name.Local
		if attribute.Value != "" && !slices.ContainsFunc(known, func(k string) bool { return strings.EqualFold(k, name) }) {
			d.passOver(fmt.Sprintf("the attribute %.40q of <%s>", name, e.Name))
		}
	}
}
