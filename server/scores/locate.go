package scores

import (
	"context"
	"fmt"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/scoring"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/state"
)

// maxSearched is how many documents are loaded to find one id. Many tasks may have the same documents.
const maxSearched = 12

// locator tells a reader which split an id belongs to, among those that any of the task's teams could know of.
// It says nothing if it fails, since the file is refused either way.
func (k *Keeper) locator(slug string) func(id string) string {
	return func(id string) string {
		req, home, err := k.state.ReadTask(context.Background(), contest.Operator, slug)
		if err != nil {
			return ""
		}
		where, _ := locate(req.AsTeam(home.Campaign, 0), home, id)
		return where
	}
}

func locate(req *state.Request, home *contest.Task, id string) (string, error) {
	positions, err := req.DB.DocumentsWithID(id)
	if err != nil || len(positions) == 0 {
		return "", err
	}
	searched := 0
	// A stray id is most often from the task's own other splits.
	for _, t := range append([]*contest.Task{home}, req.Tasks...) {
		for _, split := range []string{corpus.Test, corpus.Dev, corpus.Train} {
			gold := t.Gold(split)
			if gold == nil || len(positions[gold.ID]) == 0 || !isSearched(req.Policy, home, t, split) {
				continue
			}
			chosen := positions[gold.ID][:min(len(positions[gold.ID]), maxSearched-searched)]
			searched += len(chosen)
			part, err := req.DB.DocumentsAt(gold.ID, chosen)
			if err != nil {
				return "", err
			}
			if scoring.Holds(part.Blind(t.Spec), id) {
				return fmt.Sprintf("the %s split of %s", split, t.Slug), nil
			}
			if searched == maxSearched {
				return "", nil
			}
		}
	}
	return "", nil
}

// isSearched reports whether to look in a split of t for an id from a run that was sent to home.
func isSearched(policy contest.Policy, home, t *contest.Task, split string) bool {
	if t != home && (split == corpus.Train || contest.SameGold(t.Gold(split), home.Gold(split))) {
		return false
	}
	return policy.SeesTask(t) && policy.SeesSplit(t, split)
}
