package contest

import (
	"slices"
	"sync"

	"github.com/ddiboard/ddiboard/scoring"
	"github.com/ddiboard/ddiboard/server/store"
)

// A scoreCache keeps the scores of a gold's runs, each until its run changes. It has
// whole scores only for the runs that were shown of late, and figures, a tenth
// of their size, for every run that a board was sorted or cut over.
type scoreCache struct {
	wholeMu sync.Mutex
	whole   map[scoreKey]cached[scoring.Score]

	figuresMu sync.Mutex
	figures   map[scoreKey]cached[figures]
}

type scoreKey struct {
	runID   int64
	portion store.Portion
}

// A cached value is at least as new as this serial of its run.
type cached[T any] struct {
	value  *T
	serial int64
}

// maxWholeScores take about 10 MB.
const maxWholeScores = 4000

// figures are what a board may be arranged by.
type figures struct {
	// columns follow columnsOf for the whole score, and cuts follow cutsOf.
	columns []float64
	cuts    []cutCounts
}

type cutCounts struct{ tp, fp, fn int32 }

func (c cutCounts) measures() scoring.Measures {
	return scoring.NewMeasures(int(c.tp), int(c.fp), int(c.fn))
}

// scoresOf returns the scores of these runs, without the reader's notices, which are their teams' own.
func (index indexState) scoresOf(db store.Reader, portion store.Portion, runIDs []int64) ([]*scoring.Score, error) {
	c := &index.scores
	c.wholeMu.Lock()
	defer c.wholeMu.Unlock()
	if c.whole == nil || len(c.whole) > maxWholeScores {
		c.whole = map[scoreKey]cached[scoring.Score]{}
	}
	scores, err := lookUp(db, index, portion, runIDs, c.whole, func(stored storedScore) *scoring.Score {
		score := stored.Score
		score.Notices = stored.keptNotices()
		return &score
	})
	if index.shareHidden && portion != store.Whole {
		for i, score := range scores {
			scores[i] = withoutSources(*score)
		}
	}
	return scores, err
}

func (index indexState) figuresOf(db store.Reader, t *task, portion store.Portion, runIDs []int64) ([]*figures, error) {
	c := &index.scores
	c.figuresMu.Lock()
	defer c.figuresMu.Unlock()
	if c.figures == nil {
		c.figures = map[scoreKey]cached[figures]{}
	}
	columns, cuts := columnsOf(t.Kind, ""), cutsOf(t, index.gold)
	return lookUp(db, index, portion, runIDs, c.figures, func(stored storedScore) *figures {
		score := &stored.Score
		f := &figures{make([]float64, len(columns)), make([]cutCounts, len(cuts))}
		for i, column := range columns {
			f.columns[i] = column.Of(score)
		}
		for i, cut := range cuts {
			m, _ := score.Cut(cut)
			f.cuts[i] = cutCounts{int32(m.TP), int32(m.FP), int32(m.FN)}
		}
		return f
	})
}

// lookUp returns what is cached of each run, after it has loaded those that are missing or have changed.
func lookUp[T any](
	db store.Reader, index indexState, portion store.Portion, runIDs []int64,
	cache map[scoreKey]cached[T], convert func(storedScore) *T,
) ([]*T, error) {
	missing := slices.DeleteFunc(slices.Clone(runIDs), func(id int64) bool {
		entry, found := cache[scoreKey{id, portion}]
		return found && entry.serial >= index.serialOf(id)
	})
	slices.Sort(missing)
	// In batches, so that the JSON of them all is never in memory at once.
	for batch := range slices.Chunk(missing, 500) {
		rows, err := db.Scores(index.gold.ID, portion, batch)
		if err != nil {
			return nil, err
		}
		for _, row := range rows {
			score, err := decodeStored(row)
			if err != nil {
				return nil, err
			}
			cache[scoreKey{row.RunID, portion}] = cached[T]{convert(score), index.serialOf(row.RunID)}
		}
	}
	found := make([]*T, len(runIDs))
	for i, id := range runIDs {
		if found[i] = cache[scoreKey{id, portion}].value; found[i] == nil {
			return nil, Errorf(Conflict, "The scores changed a moment ago. Try again.")
		}
	}
	return found, nil
}
