package study

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/ddiboard/ddiboard/baselines/bilstm"
	"github.com/ddiboard/ddiboard/baselines/model"
)

// A Trial is one training of a search.
type Trial struct {
	// Number counts from 1. The first trial has the settings that the search was given.
	Number   int             `json:"number"`
	Settings bilstm.Baseline `json:"settings"`
	DevF1    float64         `json:"dev_f1"`
	Epoch    int             `json:"best_epoch"`
}

// Drawn names the flags whose values a search draws.
func Drawn() []string { return []string{"hidden", "rate", "dropout", "batch"} }

func draw(b bilstm.Baseline, r *rand.Rand) bilstm.Baseline {
	b.Hidden = 20 + r.IntN(101)
	b.Rate = math.Round(10*math.Pow(10, r.Float64())) / 1e4
	b.Dropout = float64(2+r.IntN(11)) / 20
	b.Batch = 16 << r.IntN(3)
	return b
}

// Search is the random search of Bergstra and Bengio (2012) that the paper uses.
// It returns its trials, best on dev first. A longer search repeats a shorter one's.
func Search(
	ctx context.Context, path string, base bilstm.Baseline, trials int, data model.Data, opts model.Options,
) ([]Trial, error) {
	if trials < 1 || trials > 1000 {
		return nil, fmt.Errorf("--trials is %d, and must be from 1 to 1000", trials)
	}
	if !slices.ContainsFunc(model.Targets(data.Task, data.Dev), func(class int) bool { return class > 0 }) {
		return nil, fmt.Errorf("a search is judged on dev, and this task has no %s there", data.Task.Words().Relation)
	}
	want := newDesign("search", data.Task, base)
	want.Seed = opts.Seed
	f, err := openFolder(ctx, path, want, opts.Parses, data.Train, data.Dev)
	if err != nil {
		return nil, err
	}
	r := rand.New(rand.NewPCG(opts.Seed, 0))
	names := []string{"trial-1"}
	settings := []bilstm.Baseline{base}
	for len(names) < trials {
		names = append(names, fmt.Sprint("trial-", len(names)+1))
		settings = append(settings, draw(base, r))
	}
	results, err := trainEach(ctx, f, names, opts, func(ctx context.Context, i int, opts model.Options) (Trial, error) {
		b := settings[i]
		b.FinalEpochs = 0 // they come after dev has been scored
		result, err := b.Fit(ctx, data, opts)
		if err != nil {
			return Trial{}, err
		}
		return Trial{i + 1, settings[i], *result.Report.DevF1, result.BestEpoch}, nil
	})
	slices.SortStableFunc(results, func(a, b Trial) int { return cmp.Compare(b.DevF1, a.DevF1) })
	return results, err
}
