package format

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"iter"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html/charset"
)

const (
	// MaxXMLDepth is how deep elements may nest. A corpus needs four levels.
	MaxXMLDepth = 32
	// MaxXMLTag is in bytes. It bounds the attributes that are held at once.
	MaxXMLTag = 1 << 20
)

// An Element is the start tag of an XML element.
type Element struct {
	Name string
	Line int
	// Depth is 0 for a root.
	Depth      int
	attributes []xml.Attr
}

// lookup returns the value of an attribute, in any letter case, and whether the element has it.
func (e Element) lookup(name string) (string, bool) {
	for _, attribute := range e.attributes {
		if strings.EqualFold(attribute.Name.Local, name) {
			return attribute.Value, true
		}
	}
	return "", false
}

// Attr returns the value of an attribute, or "".
func (e Element) Attr(name string) string {
	value, _ := e.lookup(name)
	return value
}

// Attributes yields the name and value of each attribute.
func (e Element) Attributes() iter.Seq2[string, string] {
	return func(yield func(string, string) bool) {
		for _, attribute := range e.attributes {
			if !yield(attribute.Name.Local, attribute.Value) {
				return
			}
		}
	}
}

// WalkXML visits every element of text, which may hold several documents
// one after another. Malformed XML, and an error from visit, give a *LineError.
func WalkXML(text string, visit func(Element) error) error {
	return walkXMLContent(text, visit, func([]byte) {}, func() error { return nil })
}

// walkXMLContent also gives the text between the tags, and tells of each element's end.
func walkXMLContent(text string, visit func(Element) error, content func([]byte), leave func() error) error {
	if err := checkTagLengths(text); err != nil {
		return err
	}
	decoder := xml.NewDecoder(strings.NewReader(text))
	decoded := utf8.ValidString(text)
	decoder.CharsetReader = func(label string, input io.Reader) (io.Reader, error) {
		// Text that was decoded already still declares the encoding that it had.
		if decoded {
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
			innermost := open[len(open)-1]
			return &LineError{line, fmt.Sprintf("the XML ends inside <%s>; is the file cut short?", innermost)}
		case errors.As(err, &syntax):
			return &LineError{syntax.Line, "malformed XML: " + syntax.Msg}
		case err != nil:
			return &LineError{line, err.Error()}
		}
		switch tag := token.(type) {
		case xml.StartElement:
			if len(open) == MaxXMLDepth {
				message := fmt.Sprintf("elements nest more than %d deep, which is the limit", MaxXMLDepth)
				return &LineError{line, message}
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
			if err := leave(); err != nil {
				return err
			}
		case xml.CharData:
			content(tag)
		}
	}
}

func checkTagLengths(text string) error {
	line := 1
	for tag := range strings.SplitSeq(text, "<") {
		if len(tag) > MaxXMLTag {
			return &LineError{line, fmt.Sprintf("the tag is longer than %d MiB, which is the limit", MaxXMLTag>>20)}
		}
		line += strings.Count(tag, "\n")
	}
	return nil
}
