package tasks

import (
	"encoding/json"
	"hash/fnv"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/server/auth"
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
	spec  corpus.Task
	golds []store.PackedGold
	share []string
}

// publicShare is the part of the test documents whose scores a public-share phase shows.
const publicShare = 0.3

func packCorpus(spec corpus.Task, c *corpus.Corpus) (*packedCorpus, error) {
	packed := &packedCorpus{spec: spec}
	for _, split := range []*corpus.Split{c.Train, c.Dev, c.Test} {
		gold, err := packSplit(split)
		if err != nil {
			return nil, err
		}
		packed.golds = append(packed.golds, gold)
	}
	// The generator is seeded by the system, so nobody can work the share out.
	documents := c.Test.Documents
	for _, d := range rand.Perm(len(documents))[:int(math.Round(publicShare*float64(len(documents))))] {
		packed.share = append(packed.share, documents[d].ID)
	}
	slices.Sort(packed.share)
	return packed, nil
}

func packSplit(split *corpus.Split) (store.PackedGold, error) {
	data, err := json.Marshal(split.BySentence())
	gold := contest.Gold{Split: split.Name, Digest: auth.Digest(data), Stats: split.Stats()}
	for _, document := range split.Documents {
		// Without spaces, since formats differ in where sentences end.
		text := fnv.New64a()
		_, _ = text.Write([]byte(strings.Join(strings.Fields(document.Text), "")))
		gold.Texts = append(gold.Texts, text.Sum64())
	}
	slices.Sort(gold.Texts)
	return store.PackedGold{Gold: gold, Data: store.Pack(data)}, err
}

// holdsCorpus reports whether the task has, or once had, exactly these splits.
func holdsCorpus(t *contest.Task, packed *packedCorpus) bool {
	return t.Kind == packed.spec.Kind && !slices.ContainsFunc(packed.golds, func(wanted store.PackedGold) bool {
		return find(t.Golds, func(g *contest.Gold) bool { return g.Digest == wanted.Digest }) == nil
	})
}

// installCorpus gives a stored task that has no golds its first.
func installCorpus(req *state.Request, tx *store.Tx, t *contest.TaskRecord, packed *packedCorpus) error {
	t.Spec, t.Share, t.GoldReleased = packed.spec, packed.share, false
	t.Spec.Name = t.Slug
	for _, gold := range packed.golds {
		gold.TaskID, gold.Version, gold.State, gold.CreatedAt = t.ID, 1, contest.GoldCurrent, req.Now
		if err := tx.AddGold(&gold); err != nil {
			return err
		}
	}
	return tx.SaveTask(t)
}
