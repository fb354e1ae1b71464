package format

import (
	"encoding/xml"
	"html"
	"strings"

	"github.com/ddiboard/ddiboard/corpus"
)

// ReadOfficialXML reads a file of the official DDI archives, and must be given no other. It is several times
// as quick as the XML format's reader, which lets a run be scored in a blink. A test compares them on every file.
func ReadOfficialXML(text string, dialect corpus.Dialect) ([]*Document, error) {
	return parseDialect(text, dialect, scanOfficialXML)
}

// scanOfficialXML is a WalkXML that checks nothing and counts no lines. The archives'
// checksums vouch for well-formed files with double quotes and no comments.
func scanOfficialXML(text string, visit func(Element) error) error {
	var element Element
	for tag := range strings.SplitSeq(text, "<") {
		end := strings.IndexAny(tag, " \t\r\n")
		if end <= 0 || tag[0] == '/' || tag[0] == '?' {
			continue
		}
		element.Name = tag[:end]
		element.attributes = appendAttributes(element.attributes[:0], tag[end:])
		if err := visit(element); err != nil {
			return err
		}
	}
	return nil
}

func appendAttributes(attributes []xml.Attr, text string) []xml.Attr {
	for {
		name, rest, found := strings.Cut(text, `="`)
		if !found {
			return attributes
		}
		value, rest, _ := strings.Cut(rest, `"`)
		attribute := xml.Attr{Name: xml.Name{Local: strings.TrimSpace(name)}, Value: html.UnescapeString(value)}
		attributes = append(attributes, attribute)
		text = rest
	}
}
