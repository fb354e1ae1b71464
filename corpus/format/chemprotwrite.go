package format

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/ddiboard/ddiboard/corpus"
)

var chemProtWriter = &Writer{
	offeredWith: []Name{ChemProt},
	refuses:     chemProtRefuses,
	Parts: []Part{
		{Suffix: "_abstracts.tsv", Write: byDocument(writeChemProtAbstracts)},
		{Suffix: "_entities.tsv", needed: Contents.haveMentions, Write: byDocument(writeChemProtEntities)},
		{Suffix: "_relations.tsv", needed: Contents.haveRelations, Write: byDocument(writeChemProtRelations)},
	},
	Describe:    describeChemProt,
	DescribeRun: describeChemProtRun,
	ReadBack:    readBackWith(readChemProtFiles),
}

func chemProtRefuses(task corpus.Task) string {
	if task.Kind.AsksConcepts() || task.Kind.RelatesConcepts() {
		return "the ids of concepts"
	}
	return wholeTextRefuses(task)
}

func describeChemProt(corpus.Task) string {
	return "TSV without headers or quoting, as in ChemProt and DrugProt:\n" +
		"  abstracts: document, title, abstract\n" +
		"  entities:  document, id, type, start, end, text\n" +
		"  relations: document, label, Arg1:id, Arg2:id\n" +
		"Offsets count characters from 0 through the title, one tab and the abstract, and exclude\n" +
		"their end. A mention's id is unique only in its document."
}

func describeChemProtRun(task corpus.Task) string {
	about := "A run is one file with a line for each answer, and tabs between the columns:"
	if task.Kind.AsksMentions() {
		about += "\n  DOCUMENT\tT1\t" + exampleMentionType(task) + "\tSTART\tEND\tTEXT"
	}
	if task.Kind.AsksRelations() {
		about += "\n  DOCUMENT\t" + exampleLabel(task) + "\tArg1:T1\tArg2:T2"
	}
	if task.Directed {
		about += "\nA relation runs from Arg1 to Arg2, whichever comes first in the text."
	}
	return about
}

func writeChemProtAbstracts(out *bytes.Buffer, _ corpus.Task, content Content) error {
	doc := content.Document
	title, abstract, err := titleAndAbstract(doc)
	if err != nil {
		return err
	}
	if strings.Contains(doc.Text, "\t") {
		return &UnwritableError{doc.ID, "a tab in a text"}
	}
	fmt.Fprintf(out, "%s\t%s\t%s\n", doc.ID, title, abstract)
	return nil
}

func writeChemProtEntities(out *bytes.Buffer, _ corpus.Task, content Content) error {
	doc := content.Document
	for _, m := range localMentions(doc) {
		span, err := onlySpan(doc, m)
		if err != nil {
			return err
		}
		fmt.Fprintf(out, "%s\t%s\t%s\t%d\t%d\t%s\n", doc.ID, m.ID, m.Type, span.Start, span.End, oneColumn(m.Text))
	}
	return nil
}

func writeChemProtRelations(out *bytes.Buffer, task corpus.Task, content Content) error {
	doc := content.Document
	for _, r := range content.relations(task) {
		head, tail := localArguments(doc, r)
		fmt.Fprintf(out, "%s\t%s\tArg1:%s\tArg2:%s\n", doc.ID, r.Label, head, tail)
	}
	return nil
}
