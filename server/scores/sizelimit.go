package scores

import (
	"context"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/scoring"
	"github.com/ddiboard/ddiboard/scoring/runfile"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/state"
)

// RunLimit is the most bytes that a new run in a task may have, packed or unpacked. It reserves nothing.
func (k *Keeper) RunLimit(req *state.Request, t *contest.Task) (int64, error) {
	most := int64(runfile.LeastBytes)
	for _, split := range []string{corpus.Dev, corpus.Test} {
		gold := t.Gold(split)
		if gold == nil {
			continue
		}
		weigh := func(context.Context, int64) (int64, error) { return weighGold(req, t, gold) }
		limit, err := k.runLimits.Get(req.Ctx, gold.ID, weigh)
		if err != nil {
			return 0, err
		}
		most = max(most, limit)
	}
	return most, nil
}

func weighGold(req *state.Request, t *contest.Task, gold *contest.Gold) (int64, error) {
	if gold.RunLimit != 0 {
		return gold.RunLimit, nil
	}
	scale := scoring.NewScale(t.Spec)
	for stored, err := range req.DB.Documents(gold.ID) {
		if err != nil {
			return 0, err
		}
		scale.Add(&stored.Document)
	}
	return scale.MaxBytes(), nil
}
