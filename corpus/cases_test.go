package corpus

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"
	"testing"
)

func importCase(name string, options ImportOptions) (*Corpus, Task, *Audit, error) {
	folder := func(split string) Source {
		return Source{Paths: []string{filepath.Join("testdata", "cases", name, split)}}
	}
	return Import(folder(Train), folder(Test), options)
}

// describeMentions lists each mention by the text under its spans.
func describeMentions(split *Split) string {
	var mentions []string
	for _, sentence := range Sentences(split.Documents) {
		for _, m := range sentence.Mentions {
			mentions = append(mentions, covered([]rune(sentence.Text), m.Spans, 0)+":"+m.Type)
		}
	}
	return strings.Join(mentions, " ")
}

func TestOrdinaryFilesGiveTheRightGold(t *testing.T) {
	const three, two = "Dorvatin:brand lumexide:drug zinc:drug", "Dorvatin:drug lumexide:drug"
	for _, c := range []struct {
		name                  string
		kind                  Kind
		task, mentions, pairs string
	}{
		{"na", Detection, "detection []", three, "Dorvatin/lumexide=true Dorvatin/zinc= lumexide/zinc="},
		{"no-relation", "", "classification [effect]", three, "Dorvatin/lumexide=effect Dorvatin/zinc= lumexide/zinc="},
		{"label-key", "", "entities [brand drug]", three, ""},
		{"brat-bom", "", "entities [drug]", two, ""},
		{"duplicate-mention", "", "classification [effect]", two, "Dorvatin/lumexide=effect"},
		{"numeric-ids", "", "entities [brand drug]", three, ""},
	} {
		corpus, task, audit, err := importCase(c.name, ImportOptions{Kind: c.kind})
		if err != nil {
			t.Errorf("%s: %v", c.name, err)
			continue
		}
		got := [3]string{fmt.Sprint(task.Kind, " ", task.Types), describeMentions(corpus.Test), describeGold(corpus.Test)}
		if got != [3]string{c.task, c.mentions, c.pairs} || audit.Count(OffsetsMiss)+audit.Count(FieldIgnored) > 0 {
			t.Errorf("%s gives %q, with %+v", c.name, got, audit)
		}
	}
}

func TestBothIDsOfAMergedMentionSurviveTheDownloads(t *testing.T) {
	corpus, task, _, err := importCase("duplicate-mention", ImportOptions{})
	if err != nil {
		t.Fatal(err)
	}
	if m := corpus.Test.Documents[0].Sentences[0].Mentions[0]; m.ID != "c.T1" || fmt.Sprint(m.Aliases) != "[c.T3]" {
		t.Errorf("the merged mention is %+v", m)
	}
	checkRoundTrip(t, task, corpus.Test)
}

// tokenRows reads the token table of a split as a CSV library does.
func tokenRows(task Task, split *Split) [][]string {
	reader := csv.NewReader(bytes.NewReader(must(fs.ReadFile(openZip(labelledZip(task, TSV, split)), "test/test.tsv"))))
	reader.Comma = '\t'
	return must(reader.ReadAll())
}

func TestAQuotationMarkIsQuotedInTheTokenTableAlone(t *testing.T) {
	task := sampleTasks()[2]
	split := &Split{Name: Test, Documents: []Document{{ID: "d", Sentences: []Sentence{{ID: "s", Text: `A "B"`}}}}}
	if got := fmt.Sprint(tokenRows(task, split)); got != `[[A s 0 O] [" s 2 O] [B s 3 O] [" s 4 O]]` {
		t.Errorf("the rows are %s", got)
	}
	conll := must(fs.ReadFile(openZip(labelledZip(task, CoNLL, split)), "test/test.conll"))
	if string(conll) != "A\tO\n\"\tO\nB\tO\n\"\tO\n\n" {
		t.Errorf("the conll file is %q", conll)
	}
}

func TestTheOfficialTokenTableLosesNoRow(t *testing.T) {
	task, c := load(t, "ddi2013-ner")
	if n := len(tokenRows(task, c.Test)); n != 16009 {
		t.Errorf("a CSV reader finds %d rows", n)
	}
}
