package corpus

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html/charset"
)

// MaxXMLDepth is how deep elements may nest. A corpus needs four levels.
const MaxXMLDepth = 32

// A LineError is a fault at a line of a file.
type LineError struct {
	Line    int
	Message string
}

func (e *LineError) Error() string { return fmt.Sprintf("line %d: %s", e.Line, e.Message) }

// An Element is the start tag of an XML element.
type Element struct {
	Name string
	Line int
	// Depth is 0 for a root.
	Depth      int
	attributes []xml.Attr
}

// Lookup returns the value of an attribute, and whether the element has it.
func (e Element) Lookup(name string) (string, bool) {
	for _, attribute := range e.attributes {
		if attribute.Name.Local == name {
			return attribute.Value, true
		}
	}
	return "", false
}

// Attr returns the value of an attribute, or "".
func (e Element) Attr(name string) string {
	value, _ := e.Lookup(name)
	return value
}

// WalkXML visits every element of text, which may hold several documents
// one after another. Malformed XML, and an error from visit, give a *LineError.
func WalkXML(text []byte, visit func(Element) error) error {
	decoder := xml.NewDecoder(bytes.NewReader(text))
	decoder.CharsetReader = func(label string, input io.Reader) (io.Reader, error) {
		// Text that was decoded already still declares the encoding that it had.
		if utf8.Valid(text) {
			return input, nil
		}
		return charset.NewReaderLabel(label, input)
	}
	// RawToken saves Token's work on namespaces, but leaves it to us to match tags.
	var open []string
	for {
		line, _ := decoder.InputPos()
		token, err := decoder.RawToken()
		var syntax *xml.SyntaxError
		switch {
		case errors.Is(err, io.EOF) && len(open) == 0:
			return nil
		case errors.Is(err, io.EOF):
			return &LineError{line, fmt.Sprintf("the XML ends inside <%s>; is the file cut short?", open[len(open)-1])}
		case errors.As(err, &syntax):
			return &LineError{syntax.Line, "malformed XML: " + syntax.Msg}
		case err != nil:
			return &LineError{line, err.Error()}
		}
		switch tag := token.(type) {
		case xml.StartElement:
			if len(open) == MaxXMLDepth {
				return &LineError{line, fmt.Sprintf("elements nest deeper than the limit of %d", MaxXMLDepth)}
			}
			if err := visit(Element{tag.Name.Local, line, len(open), tag.Attr}); err != nil {
				return &LineError{line, err.Error()}
			}
			open = append(open, tag.Name.Local)
		case xml.EndElement:
			if len(open) == 0 || open[len(open)-1] != tag.Name.Local {
				return &LineError{line, fmt.Sprintf("malformed XML: unexpected </%s>", tag.Name.Local)}
			}
			open = open[:len(open)-1]
		}
	}
}

// readXML reads either dialect, and the unified PPI form with its many
// documents in one file. Spans are left as written: see draft.includeEnds.
func readXML(text []byte, walk func([]byte, func(Element) error) error) ([]*draft, error) {
	var drafts []*draft
	var doc *draft
	err := walk(text, func(e Element) error {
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
