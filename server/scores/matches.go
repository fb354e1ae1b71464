package scores

import (
	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/state"
)

// predictionsOf is what is stored of a run's answers, to find the runs that have the same.
func (key *AnswerKey) predictionsOf(answers corpus.Answers) string {
	digest := key.scorer.PredictionsDigest(key.Blind, answers)
	if digest == key.exampleDigest() {
		return contest.ExamplePredictions
	}
	return digest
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
