package corpus

import (
	"encoding/xml"
	"html"
	"strings"
)

// scanOfficialXML is WalkXML for the official archives alone, at several times
// its speed, which is what lets a run be scored in a blink. It checks nothing
// and counts no lines: their checksums vouch for well-formed files with double
// quotes and no comments. A test holds it to WalkXML on every one of them.
func scanOfficialXML(text string, visit func(Element) error) error {
	var element Element
	for tag := range strings.SplitSeq(text, "<") {
		end := strings.IndexAny(tag, " \t\r\n")
		if end <= 0 || tag[0] == '/' || tag[0] == '?' {
			continue
		}
		element.Name, element.attributes = tag[:end], element.attributes[:0]
		for rest := tag[end:]; ; {
			name, after, ok := strings.Cut(rest, `="`)
			if !ok {
				break
			}
			var value string
			value, rest, _ = strings.Cut(after, `"`)
			element.attributes = append(element.attributes,
				xml.Attr{Name: xml.Name{Local: strings.TrimSpace(name)}, Value: html.UnescapeString(value)})
		}
		if err := visit(element); err != nil {
			return err
		}
	}
	return nil
}
