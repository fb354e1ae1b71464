package scores

import (
	"slices"
	"sync"

	"github.com/ddiboard/ddiboard/scoring"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/store"
)

// A RunCache keeps something made from the stored score of each run under one gold, until the run changes.
type RunCache[T any] struct {
	// Limit, unless 0, is the size past which the cache starts again.
	Limit int

	mu      sync.Mutex
	entries map[scoreKey]cached[T]
}

type scoreKey struct {
	runID   int64
	portion contest.Portion
}

// A cached value is at least as new as this serial of its run.
type cached[T any] struct {
	value  *T
	serial int64
}

// maxWholeScores take about 10 MB.
const maxWholeScores = 4000

// Scores returns the scores of these runs, without the reader's notices, which are their teams' own.
func (index Index) Scores(db store.Reader, portion contest.Portion, runIDs []int64) ([]*scoring.Score, error) {
	scores, err := index.scores.Get(db, index, portion, runIDs, func(stored Stored) *scoring.Score {
		score := stored.Score
		score.Notices = stored.KeptNotices()
		return &score
	})
	if index.shareHidden && portion != contest.Whole {
		for i, score := range scores {
			scores[i] = WithoutSources(*score)
		}
	}
	return scores, err
}

// Get returns what is cached of each run, after it has loaded those that are missing or have changed.
func (c *RunCache[T]) Get(
	db store.Reader, index Index, portion contest.Portion, runIDs []int64, convert func(Stored) *T,
) ([]*T, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.entries == nil || c.Limit > 0 && len(c.entries) > c.Limit {
		c.entries = map[scoreKey]cached[T]{}
	}
	missing := slices.DeleteFunc(slices.Clone(runIDs), func(id int64) bool {
		entry, found := c.entries[scoreKey{id, portion}]
		return found && entry.serial >= index.SerialOf(id)
	})
	slices.Sort(missing)
	// In batches, so that the JSON of them all is never in memory at once.
	for batch := range slices.Chunk(missing, 500) {
		rows, err := db.Scores(index.Gold.ID, portion, batch)
		if err != nil {
			return nil, err
		}
		for _, row := range rows {
			score, err := Decode(row)
			if err != nil {
				return nil, err
			}
			c.entries[scoreKey{row.RunID, portion}] = cached[T]{convert(score), index.SerialOf(row.RunID)}
		}
	}
	found := make([]*T, len(runIDs))
	for i, id := range runIDs {
		if found[i] = c.entries[scoreKey{id, portion}].value; found[i] == nil {
			return nil, contest.Errorf(contest.Conflict, "The scores changed a moment ago. Try again.")
		}
	}
	return found, nil
}
