package baselines_test

import (
	"testing"

	"github.com/ddiboard/ddiboard/baselines/internal/fixture"
	"github.com/ddiboard/ddiboard/baselines/model"
	"github.com/ddiboard/ddiboard/scoring"
)

// The floors of svm and crf are at or above the winners of the challenges, and
// that of forest is the forest entry of 2011.
func TestBaselinesReachTheChallengesEntries(t *testing.T) {
	for _, c := range []struct {
		task, baseline string
		floor          float64
	}{
		{"ddi2011", "rules", 0.45},
		{"ddi2011", "forest", 0.583},
		{"ddi2011", "svm", 0.66},
		{"ddi2013", "svm", 0.67},
		{"ddi2013-ner", "crf", 0.715},
	} {
		t.Run(c.task+"/"+c.baseline, func(t *testing.T) {
			t.Parallel()
			data, test := fixture.Builtin(t, c.task)
			answers := predict(t, train(t, c.baseline, data, model.Options{Seed: model.DefaultSeed}), test)
			if f1 := scoring.NewScorer(data.Task, test).Count(answers).Ranking().F1; f1 < c.floor {
				t.Errorf("F1 is %.4f, want at least %v", f1, c.floor)
			}
		})
	}
}

// BenchmarkQuickBaselines trains and predicts on one core, as a server does at its first start.
func BenchmarkQuickBaselines(b *testing.B) {
	for _, task := range []string{"ddi2011", "ddi2013", "ddi2013-ner"} {
		data, test := fixture.Builtin(b, task)
		for _, name := range quick(data.Task) {
			b.Run(task+"/"+name, func(b *testing.B) {
				for b.Loop() {
					predict(b, train(b, name, data, model.Options{Seed: model.DefaultSeed, Threads: 1}), test)
				}
			})
		}
	}
}
