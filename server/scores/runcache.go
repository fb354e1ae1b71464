package scores

import (
	"cmp"
	"slices"

	"github.com/ddiboard/ddiboard/scoring"
	"github.com/ddiboard/ddiboard/server/cache"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/state"
)

// Scores returns the scores of these runs, without the reader's notices, which are their teams' own.
func (k *Keeper) Scores(
	req *state.Request, index Index, portion contest.Portion, runIDs []int64,
) ([]*scoring.Score, error) {
	scores, err := k.scores.Get(req, index, portion, runIDs, func(stored Stored) *scoring.Score {
		score := stored.Score
		score.Notices = stored.KeptNotices()
		return &score
	})
	if err != nil {
		return nil, err
	}
	if portion != contest.Whole && req.HidesShare(req.TaskByID(index.Gold.TaskID)) {
		for i, score := range scores {
			scores[i] = WithoutSources(*score)
		}
	}
	return scores, nil
}

// A RunCache keeps something made from each run's stored score, until the run changes.
type RunCache[T any] struct {
	values *cache.Cache[scoreKey, *T]
}

type scoreKey struct {
	goldID, runID int64
	// serial is that of the run's last change. What is cached is at least as new.
	serial  int64
	portion contest.Portion
}

// NewRunCache returns a cache of at most size values.
func NewRunCache[T any](size int) *RunCache[T] {
	return &RunCache[T]{values: cache.New[scoreKey, *T](size)}
}

// scoresAtOnce bounds how much JSON is in memory while scores are loaded.
const scoresAtOnce = 500

// Get returns the value of each run. Those that are not cached are made by convert.
func (c *RunCache[T]) Get(
	req *state.Request, index Index, portion contest.Portion, runIDs []int64, convert func(Stored) *T,
) ([]*T, error) {
	keyOf := func(runID int64) scoreKey { return scoreKey{index.Gold.ID, runID, index.SerialOf(runID), portion} }
	values := make([]*T, len(runIDs))
	var missing []int64
	for i, id := range runIDs {
		values[i], _ = c.values.GetIfPresent(keyOf(id))
		if values[i] == nil {
			missing = append(missing, id)
		}
	}
	loaded := make(map[int64]*T, len(missing))
	for batch := range slices.Chunk(missing, scoresAtOnce) {
		rows, err := req.DB.Scores(index.Gold.ID, portion, batch)
		if err != nil {
			return nil, err
		}
		for _, row := range rows {
			score, err := Decode(row)
			if err != nil {
				return nil, err
			}
			loaded[row.RunID], _ = c.values.SetIfAbsent(keyOf(row.RunID), convert(score))
		}
	}
	for i, id := range runIDs {
		values[i] = cmp.Or(values[i], loaded[id])
		if values[i] == nil {
			return nil, contest.Errorf(contest.Conflict, "The scores changed a moment ago. Try again.")
		}
	}
	return values, nil
}
