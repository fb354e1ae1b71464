package importer

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/corpustest"
)

func importCase(name string, options Options) (*corpus.Corpus, corpus.Task, *Audit, error) {
	folder := func(split string) Source {
		return Source{Paths: []string{filepath.Join("testdata", "cases", name, split)}}
	}
	return Import(folder(corpus.Train), folder(corpus.Test), options)
}

// describeMentions lists each mention by the text under its spans.
func describeMentions(split *corpus.Split) string {
	var mentions []string
	for _, sentence := range corpus.Sentences(split.Documents) {
		for _, m := range sentence.Mentions {
			mentions = append(mentions, corpus.TextUnder([]rune(sentence.Text), m.Spans)+":"+m.Type)
		}
	}
	return strings.Join(mentions, " ")
}

func TestOrdinaryFilesGiveTheRightGold(t *testing.T) {
	const three, two = "Dorvatin:brand lumexide:drug zinc:drug", "Dorvatin:drug lumexide:drug"
	for _, c := range []struct {
		name                  string
		kind                  corpus.Kind
		task, mentions, pairs string
	}{
		{"na", corpus.Detection, "detection []", three, "Dorvatin/lumexide=true Dorvatin/zinc= lumexide/zinc="},
		{"no-relation", "", "classification [effect]", three, "Dorvatin/lumexide=effect Dorvatin/zinc= lumexide/zinc="},
		{"label-key", "", "entities [brand drug]", three, ""},
		{"brat-bom", "", "entities [drug]", two, ""},
		{"duplicate-mention", "", "classification [effect]", two, "Dorvatin/lumexide=effect"},
		{"numeric-ids", "", "entities [brand drug]", three, ""},
	} {
		imported, task, audit, err := importCase(c.name, Options{Kind: c.kind})
		if err != nil {
			t.Errorf("%s: %v", c.name, err)
			continue
		}
		kindAndTypes := fmt.Sprint(task.Kind, " ", task.Types)
		got := [3]string{kindAndTypes, describeMentions(imported.Test), describeGold(imported.Test)}
		if got != [3]string{c.task, c.mentions, c.pairs} || audit.Count(OffsetsMiss)+audit.Count(FieldIgnored) > 0 {
			t.Errorf("%s gives %q, with %+v", c.name, got, audit)
		}
	}
}

func TestBothIDsOfAMergedMentionSurviveTheDownloads(t *testing.T) {
	imported, task, _, err := importCase("duplicate-mention", Options{})
	if err != nil {
		t.Fatal(err)
	}
	if m := imported.Test.Documents[0].Mentions[0]; m.ID != "c.T1" || fmt.Sprint(m.Aliases) != "[c.T3]" {
		t.Errorf("the merged mention is %+v", m)
	}
	checkRoundTrip(t, task, imported.Test)
}

// A server stores these digests with its golds. If one changed, unchanged files would count as a new gold.
func TestTheStoredDigestsOfImportsAreFixed(t *testing.T) {
	for name, want := range map[string][]string{
		"no-relation":       {"90b9821246c5536e", "4302018ae1e7137c", "734b22aa7c5f9af4"},
		"label-key":         {"c7c35a519bb0fe99", "d3041675fe8315c8", "9fa5c610817cdaab"},
		"brat-bom":          {"ece5de702274b94c", "cf0ae8e3badd4c0b", "53680db9dd82e736"},
		"duplicate-mention": {"636c0c96742e5a33", "686a38f1072a7990", "6f3179fd4bb9b83a"},
	} {
		imported, _, _, err := importCase(name, Options{})
		if err != nil {
			t.Fatal(err)
		}
		if got := corpustest.StoredDigests(imported); !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}
