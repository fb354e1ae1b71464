package format

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"strings"

	"github.com/ddiboard/ddiboard/corpus"
)

func describeXML(task corpus.Task) string {
	if task.Dialect == corpus.Unified {
		return "One XML file a document, as in DDIExtraction 2011. charOffset counts characters\n" +
			"from 0 and excludes its end."
	}
	return "One XML file a document, as in DDIExtraction 2013. charOffset counts characters\n" +
		"from 0 and includes its end."
}

func writeXML(out *bytes.Buffer, task corpus.Task, content Content) error {
	doc := &content.Documents[0]
	labels := content.labels(0)
	out.WriteString(xml.Header + "<document")
	writeAttribute(out, "id", doc.ID)
	out.WriteString(">\n")
	for _, sentence := range doc.Sentences() {
		out.WriteString("  <sentence")
		writeAttribute(out, "id", sentence.ID)
		writeAttribute(out, "text", sentence.Text)
		out.WriteString(">\n")
		for _, mention := range sentence.Mentions {
			writeEntity(out, task.Dialect, mention)
		}
		for _, pair := range sentence.Pairs {
			out.WriteString("    <pair")
			writeAttribute(out, "id", pair.ID)
			writeAttribute(out, "e1", sentence.Mentions[pair.E1].ID)
			writeAttribute(out, "e2", sentence.Mentions[pair.E2].ID)
			if !content.Blind() {
				writeLabel(out, task.Dialect, labels[0])
				labels = labels[1:]
			} else if task.Dialect == corpus.Unified {
				writeAttribute(out, "interaction", "?")
			}
			out.WriteString("/>\n")
		}
		out.WriteString("  </sentence>\n")
	}
	out.WriteString("</document>\n")
	return nil
}

func writeEntity(out *bytes.Buffer, dialect corpus.Dialect, m corpus.Mention) {
	out.WriteString("    <entity")
	writeAttribute(out, "id", m.ID)
	writeAttribute(out, "charOffset", charOffset(dialect, m.Spans))
	writeAttribute(out, "type", m.Type)
	writeAttribute(out, "text", m.Text)
	if len(m.Aliases) > 0 {
		writeAttribute(out, "aliases", strings.Join(m.Aliases, " "))
	}
	out.WriteString("/>\n")
}

func charOffset(dialect corpus.Dialect, spans []corpus.Span) string {
	parts := make([]string, len(spans))
	for i, span := range spans {
		if dialect == corpus.SemEval {
			span.End--
		}
		parts[i] = fmt.Sprintf("%d-%d", span.Start, span.End)
	}
	return strings.Join(parts, ";")
}

func writeLabel(out *bytes.Buffer, dialect corpus.Dialect, label corpus.Label) {
	flag := "ddi"
	if dialect == corpus.Unified {
		flag = "interaction"
	}
	if label == corpus.None {
		writeAttribute(out, flag, "false")
		return
	}
	writeAttribute(out, flag, "true")
	if label != corpus.Untyped {
		writeAttribute(out, "type", string(label))
	}
}

// writeAttribute writes line breaks as character references, since a parser would turn bare ones into spaces.
func writeAttribute(out *bytes.Buffer, name, value string) {
	out.WriteString(" " + name + `="`)
	_ = xml.EscapeText(out, []byte(value)) // a Buffer takes every write
	out.WriteByte('"')
}
