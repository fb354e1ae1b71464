// Package scores turns run files into scores and counts, and reads those back. It keeps
// in memory each gold's answer key, and an index of the runs under that gold.
//
// It is for the services alone. It hands out gold and hidden scores, and leaves
// it to its callers to ask the policy first.
package scores

import (
	"github.com/ddiboard/ddiboard/scoring"
	"github.com/ddiboard/ddiboard/server/cache"
	"github.com/ddiboard/ddiboard/server/state"
)

// A Keeper scores the runs of one database.
type Keeper struct {
	state *state.Shared

	// keys, keySizes, runLimits and indexes are by the id of a gold.
	keys                *cache.Sized[int64, *AnswerKey]
	keySizes, runLimits *cache.Cache[int64, int64]
	// loadingLarge lets one large key be loaded at a time, since a load makes much garbage.
	loadingLarge turns

	indexes  *cache.Cache[int64, *runIndex]
	analyses analyses
	scores   *RunCache[scoring.Score]

	reading readingMemory
	// Large files and splits have turns of their own, so that they keep no small one waiting.
	small, large readingTurns
}

// maxGolds is more than a server has in use.
const maxGolds = 10_000

// maxScores take about 20 MB.
const maxScores = 8000

// New returns a Keeper with empty caches.
func New(shared *state.Shared) *Keeper {
	return &Keeper{
		state: shared,

		keys:         cache.NewSized[int64, *AnswerKey](shared.Memory),
		keySizes:     cache.New[int64, int64](maxGolds),
		runLimits:    cache.New[int64, int64](maxGolds),
		loadingLarge: make(turns, 1),

		indexes:  cache.New[int64, *runIndex](maxGolds),
		analyses: newAnalyses(shared.Memory),
		scores:   NewRunCache[scoring.Score](maxScores),

		reading: newReadingMemory(),
		small:   newReadingTurns(),
		large:   newReadingTurns(),
	}
}
