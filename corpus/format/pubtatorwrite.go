package format

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/ddiboard/ddiboard/corpus"
)

var pubTatorWriter = &Writer{
	offeredWith: []Name{PubTator},
	refuses:     pubTatorRefuses,
	Parts:       []Part{{Suffix: ".pubtator", Write: byDocument(writePubTator)}},
	Describe:    describePubTator,
	DescribeRun: describePubTatorRun,
	ReadBack:    readBackWith(readPubTatorFiles),
}

func pubTatorRefuses(task corpus.Task) string {
	if task.Kind.AsksRelations() && !task.Kind.RelatesConcepts() {
		return "relations of mentions"
	}
	return wholeTextRefuses(task)
}

func describePubTator(corpus.Task) string {
	return "PubTator: a title and an abstract, then a line for each annotation. Offsets count characters from 0\n" +
		"through the title, one space and the abstract, and exclude their end. -1 stands for no concept."
}

func describePubTatorRun(task corpus.Task) string {
	line := "DOCUMENT\tSTART\tEND\tTEXT\t" + exampleLabel(task) + "\tCONCEPT"
	if task.Kind.AsksRelations() {
		line = "DOCUMENT\t" + exampleLabel(task) + "\tCONCEPT\tCONCEPT"
	}
	if task.Novelty {
		line += "\tNovel or No"
	}
	return "A run has a line for each answer, with tabs between the columns. It needs no texts.\n  " + line
}

func writePubTator(out *bytes.Buffer, task corpus.Task, content Content) error {
	doc := content.Document
	title, abstract, err := titleAndAbstract(doc)
	if err != nil {
		return err
	}
	fmt.Fprintf(out, "%s|t|%s\n", doc.ID, title)
	if strings.Contains(doc.Text, "\n") {
		fmt.Fprintf(out, "%s|a|%s\n", doc.ID, abstract)
	}
	for _, m := range doc.Mentions {
		if err := writePubTatorMention(out, doc, m); err != nil {
			return err
		}
	}
	for _, r := range content.relations(task) {
		fmt.Fprintf(out, "%s\t%s\t%s\t%s", doc.ID, r.Label, r.Head.Concept, r.Tail.Concept)
		if task.Novelty {
			out.WriteString("\t" + noveltyWord(r.Novel))
		}
		out.WriteByte('\n')
	}
	out.WriteByte('\n')
	return nil
}

func writePubTatorMention(out *bytes.Buffer, doc *corpus.Document, m corpus.Mention) error {
	span, err := onlySpan(doc, m)
	if err != nil {
		return err
	}
	concepts, err := conceptCell(doc, m.Concepts)
	if err != nil {
		return err
	}
	fmt.Fprintf(out, "%s\t%d\t%d\t%s\t%s\t%s\n", doc.ID, span.Start, span.End, oneColumn(m.Text), m.Type, concepts)
	return nil
}
