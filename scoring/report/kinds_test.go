package report

import (
	"io/fs"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/corpustest"
	"github.com/ddiboard/ddiboard/scoring"
	"github.com/ddiboard/ddiboard/scoring/published"
)

// inventedKit has two teams, which know two thirds and a third of the documents.
func inventedKit(invented corpustest.Invented) *Kit {
	task, test := invented.Task, invented.Test
	k := &Kit{
		Title: "Proteins", Phase: "evaluation", Created: time.Date(2027, 3, 1, 0, 0, 0, 0, time.UTC),
		Task: task, Splits: summed(task.Kind, invented.Splits()),
		Scope: Scope{corpus.Test, len(test.Documents), len(test.Documents)},
		Published: published.FromReferences([]published.Reference{
			{System: "100% R&D", F1: 0.641, Source: `An overview, \input{main}.`}, {System: "Unsourced", F1: 0.3},
		}),
	}
	for i, name := range []string{"First", "Second"} {
		answers := test.Blind(task).NoAnswers()
		copy(answers[:8-4*i], test.Gold(task.Kind))
		counts := scoring.NewScorer(task, test).Count(answers).Counts
		k.Runs = append(k.Runs, Run{
			Team: name, Time: k.Created, Rank: i + 1, Counted: true, Score: counts.Score(), Counts: loading(counts),
		})
	}
	return k
}

func TestAKitOfAnyKindSpeaksOfItsOwnTask(t *testing.T) {
	foreign := regexp.MustCompile(`(?i)drug|interact|sentence|\bTN\b|overview, \\input`)
	for _, invented := range corpustest.AllInvented() {
		t.Run(invented.Task.Name, func(t *testing.T) {
			k := inventedKit(invented)
			files := unpack(t, k)
			tables, err := fs.Glob(files, "tables/*.tex")
			if err != nil {
				t.Fatal(err)
			}
			for _, name := range append(tables, "main.tex") {
				if word := foreign.FindString(read(t, files, name)); word != "" {
					t.Errorf("%s has %q", name, word)
				}
			}
			if got := records(t, files, "ranking")[0]["F1"]; got != exact(k.Runs[0].Score.Ranking().F1) {
				t.Errorf("the winner has F1 %s", got)
			}
			got := records(t, files, "published")
			if len(got) != 2 || got[0]["F1"] != "0.641" || got[1]["Source"] != "" {
				t.Errorf("the published results are %v", got)
			}
		})
	}
}

func TestAKitIsTitledForTheMeasureThatRanks(t *testing.T) {
	invented := corpustest.Directed()
	invented.Task.RankBy = "mean_f1"
	k := inventedKit(invented)
	files := unpack(t, k)
	for _, table := range []string{"runs", "ranking", "significance"} {
		if got := records(t, files, table)[0]["Mean F1"]; got != exact(k.Runs[0].Score.Macro.MeanF1) {
			t.Errorf("%s has the mean %q", table, got)
		}
	}
	for name, want := range map[string]string{
		"tables/ranking.md": "by the mean of the types' F1",
		"tables/runs.md":    "A wrong direction counts",
		"main.tex":          "The highest mean F1",
	} {
		if !strings.Contains(read(t, files, name), want) {
			t.Errorf("%s lacks %q", name, want)
		}
	}
}
