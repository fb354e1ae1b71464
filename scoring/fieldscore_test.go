package scoring_test

import (
	"fmt"
	"os"
	"testing"

	"github.com/ddiboard/ddiboard/corpus/corpustest"
	"github.com/ddiboard/ddiboard/corpus/importer/importertest"
	"github.com/ddiboard/ddiboard/scoring"
)

// The errors of real runs add up to what the official scorers count, and can all be shown.
func TestTheErrorsOfTheFieldsRuns(t *testing.T) {
	for _, c := range []struct{ corpus, rankBy, run, want string }{
		{"semeval2010", "mean_f1", "semeval2010/run.txt", "0.8362"},
		{"cdr-sample", "", "cdr/CDR_sample.test.CID.PubTator", "0.2413"},
		{"cdr-sample-concepts", "", "cdr/CDR_sample.test.DNER.PubTator", "0.7095"},
		{"cdr-sample-entities", "", "cdr/CDR_sample.test.DNER.PubTator", "0.7284"},
	} {
		t.Run(c.corpus, func(t *testing.T) {
			file := must(os.ReadFile(corpustest.Field(t, c.run)))
			task, imported := importertest.Load(t, c.corpus)
			task.RankBy = c.rankBy
			f := newFixture(task, imported.Test)
			table := f.scorer.Count(f.read(t, string(file)).Answers)
			result := table.Ranking()
			if got := fmt.Sprintf("%.4f", result.F1); got != c.want {
				t.Errorf("scores %s, want %s", got, c.want)
			}
			missed := 0
			for _, m := range table.Errors(scoring.Filter{}) {
				if m.Kind != scoring.FalsePositive {
					missed++
				}
				if m.First+m.Second == "" || m.Sentence() == "" {
					t.Errorf("nothing shows %+v", m)
				}
			}
			if missed != result.FN {
				t.Errorf("%d errors are of the gold, want %d", missed, result.FN)
			}
			if diff := scoring.DiffGold(task, f.split, f.split); !diff.Empty() {
				t.Errorf("the gold differs from itself: %+v", diff)
			}
		})
	}
}
