package download_test

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/builtin"
	"github.com/ddiboard/ddiboard/corpus/corpustest"
	"github.com/ddiboard/ddiboard/corpus/format"
)

func TestBlindDownloadsDoNotDependOnGold(t *testing.T) {
	for _, task := range corpustest.SampleTasks() {
		other := corpustest.EditedSample(func(s *corpus.SentenceSplit) {
			slices.Reverse(s.Labels)
			if task.Kind.GivesMentions() {
				return
			}
			s.Labels = nil
			for _, sentence := range s.Sentences() {
				sentence.Mentions = []corpus.Mention{{ID: "e", Spans: corpustest.Spans(1, 2), Text: "x", Type: "drug"}}
				sentence.Pairs = nil
			}
		})
		for _, formatName := range format.Writable(task) {
			sample := builtin.Sample().Test
			blind := corpustest.BlindZip(task, formatName, sample)
			if !bytes.Equal(blind, corpustest.BlindZip(task, formatName, other)) {
				t.Errorf("the blind %s download of a task of %s changes with the gold", formatName, task.Kind)
			}
			labelled := corpustest.LabelledZip(task, formatName, sample)
			if bytes.Equal(labelled, corpustest.LabelledZip(task, formatName, other)) {
				t.Errorf("the labelled %s download of a task of %s does not change with the gold",
					formatName, task.Kind)
			}
		}
	}
}

func TestDownloadContents(t *testing.T) {
	doc := corpus.SentenceDocument{ID: "d", Name: "n", Sentences: []corpus.Sentence{{
		ID: "s", Text: "β-A or\nB acid, C.",
		Mentions: []corpus.Mention{
			{ID: "e0", Spans: corpustest.Spans(0, 3, 9, 13), Text: "β-A acid", Type: "drug"},
			{ID: "e1", Spans: corpustest.Spans(7, 13), Text: "B acid", Type: "drug"},
			{ID: "e2", Spans: corpustest.Spans(15, 16), Text: "C", Type: "brand"},
		},
		Pairs: []corpus.Pair{{ID: "p0", E1: 0, E2: 1}, {ID: "p1", E1: 2, E2: 0}, {ID: "p2", E1: 1, E2: 2}},
	}}}
	split := corpustest.SplitOf(corpus.Dev, doc, corpus.None, "effect", corpus.Untyped)
	classify, detect, names := corpustest.SampleTasks()[0], corpustest.SampleTasks()[1], corpustest.SampleTasks()[2]
	for _, c := range []struct {
		task       corpus.Task
		format     format.Name
		file, want string
	}{
		{classify, format.XML, "README.txt", "model-labelled"},
		{classify, format.XML, "dev/n.xml", `text="β-A or&#xA;B acid, C."`},
		{classify, format.XML, "dev/n.xml", `charOffset="0-2;9-12"`},
		{classify, format.XML, "dev/n.xml", `<pair id="p1" e1="e2" e2="e0" ddi="true" type="effect"/>`},
		{detect, format.XML, "dev/n.xml", `charOffset="0-3;9-13"`},
		{detect, format.XML, "dev/n.xml", `<pair id="p1" e1="e2" e2="e0" interaction="true"/>`},
		{classify, format.JSONL, "dev/dev.jsonl", `{"id":"p0","e1":"e0","e2":"e1","label":"none"}`},
		{classify, format.TSV, "dev/dev.tsv", "index\tsentence\tlabel\np0\t @DRUG$ or @DRUG$, C.\tDDI-false\n" +
			"p1\t @DRUG$ or B acid, @DRUG$.\tDDI-effect\np2\tβ-A or @DRUG$, @DRUG$.\tDDI-true\n"},
		{names, format.CoNLL, "dev/dev.conll",
			"β\tO\n-\tO\nA\tO\nor\tO\nB\tB-drug\nacid\tI-drug\n,\tO\nC\tB-brand\n.\tO\n\n"},
		{names, format.TSV, "dev/dev.tsv", "B\ts\t7\tB-drug\n"},
	} {
		got := corpustest.FileIn(corpustest.LabelledZip(c.task, c.format, split), c.file)
		if !strings.Contains(got, c.want) {
			t.Errorf("%s of a task of %s lacks %q:\n%s", c.file, c.task.Kind, c.want, got)
		}
	}
}

// tokenRows reads the token table of a split as a CSV library does.
func tokenRows(task corpus.Task, split *corpus.Split) [][]string {
	table := corpustest.FileIn(corpustest.LabelledZip(task, format.TSV, split), "test/test.tsv")
	reader := csv.NewReader(strings.NewReader(table))
	reader.Comma = '\t'
	return corpustest.Must(reader.ReadAll())
}

func TestAQuotationMarkIsQuotedInTheTokenTableAlone(t *testing.T) {
	task := corpustest.SampleTasks()[2]
	doc := corpus.SentenceDocument{ID: "d", Sentences: []corpus.Sentence{{ID: "s", Text: `A "B"`}}}
	split := corpustest.SplitOf(corpus.Test, doc)
	if got := fmt.Sprint(tokenRows(task, split)); got != `[[A s 0 O] [" s 2 O] [B s 3 O] [" s 4 O]]` {
		t.Errorf("the rows are %s", got)
	}
	conll := corpustest.FileIn(corpustest.LabelledZip(task, format.CoNLL, split), "test/test.conll")
	if conll != "A\tO\n\"\tO\nB\tO\n\"\tO\n\n" {
		t.Errorf("the conll file is %q", conll)
	}
}

func TestTheOfficialTokenTableLosesNoRow(t *testing.T) {
	task, c := corpustest.Load(t, "ddi2013-ner")
	if n := len(tokenRows(task, c.Test)); n != 16009 {
		t.Errorf("a CSV reader finds %d rows", n)
	}
}
