package format

import (
	"bytes"
	"fmt"
	"strings"
	"unicode"

	"github.com/ddiboard/ddiboard/corpus"
)

var bratWriter = &Writer{
	offeredWith:     []Name{Standoff},
	refuses:         bratRefuses,
	FilePerDocument: true,
	NamedByID:       true,
	Parts: []Part{
		{Suffix: ".txt", Write: byDocument(writeBratText)},
		{Suffix: ".ann", Write: byDocument(writeBratAnnotations)},
	},
	Configure:   bratConfiguration,
	Describe:    describeBrat,
	DescribeRun: describeBratRun,
	ReadBack:    readBratBack,
}

func bratRefuses(task corpus.Task) string {
	if task.Kind.RelatesConcepts() {
		return "relations of concepts"
	}
	return wholeTextRefuses(task)
}

func describeBrat(corpus.Task) string {
	return "brat's standoff format: a .txt and a .ann file for each document. Offsets count characters\n" +
		"from 0 through the .txt file, and exclude their end."
}

func describeBratRun(task corpus.Task) string {
	about := "A run is a zip of the .ann files, with a line for each answer:"
	if !task.Kind.GivesMentions() {
		about += "\n  T1\t" + exampleMentionType(task) + " START END\tTEXT"
	}
	if task.Kind.AsksConcepts() {
		about += "\n  N1\tReference T1 CONCEPT\tTEXT"
	}
	if task.Kind.AsksRelations() {
		about += "\n  R1\t" + exampleLabel(task) + " Arg1:T1 Arg2:T2"
	}
	return about
}

// bratConfiguration lists the types, and is the only place where brat says that a relation has no direction.
func bratConfiguration(task corpus.Task) File {
	mentionTypes, labels := task.Types, []string(nil)
	if task.Kind.AsksRelations() {
		mentionTypes, labels = task.MentionTypes, task.Types
	}
	arguments := "\tArg1:<ENTITY>, Arg2:<ENTITY>"
	if !task.Directed {
		arguments += ", <REL-TYPE>:symmetric"
	}
	lines := append([]string{"[entities]"}, mentionTypes...)
	lines = append(lines, "", "[relations]")
	for _, label := range labels {
		lines = append(lines, label+arguments)
	}
	lines = append(lines, "", "[events]", "", "[attributes]", "")
	return File{Name: "annotation.conf", Text: strings.Join(lines, "\n")}
}

func writeBratText(out *bytes.Buffer, _ corpus.Task, content Content) error {
	out.WriteString(content.Document.Text)
	return nil
}

func writeBratAnnotations(out *bytes.Buffer, task corpus.Task, content Content) error {
	doc := content.Document
	references := 0
	for _, m := range localMentions(doc) {
		if !strings.HasPrefix(m.ID, "T") || strings.ContainsFunc(m.Type+strings.Join(m.Concepts, ""), unicode.IsSpace) {
			return &UnwritableError{doc.ID, "a mention whose id is not like T1, or whose type or concept has a space"}
		}
		offsets := make([]string, len(m.Spans))
		for i, span := range m.Spans {
			offsets[i] = fmt.Sprint(span.Start, span.End)
		}
		fmt.Fprintf(out, "%s\t%s %s\t%s\n", m.ID, m.Type, strings.Join(offsets, ";"), oneColumn(m.Text))
		for _, concept := range m.Concepts {
			references++
			fmt.Fprintf(out, "N%d\tReference %s %s\t%s\n", references, m.ID, concept, oneColumn(m.Text))
		}
	}
	for i, r := range content.relations(task) {
		head, tail := localArguments(doc, r)
		fmt.Fprintf(out, "R%d\t%s Arg1:%s Arg2:%s\n", i+1, r.Label, head, tail)
	}
	return nil
}

// readBratBack keeps the text as it was written, where a corpus's reader asks the mentions how its lines end.
func readBratBack(files []File, _ corpus.Task) ([]*Document, error) {
	d, err := readBratDocument(files[1:], files[0], nil)
	if err != nil {
		return nil, err
	}
	d.Unsplit.Text = []rune(files[0].Text)
	return []*Document{d}, nil
}
