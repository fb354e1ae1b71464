package scores

import (
	"slices"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/builtin"
	"github.com/ddiboard/ddiboard/scoring"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/state"
)

// predictionsOf is what is stored of a run's answers, to find the runs that have the same.
func (key *AnswerKey) predictionsOf(answers corpus.Answers) string {
	digest := key.scorer.PredictionsDigest(key.Blind, answers)
	if slices.Contains(key.examples(), digest) {
		return contest.ExamplePredictions
	}
	return digest
}

// exampleDigests are those of the run that teams download and, on the sample's test split, of the one that
// `corpus export` writes.
func (key *AnswerKey) exampleDigests() []string {
	digests := []string{key.scorer.ExampleDigest(key.Blind)}
	if !key.isSample {
		return digests
	}
	// It is refused on the dev split, and in a task of another kind.
	if run, err := key.reader.ReadWith(builtin.SampleRun(), scoring.ReadOptions{}); err == nil {
		digests = append(digests, key.scorer.PredictionsDigest(key.Blind, run.Answers))
	}
	return digests
}

// Matches finds different teams' runs that have the same predictions. Only the task's organizers get any.
func (k *Keeper) Matches(req *state.Request, index Index) (contest.Matches, error) {
	t := req.TaskByID(index.Gold.TaskID)
	if !req.Organizes(t) {
		return contest.Matches{}, nil
	}
	wereExamples := map[int64]bool{}
	for _, gold := range t.ShownGolds() {
		if gold.Split != index.Gold.Split || gold.ID == index.Gold.ID {
			continue
		}
		ids, err := req.DB.ExampleRuns(gold.ID)
		if err != nil {
			return contest.Matches{}, err
		}
		for _, id := range ids {
			wereExamples[id] = true
		}
	}
	return req.FindMatches(index.Runs, wereExamples), nil
}
