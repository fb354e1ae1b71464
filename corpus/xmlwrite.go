package corpus

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"strings"
)

// writeXML writes one document in the task's dialect. Labels are nil in a blind download.
func writeXML(out *bytes.Buffer, dialect Dialect, doc *Document, labels []Label) {
	out.WriteString(xml.Header)
	openTag(out, "<document", "id", doc.ID)
	out.WriteString(">\n")
	next := 0
	for _, sentence := range doc.Sentences {
		openTag(out, "  <sentence", "id", sentence.ID, "text", sentence.Text)
		out.WriteString(">\n")
		for _, m := range sentence.Mentions {
			openTag(out, "    <entity", "id", m.ID, "charOffset", charOffset(dialect, m.Spans), "type", m.Type, "text", m.Text)
			if len(m.Aliases) > 0 {
				openTag(out, "", "aliases", strings.Join(m.Aliases, " "))
			}
			out.WriteString("/>\n")
		}
		for _, pair := range sentence.Pairs {
			attributes := []string{"id", pair.ID, "e1", sentence.Mentions[pair.E1].ID, "e2", sentence.Mentions[pair.E2].ID}
			if labels != nil {
				attributes = append(attributes, labelAttributes(dialect, labels[next])...)
				next++
			} else if dialect == Unified {
				attributes = append(attributes, "interaction", "?")
			}
			openTag(out, "    <pair", attributes...)
			out.WriteString("/>\n")
		}
		out.WriteString("  </sentence>\n")
	}
	out.WriteString("</document>\n")
}

// openTag takes names and values in turn. EscapeText writes line breaks as
// character references: a parser would turn bare ones into spaces.
func openTag(out *bytes.Buffer, start string, attributes ...string) {
	out.WriteString(start)
	for i := 0; i < len(attributes); i += 2 {
		out.WriteString(" " + attributes[i] + `="`)
		_ = xml.EscapeText(out, []byte(attributes[i+1])) // a Buffer takes every write
		out.WriteByte('"')
	}
}

func charOffset(dialect Dialect, spans []Span) string {
	parts := make([]string, len(spans))
	for i, span := range spans {
		if dialect == SemEval {
			span.End--
		}
		parts[i] = fmt.Sprintf("%d-%d", span.Start, span.End)
	}
	return strings.Join(parts, ";")
}

func labelAttributes(dialect Dialect, label Label) []string {
	name := "ddi"
	if dialect == Unified {
		name = "interaction"
	}
	switch label {
	case None:
		return []string{name, "false"}
	case Untyped:
		return []string{name, "true"}
	}
	return []string{name, "true", "type", string(label)}
}
