package scores

import (
	"slices"
	"sync"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/scoring"
	"github.com/ddiboard/ddiboard/server/cache"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/state"
)

// An AnswerKey is a gold made ready for reading and scoring runs.
type AnswerKey struct {
	Split *corpus.Split
	Blind *corpus.Blind
	// Shared says of each document whether it is in the public share.
	Shared []bool

	goldID int64
	reader *scoring.Reader
	scorer *scoring.Scorer
	// examples gives the digests of the example runs' predictions.
	examples func() []string
	// name is the one that it has in memory.
	name     cache.Name
	isLarge  bool
	isSample bool
}

func (k *Keeper) loadKey(req *state.Request, t *contest.Task, gold *contest.Gold) (*AnswerKey, error) {
	split, err := loadSplit(req, gold)
	if err != nil {
		return nil, err
	}
	key := &AnswerKey{Split: split, Blind: split.Blind(t.Spec), goldID: gold.ID, name: k.keys.Name(gold.ID)}
	key.reader = scoring.NewReader(t.Spec, key.Blind,
		scoring.WithRemoved(gold.Removed), scoring.WithLocator(k.locator(t.Slug)))
	key.scorer = scoring.NewScorer(t.Spec, split)
	key.isSample = t.Origin.Builtin == "sample"
	key.examples = sync.OnceValue(key.exampleDigests)
	k.runLimits.SetIfAbsent(gold.ID, key.reader.MaxBytes())
	for _, document := range split.Documents {
		_, shared := slices.BinarySearch(t.Share, document.ID)
		key.Shared = append(key.Shared, shared && gold.Split == corpus.Test)
	}
	return key, nil
}

// InPortion returns the test of whether a document, given by its index in the split, is in a portion.
func (key *AnswerKey) InPortion(portion contest.Portion) func(document int) bool {
	return func(document int) bool {
		return portion == contest.Whole || key.Shared[document] == (portion == contest.Share)
	}
}

// portions lists the scores that a run needs. A baseline's run has no phase, and may show in any.
// A phase with no feedback may come to rank on the rest at any time before it is published.
func (key *AnswerKey) portions(p *contest.Phase) []contest.Portion {
	switch {
	case p != nil && p.Feedback == contest.FeedbackNone && p.Split == corpus.Test:
		return []contest.Portion{contest.Whole, contest.Rest}
	case slices.Contains(key.Shared, true) && (p == nil || p.Feedback == contest.FeedbackPublicShare):
		return []contest.Portion{contest.Whole, contest.Share, contest.Rest}
	}
	return []contest.Portion{contest.Whole}
}

// score returns a run's scores on these portions, each with the account of how its file was read.
func (key *AnswerKey) score(counts *scoring.Counts, read account, portions []contest.Portion) byPortion {
	scores := byPortion{}
	for _, portion := range portions {
		score := counts.Select(key.InPortion(portion)).Score()
		scores[portion] = read.with(score)
	}
	return scores
}

// Name is for caching what points into the key: see cache.Sized.GetPart.
func (key *AnswerKey) Name() cache.Name { return key.name }
