package scores

import (
	"context"

	"github.com/ddiboard/ddiboard/internal/memory"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/state"
)

// HoldKey waits for the memory of a gold's key and of this many bytes of work, and returns the key.
// It is the call's one reservation: see state.Shared.Reserve. Nothing that points into the key may be
// used after release. A nil gold is refused: the corpus is missing.
func (k *Keeper) HoldKey(
	req *state.Request, t *contest.Task, gold *contest.Gold, work int64,
) (key *AnswerKey, release func(), err error) {
	keys, release, err := k.HoldKeys(req, t, []*contest.Gold{gold}, work)
	if err != nil {
		return nil, nil, err
	}
	return keys[0], release, nil
}

// HoldKeys is HoldKey for a call that needs several keys at once.
func (k *Keeper) HoldKeys(
	req *state.Request, t *contest.Task, golds []*contest.Gold, work int64,
) (keys []*AnswerKey, release func(), err error) {
	wants := make([]memory.Want, len(golds))
	for i, gold := range golds {
		if gold == nil {
			return nil, nil, contest.Errorf(contest.Unavailable, "%s", contest.MissingCorpus(t))
		}
		size, err := k.keySize(req, gold)
		if err != nil {
			return nil, nil, err
		}
		if err := requireFit(t, gold, size, memory.Limit()); err != nil {
			return nil, nil, err
		}
		wants[i] = memory.Want{Key: k.keys.Name(gold.ID), Size: size + loadingCost(gold)}
	}
	release, err = k.state.Reserve(req.Ctx, work, wants...)
	if err != nil {
		return nil, nil, err
	}
	keys = make([]*AnswerKey, len(golds))
	for i, gold := range golds {
		load := func() (*AnswerKey, int64, error) { return k.loadInTurn(req, t, gold) }
		keys[i], err = k.keys.Get(req.Ctx, gold.ID, load)
		if err != nil {
			release()
			return nil, nil, err
		}
	}
	return keys, release, nil
}

// RequireFit refuses a gold that this process could not score a run against, even with nothing else to do.
func (k *Keeper) RequireFit(req *state.Request, t *contest.Task, gold *contest.Gold) error {
	size, err := k.keySize(req, gold)
	if err != nil {
		return err
	}
	return requireFit(t, gold, size, memory.Limit())
}

// requireFit leaves a fifth of the limit to the rest of the program. Trying would end the process.
func requireFit(t *contest.Task, gold *contest.Gold, keySize, limit int64) error {
	needed := (keySize + loadingCost(gold) + RunCost(t, gold)) / 4 * 5
	if needed <= limit {
		return nil
	}
	const problem = "Scoring the %s split of %s needs a server with more than %d MiB of memory. " +
		"It takes no runs until the server has more."
	// The figure is the server's, since what is needed follows from the gold.
	return contest.Errorf(contest.Unavailable, problem, gold.Split, t.Slug, limit/memory.MiB)
}

func (k *Keeper) loadInTurn(req *state.Request, t *contest.Task, gold *contest.Gold) (*AnswerKey, int64, error) {
	size, err := k.keySize(req, gold)
	if err != nil {
		return nil, 0, err
	}
	if size > memory.Small {
		done, err := k.loadingLarge.take(req.Ctx)
		if err != nil {
			return nil, 0, err
		}
		defer done()
	}
	key, err := k.loadKey(req, t, gold)
	if err != nil {
		return nil, 0, err
	}
	key.isLarge = size > memory.Small
	return key, size, nil
}

// keySize is about how many bytes a gold's key takes: its JSON, and what structs and indexes add to that.
func (k *Keeper) keySize(req *state.Request, gold *contest.Gold) (int64, error) {
	return k.keySizes.Get(req.Ctx, gold.ID, func(context.Context, int64) (int64, error) {
		stored, err := req.DB.GoldSize(gold.ID)
		n := gold.Stats
		added := 600*n.Documents + 100*n.Sentences + 100*n.Mentions + 60*n.Pairs + 80*n.Interactions
		return stored + int64(added), err
	})
}

// loadingCost is what making a key takes beside the key: the lines of the gold's digest.
func loadingCost(gold *contest.Gold) int64 {
	return 90 * int64(gold.Stats.Pairs+gold.Stats.Mentions)
}

// RunCost is about how many bytes one run's answers and their table take, if the run says yes to every
// pair, or finds twice the gold's mentions. What reading its file takes is not the caller's to reserve.
func RunCost(t *contest.Task, gold *contest.Gold) int64 {
	if gold == nil {
		return 0
	}
	n := gold.Stats
	bytes := 600*n.Documents + 150*max(n.Pairs, 2*n.Interactions)
	if !t.Spec.GivesMentions() {
		bytes += 2 * 300 * n.Mentions
	}
	return int64(bytes)
}
