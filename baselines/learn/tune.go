package learn

import (
	"slices"

	"github.com/ddiboard/ddiboard/baselines/concept"
	"github.com/ddiboard/ddiboard/baselines/model"
	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/scoring"
)

// tune chooses how to decide from the held-out scores of a split, which has the
// first documents of the examples. It also returns the ranking measure there.
func (s *Examples) tune(split *corpus.Split, heldOut [][]float64) (d decision, f1 float64) {
	scores := heldOut[:s.before(len(split.Documents))]
	targets := make([]int, len(scores))
	for i := range targets {
		targets[i] = s.All[i].Class
	}
	d.calibration = calibrate(scores, targets)
	if model.LikeDDI(s.task) && s.task.RankBy == "" {
		// Each pair counts alone here, so every threshold can be tried in one pass.
		d.threshold, f1 = chooseThreshold(scores, targets)
		return d, f1
	}
	if s.task.Novelty {
		d.novelty = concept.LearnNovelty(split)
	}
	scorer := scoring.NewScorer(s.task, split)
	measure := func(threshold float64) float64 {
		d.threshold = threshold
		return scorer.Count(s.answers(scores, d)[:len(split.Documents)]).Ranking().F1
	}
	f1 = measure(searchThreshold(scores, countInteractions(targets), measure))
	return d, f1
}

// searchThreshold tries evenly spaced thresholds, from one that finds a tenth as many pairs as
// are related to one that finds three times as many. It takes the middle of the best stretch.
func searchThreshold(scores [][]float64, related int, measure func(threshold float64) float64) float64 {
	const steps, window = 32, 3
	var ranked []float64
	for _, s := range scores {
		if s != nil {
			ranked = append(ranked, s[0])
		}
	}
	if related < fewestInteractions || len(ranked) < related {
		return 0
	}
	slices.Sort(ranked)
	lowest, highest := ranked[max(len(ranked)-3*related, 0)], ranked[len(ranked)-related/10]
	at := func(step int) float64 { return lowest + (highest-lowest)*float64(step-1)/steps }
	figures := make([]float64, steps+window)
	for step := range figures {
		figures[step] = measure(at(step))
	}
	sums := make([]float64, steps+1)
	for first := range sums {
		for _, figure := range figures[first : first+window] {
			sums[first] += figure
		}
	}
	first := model.Best(sums)
	last := first
	for last < steps && sums[last+1] == sums[first] {
		last++
	}
	return at((first+last)/2 + window/2)
}
