package importer_test

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/importer"
	"github.com/ddiboard/ddiboard/corpus/importer/importertest"
)

// traits lists what an import found out about a task, beside its types.
func traits(task corpus.Task) string {
	words := []string{string(task.Kind), task.Format}
	for word, holds := range map[string]bool{
		"any-pair": task.AnyPair, "directed": task.Directed, "drugs": task.Drugs, "given": task.GiveMentions,
		"multi-label": task.MultiLabel, "novelty": task.Novelty, "running": task.RunningText,
	} {
		if holds {
			words = append(words, word)
		}
	}
	slices.Sort(words[2:])
	return strings.Join(strings.Fields(strings.Join(words, " ")), " ")
}

// countAnswers counts what ranks in a task of this kind.
func countAnswers(split *corpus.Split, kind corpus.Kind) int {
	stats := split.Stats()
	switch {
	case kind.AsksRelations():
		return stats.Interactions
	case kind.AsksConcepts():
		return stats.Concepts
	}
	return stats.Mentions
}

// The test counts are those that the corpora's authors and official scorers give.
func TestTheFieldsCorporaImportWhole(t *testing.T) {
	const chemProt = "chemprot any-pair directed multi-label running"
	const cdr = "document-relations pubtator any-pair running"
	for _, c := range []struct {
		name, traits string
		// answers are those of train, dev and test, or of train with a carved dev and of test.
		answers []int
	}{
		{"chemprot", "classification " + chemProt, []int{4157, 2416, 3458}},
		{"chemprot-end-to-end", "end-to-end " + chemProt, []int{4157, 2416, 3458}},
		{"chemprot-sample", "classification " + chemProt, []int{3458, 121 + 118}},
		{"semeval2010", "classification semeval2010 directed", []int{6590, 2263}},
		{"cdr", cdr, []int{1038, 1012, 1066}},
		{"cdr-sample", cdr, []int{1012, 90 + 33}},
		{"cdr-sample-concepts", "concepts pubtator running", []int{1864, 149 + 65}},
		{"cdr-sample-entities", "entities pubtator running", []int{4244, 303 + 121}},
		{"biored", "document-relations pubtator any-pair given novelty running", []int{4178, 1162, 1163}},
		{"ncbi-disease", "entities bio", []int{5145, 787, 960}},
		{"aimed", "detection", []int{800, 191}},
	} {
		task, imported := importertest.Load(t, c.name)
		var answers []int
		for _, split := range imported.Splits() {
			answers = append(answers, countAnswers(split, task.Kind))
			if err := split.Check(); err != nil {
				t.Errorf("%s: %v", c.name, err)
			}
		}
		if len(c.answers) == 2 {
			answers = []int{answers[0] + answers[1], answers[2]}
		}
		if traits(task) != c.traits || !slices.Equal(answers, c.answers) {
			t.Errorf("%s is %q, with %d answers", c.name, traits(task), answers)
		}
	}
}

func TestChemProtOffersChemicalsWithGenes(t *testing.T) {
	task, c := importertest.Load(t, "chemprot")
	if got := fmt.Sprint(task.ArgumentTypes); got != "[[CHEMICAL GENE-N] [CHEMICAL GENE-Y]]" {
		t.Errorf("the arguments are %s", got)
	}
	abstracts := [3]int{len(c.Train.Documents), len(c.Dev.Documents), len(c.Test.Documents)}
	if abstracts != [3]int{1020, 612, 800} {
		t.Errorf("there are %d abstracts", abstracts)
	}
	for _, pair := range corpus.Candidates(c.Test.Documents) {
		if e1, e2 := pair.Mentions(); (e1.Type == "CHEMICAL") == (e2.Type == "CHEMICAL") || pair.E1 > pair.E2 {
			t.Fatalf("%s is of %+v and %+v", pair.ID, e1, e2)
		}
	}
	doubled := 0
	for d, relations := range c.Test.Relations {
		for i, r := range relations {
			if c.Test.Documents[d].Mentions[r.Head.Mention].Type != "CHEMICAL" {
				t.Fatalf("the head of %+v is no chemical", r)
			}
			if i > 0 && relations[i-1].Head == r.Head && relations[i-1].Tail == r.Tail {
				doubled++
			}
		}
	}
	if doubled != 14 {
		t.Errorf("%d pairs have two labels", doubled)
	}
}

func TestSemEvalsPairsFollowTheText(t *testing.T) {
	task, c := importertest.Load(t, "semeval2010")
	pairs := corpus.Candidates(c.Test.Documents)
	if len(pairs) != 2717 || len(task.Types) != 9 || len(importer.Giveaways(task, c.Test)) > 0 {
		t.Errorf("%d pairs of %q give away %q", len(pairs), task.Types, importer.Giveaways(task, c.Test))
	}
	for i, pair := range pairs {
		number := fmt.Sprint(8001 + i)
		if e1, e2 := pair.Mentions(); pair.ID != number || e1.ID != number+".e1" || e2.ID != number+".e2" {
			t.Fatalf("pair %s is %s, of %s and %s", number, pair.ID, e1.ID, e2.ID)
		}
	}
}

func TestPubTatorAndBioCGiveTheSameGold(t *testing.T) {
	task, c := importertest.Load(t, "biored")
	for _, path := range []string{"biored/Dev.BioC.XML", "biored/Dev.BioC.JSON"} {
		read, _, err := importer.Correct(task, &corpus.Split{Name: corpus.Dev}, importertest.Source(t, path), false)
		if err != nil {
			t.Fatal(err)
		}
		got := corpus.Load(read)
		if got.Digest(task.Kind) != c.Dev.Digest(task.Kind) || !reflect.DeepEqual(got.Relations, c.Dev.Relations) {
			t.Errorf("%s has other relations", path)
		}
		for d, doc := range got.Documents {
			if !reflect.DeepEqual(doc.Mentions, c.Dev.Documents[d].Mentions) {
				t.Errorf("%s has other mentions in %s", path, doc.ID)
			}
		}
	}
	_, pubTator := importertest.Load(t, "cdr-sample")
	_, bioC := importertest.Load(t, "cdr-sample-bioc")
	for _, kind := range []corpus.Kind{corpus.DocumentRelations, corpus.Concepts} {
		if pubTator.Test.Digest(kind) != bioC.Test.Digest(kind) {
			t.Errorf("the two files of the BC5CDR sample differ as %s", kind)
		}
	}
}
