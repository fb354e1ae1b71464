// Package scores turns run files into scores, and keeps in memory what that takes and
// gives: each gold's answer key, each run's counts, and an index of the runs under a gold.
//
// It is for the services alone. It hands out gold and hidden scores, and leaves
// it to its callers to ask the policy first.
package scores

import (
	"github.com/ddiboard/ddiboard/scoring"
	"github.com/ddiboard/ddiboard/server/memo"
	"github.com/ddiboard/ddiboard/server/state"
)

// A Keeper scores the runs of one database.
type Keeper struct {
	state *state.Shared

	keys    *memo.Memo[int64, *AnswerKey]
	indexes *memo.Memo[int64, *runIndex]
	tables  *memo.Memo[tableKey, *scoring.Table]
	// reading bounds how many files are being read at once, and so their memory.
	reading turns
	// visitorsReading and membersChecking each keep a crowd to half of those turns.
	visitorsReading, membersChecking turns
}

// New returns a Keeper with empty caches.
func New(shared *state.Shared) *Keeper {
	return &Keeper{
		state:   shared,
		keys:    memo.New[int64, *AnswerKey](24),
		indexes: memo.New[int64, *runIndex](32),
		tables:  memo.New[tableKey, *scoring.Table](100),

		reading:         make(turns, readers()),
		visitorsReading: make(turns, readers()/2),
		membersChecking: make(turns, readers()/2),
	}
}
