package format

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/ddiboard/ddiboard/corpus"
)

var semEvalWriter = &Writer{
	offeredWith: []Name{SemEval2010},
	refuses:     semEvalRefuses,
	Parts:       []Part{{Suffix: ".txt", Write: byDocument(writeSemEval)}},
	Describe:    describeSemEval,
	DescribeRun: describeSemEvalRun,
	ReadBack:    readBackWith(readSemEvalFiles),
}

func semEvalRefuses(task corpus.Task) string {
	switch {
	case !task.Kind.GivesMentions():
		return "a text without its marked pair"
	case task.RunningText:
		return "whole texts, with many pairs in each"
	case task.MultiLabel:
		return "several labels on a pair"
	}
	return ""
}

func describeSemEval(task corpus.Task) string {
	return "As in SemEval-2010 task 8: a numbered sentence that marks its pair, then its label, in which\n" +
		"Other is no relation. A blind split has the sentences alone." + aboutPairLabels(task)
}

func describeSemEvalRun(task corpus.Task) string {
	label := directedLabel(task, corpus.Label(exampleLabel(task)), true)
	return "A run has a line for each sentence: its number, a tab and a label.\n  1\t" + label + "\n  2\t" + semEvalNone
}

func writeSemEval(out *bytes.Buffer, task corpus.Task, content Content) error {
	doc := content.Document
	marked, err := markedSentence(doc)
	if err != nil {
		return err
	}
	fmt.Fprintf(out, "%s\t\"%s\"\n", doc.ID, marked)
	if content.Blind() {
		return nil
	}
	labels := content.pairLabels(task)[0]
	if len(labels) > 1 {
		return &UnwritableError{doc.ID, "several labels on a pair"}
	}
	fmt.Fprintf(out, "%s\nComment:\n\n", cmp.Or(labels[0], semEvalNone))
	return nil
}

// markedSentence goes by the pair, which is in the order of the text and so tells nothing of the direction.
func markedSentence(doc *corpus.Document) (string, error) {
	if len(doc.Pairs) != 1 || len(doc.Mentions) != 2 || strings.ContainsAny(doc.Text, "\r\n") {
		return "", &UnwritableError{doc.ID, "a text that is not one line with one pair"}
	}
	type tag struct {
		at   int
		text string
	}
	var ends, starts []tag
	for i, mention := range []int{doc.Pairs[0].E1, doc.Pairs[0].E2} {
		span, err := onlySpan(doc, doc.Mentions[mention])
		if err != nil {
			return "", err
		}
		starts = append(starts, tag{span.Start, fmt.Sprintf("<e%d>", i+1)})
		ends = append(ends, tag{span.End, fmt.Sprintf("</e%d>", i+1)})
	}
	// Where two mentions touch, the first ends before the second starts.
	tags := append(ends, starts...)
	slices.SortStableFunc(tags, func(a, b tag) int { return a.at - b.at })
	var marked strings.Builder
	written := 0
	for _, t := range tags {
		at := corpus.ByteOffset(doc.Text, t.at)
		marked.WriteString(doc.Text[written:at] + t.text)
		written = at
	}
	return marked.String() + doc.Text[written:], nil
}
