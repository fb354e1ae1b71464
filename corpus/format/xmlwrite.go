package format

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"io"
	"strings"

	"github.com/ddiboard/ddiboard/corpus"
)

func xmlRefuses(task corpus.Task) string {
	switch {
	case task.Kind.AsksConcepts() || task.Kind.RelatesConcepts():
		return "the ids of concepts"
	case task.RunningText:
		return "whole texts, with offsets that count through them"
	}
	return ""
}

func describeXML(task corpus.Task) string {
	model, end := "DDIExtraction 2013", "includes"
	if task.Dialect == corpus.Unified {
		model, end = "DDIExtraction 2011", "excludes"
	}
	if !task.Drugs {
		model = "the unified PPI corpora"
	}
	const about = "One XML file a document, as in %s. charOffset counts characters\nfrom 0 and %s its end."
	return fmt.Sprintf(about, model, end) + aboutPairLabels(task)
}

func describeFilledIn(corpus.Task) string {
	return "A run is a zip of the blind files, with your answers written in as the labelled files have them."
}

func writeXML(w io.Writer, task corpus.Task, contents Contents) error {
	return byDocument(writeXMLDocument)(w, task, contents)
}

func writeXMLDocument(out *bytes.Buffer, task corpus.Task, content Content) error {
	doc := content.Document
	labels := content.pairLabels(task)
	unpaired := content.unpairedBySentence()
	out.WriteString(xml.Header + "<document")
	writeAttribute(out, "id", doc.ID)
	out.WriteString(">\n")
	for s, sentence := range doc.Sentences() {
		out.WriteString("  <sentence")
		writeAttribute(out, "id", sentence.ID)
		writeAttribute(out, "text", sentence.Text)
		out.WriteString(">\n")
		for _, mention := range sentence.Mentions {
			writeEntity(out, task.Dialect, mention)
		}
		for _, pair := range sentence.Pairs {
			for _, label := range labels[0] {
				out.WriteString("    <pair")
				writeAttribute(out, "id", pair.ID)
				writeAttribute(out, "e1", sentence.Mentions[pair.E1].ID)
				writeAttribute(out, "e2", sentence.Mentions[pair.E2].ID)
				if !content.Blind() {
					writeLabel(out, task, corpus.Label(label))
				} else if task.Dialect == corpus.Unified {
					writeAttribute(out, "interaction", "?")
				}
				out.WriteString("/>\n")
			}
			labels = labels[1:]
		}
		for _, r := range unpaired[s] {
			out.WriteString("    <pair")
			writeAttribute(out, "e1", doc.Mentions[r.Head.Mention].ID)
			writeAttribute(out, "e2", doc.Mentions[r.Tail.Mention].ID)
			writeLabel(out, task, corpus.Label(directedLabel(task, r.Label, false)))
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

func writeLabel(out *bytes.Buffer, task corpus.Task, label corpus.Label) {
	flag := "ddi"
	if task.Dialect == corpus.Unified {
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
	if task.Directed {
		writeAttribute(out, "directed", "true")
	}
}

// writeAttribute writes line breaks as character references, since a parser would turn bare ones into spaces.
func writeAttribute(out *bytes.Buffer, name, value string) {
	out.WriteString(" " + name + `="`)
	_ = xml.EscapeText(out, []byte(value)) // a Buffer takes every write
	out.WriteByte('"')
}
