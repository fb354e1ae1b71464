package study

import (
	"bytes"
	"context"
	"fmt"
	"slices"

	"github.com/ddiboard/ddiboard/baselines/bilstm"
	"github.com/ddiboard/ddiboard/baselines/bilstm/network"
	"github.com/ddiboard/ddiboard/baselines/model"
	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/scoring"
)

// A Configuration is one of the twelve that the paper compares.
type Configuration struct {
	Attention network.Attention `json:"attention"`
	Inputs    bilstm.Inputs     `json:"inputs"`
}

// A Training is one configuration with one seed, scored.
type Training struct {
	Configuration
	Seed      uint64  `json:"seed"`
	BestEpoch int     `json:"best_epoch"`
	Threshold float64 `json:"threshold"`
	// Score is that of its run. Untuned is the ranking measure with no threshold.
	Score   scoring.Score    `json:"score"`
	Untuned scoring.Measures `json:"untuned"`
}

// plan lists the trainings, those of the paper's Table 3 first.
func plan(seeds int) (trainings []Training) {
	for _, inputs := range slices.Backward(bilstm.AllInputs()) {
		for _, attention := range slices.Backward(network.Attentions()) {
			for seed := range uint64(seeds) {
				trainings = append(trainings, Training{Configuration: Configuration{attention, inputs}, Seed: seed + 1})
			}
		}
	}
	return trainings
}

// Experiment trains every configuration with the seeds from 1 up, and scores it
// on a split that the networks see blind. Each run stays in the folder as NAME.txt.
func Experiment(
	ctx context.Context, path string, base bilstm.Baseline, seeds int, data model.Data, scored *corpus.Split,
	opts model.Options,
) (*Results, error) {
	if seeds < 1 || seeds > 100 {
		return nil, fmt.Errorf("--seeds is %d, and must be from 1 to 100", seeds)
	}
	want := newDesign("experiment", data.Task, base)
	f, err := openFolder(ctx, path, want, opts.Parses, data.Train, data.Dev, scored)
	if err != nil {
		return nil, err
	}
	planned := plan(seeds)
	var names []string
	for _, t := range planned {
		names = append(names, fmt.Sprintf("%s-%s-%d", t.Attention, t.Inputs, t.Seed))
	}
	scorer := scoring.NewScorer(data.Task, scored)
	blind := scored.Blind(data.Task)
	train := func(ctx context.Context, i int, opts model.Options) (Training, error) {
		t, b := planned[i], base
		b.Attention, b.Inputs, opts.Seed = t.Attention, t.Inputs, t.Seed
		result, err := b.Fit(ctx, data, opts)
		if err != nil {
			return t, err
		}
		probabilities, err := result.Model.Probabilities(ctx, blind, opts)
		if err != nil {
			return t, err
		}
		t.BestEpoch = result.BestEpoch
		t.Threshold = result.Model.Threshold()
		answers := bilstm.Decide(data.Task, blind.Documents(), probabilities, t.Threshold)
		t.Score = scorer.Count(answers).Score()
		t.Untuned = scorer.Count(bilstm.Decide(data.Task, blind.Documents(), probabilities, 1)).Ranking()
		var run bytes.Buffer
		if err := scoring.WriteRun(&run, data.Task, blind, answers); err != nil {
			return t, err
		}
		return t, f.file(names[i]+".txt").Save(ctx, run.Bytes())
	}
	trainings, err := trainEach(ctx, f, names, opts, train)
	if err != nil {
		return nil, err
	}
	return summarise(data.Task, scored.Name, seeds, trainings), nil
}
