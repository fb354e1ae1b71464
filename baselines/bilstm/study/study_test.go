package study

import (
	"context"
	"errors"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/ddiboard/ddiboard/baselines/bilstm"
	"github.com/ddiboard/ddiboard/baselines/bilstm/network"
	"github.com/ddiboard/ddiboard/baselines/internal/fixture"
	"github.com/ddiboard/ddiboard/baselines/model"
	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/scoring"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func tiny() bilstm.Baseline {
	b := bilstm.New()
	b.WordSize = 8
	b.Hidden = 4
	b.Epochs = 2
	b.FinalEpochs = 0
	b.Rate = 0.03
	return *b
}

// The figures are those of scipy.stats.friedmanchisquare.
func TestFriedmanAgreesWithSciPy(t *testing.T) {
	got := friedman([][]float64{{1, 2, 3, 4}, {2, 1, 3, 4}, {1, 3, 3, 4}, {4, 1, 2, 3}, {1, 1, 2, 2}})
	if math.Abs(got.Statistic-8.617021) > 1e-6 || math.Abs(got.PValue-0.0348409) > 1e-6 ||
		!floats.EqualApprox(got.MeanRanks, []float64{3.1, 3.4, 2.2, 1.3}, 1e-9) {
		t.Errorf("got %+v", got)
	}
	if tied := friedman([][]float64{{1, 1, 1, 1}, {2, 2, 2, 2}}); tied.Statistic != 0 || tied.PValue != 1 {
		t.Errorf("with all tied, got %+v", tied)
	}
}

func TestCellsSumUpTheirOwnSeeds(t *testing.T) {
	trainings := plan(3)
	for i, training := range trainings {
		if training.Configuration == (Configuration{network.Self, bilstm.WordTagOffset}) {
			trainings[i].Untuned.Recall = float64(training.Seed) / 10
		}
	}
	results := summarise(corpus.Task{Name: "ddi2013"}, corpus.Test, 3, trainings)
	cell := results.Cells[11]
	if math.Abs(cell.UntunedRecall.Mean-0.2) > 1e-9 || math.Abs(cell.UntunedRecall.Deviation-0.1) > 1e-9 ||
		cell.Paper.Overall.F1 != 0.719 {
		t.Errorf("the last cell is %+v", cell)
	}
	ranks := results.Friedman[3].MeanRanks
	if math.Abs(ranks[3]-2) > 1e-9 || results.Friedman[2].Blocks != 3 || results.Friedman[3].Blocks != 9 {
		t.Errorf("the tests are %+v", results.Friedman)
	}
	for _, cell := range results.Cells[9:] { // the paper's Tables 1 and 3 agree
		if math.Abs(cell.Paper.Recall-cell.Paper.Overall.Recall) > 0.0005 {
			t.Errorf("%v has the figures %+v", cell.Configuration, cell.Paper)
		}
	}
	if summarise(corpus.Task{Name: "ddi2013"}, corpus.Dev, 3, trainings).Cells[0].Paper != nil {
		t.Error("the paper's test figures stand beside dev's")
	}
}

func TestAnExperimentResumes(t *testing.T) {
	data, test := fixture.Sample(t, corpus.Classification)
	want := must(Experiment(t.Context(), t.TempDir(), tiny(), 1, data, test, model.Options{Threads: 3}))

	folder := t.TempDir()
	ctx, cancel := context.WithCancel(t.Context())
	opts := model.Options{Threads: 1, Progress: func(p model.Progress) {
		if p.Done == 5 && strings.HasSuffix(p.Note, "Epoch 2") {
			cancel()
		}
	}}
	_, err := Experiment(ctx, folder, tiny(), 1, data, test, opts)
	cancel()
	if !errors.Is(err, context.Canceled) {
		t.Fatal(err)
	}
	started := map[string]bool{}
	got := must(Experiment(t.Context(), folder, tiny(), 1, data, test, model.Options{Progress: func(p model.Progress) {
		if strings.HasSuffix(p.Note, "Epoch 1") {
			started[p.Note] = true
		}
	}}))
	if !reflect.DeepEqual(got, want) || len(started) != 6 {
		t.Errorf("the results differ, or other than six trainings started afresh: %v", started)
	}
	if left := must(filepath.Glob(filepath.Join(folder, "*.checkpoint"))); len(left) > 0 {
		t.Errorf("%v were left", left)
	}
	file := filepath.Join(folder, "self-word+tag+offset-1.txt")
	run := must(scoring.NewReader(data.Task, test.Blind(data.Task)).Read(must(os.ReadFile(file))))
	if scoring.NewScorer(data.Task, test).Score(run).Ranking() != got.Trainings[0].Score.Ranking() {
		t.Error("a run in the folder does not have its score")
	}

	fixture.SetLabels(test, "int")
	_, err = Experiment(t.Context(), folder, tiny(), 1, data, test, model.Options{})
	if err == nil || !strings.Contains(err.Error(), "other settings or data") {
		t.Errorf("with other gold, got %v", err)
	}
}

func TestALongerSearchGoesOnFromAShorterOne(t *testing.T) {
	data, _ := fixture.Sample(t, corpus.Detection)
	folder := t.TempDir()
	opts := model.Options{Seed: 4}
	must(Search(t.Context(), folder, tiny(), 2, data, opts))
	trials := must(Search(t.Context(), folder, tiny(), 4, data, opts))
	if !reflect.DeepEqual(trials, must(Search(t.Context(), t.TempDir(), tiny(), 4, data, opts))) {
		t.Error("the resumed search differs")
	}
	for i, trial := range trials {
		if (trial.Number == 1) != (trial.Settings == tiny()) || trial.Settings.Check() != nil ||
			i > 0 && trial.DevF1 > trials[i-1].DevF1 {
			t.Errorf("place %d has %+v", i+1, trial)
		}
	}
	if again := must(trials[0].Settings.Fit(t.Context(), data, opts)); *again.Report.DevF1 != trials[0].DevF1 {
		t.Error("the best settings do not give their figure again")
	}
}
