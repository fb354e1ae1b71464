package tasks

import (
	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/state"
	"github.com/ddiboard/ddiboard/server/store"
)

// A Corpus is documents and what readers must know of them, ready to become a task's.
type Corpus struct {
	Task corpus.Task
	*corpus.Corpus
}

// A packedCorpus is a corpus in the form that is stored.
type packedCorpus struct {
	spec corpus.Task
	// golds are those of train, dev and test, in that order.
	golds []store.PackedGold
	share []string
}

func packCorpus(spec corpus.Task, c *corpus.Corpus) (*packedCorpus, error) {
	packed := &packedCorpus{spec: spec, share: contest.DrawShare(c.Test)}
	for _, split := range []*corpus.Split{c.Train, c.Dev, c.Test} {
		gold, err := store.PackGold(split)
		if err != nil {
			return nil, err
		}
		packed.golds = append(packed.golds, gold)
	}
	return packed, nil
}

func (p *packedCorpus) test() *contest.Gold { return &p.golds[len(p.golds)-1].Gold }

// installCorpus gives a stored task that has no golds its first.
func installCorpus(req *state.Request, tx *store.Tx, t *contest.TaskRecord, packed *packedCorpus) error {
	t.Spec = packed.spec
	t.Spec.Name = t.Slug
	t.Share = packed.share
	t.GoldReleased = false
	for _, gold := range packed.golds {
		gold.TaskID = t.ID
		gold.Version = 1
		gold.State = contest.GoldCurrent
		gold.CreatedAt = req.Now
		if err := tx.AddGold(&gold); err != nil {
			return err
		}
	}
	return tx.SaveTask(t)
}
