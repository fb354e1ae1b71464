package contest

import (
	"context"
	"fmt"
	"log/slog"
	"sync"
	"time"

	"github.com/ddiboard/ddiboard/scoring"
	"github.com/ddiboard/ddiboard/server/store"
)

// markedRuns is how many leading runs are tested against the best.
const markedRuns = 50

// A marker works out, off the request path, which runs cannot be told from the leader.
type marker struct {
	working sync.WaitGroup

	mu    sync.Mutex
	tied  map[string]map[int64]bool
	busy  bool
	rests time.Time
}

// tiedWithLeader returns the marks of these leading runs, or nil if they are not
// yet known. One board is worked on at a time, and never for more than a fifth of a core.
func (s *scene) tiedWithLeader(t *task, gold *store.Gold, portion store.Portion, leading []int64) map[int64]bool {
	if len(leading) < 2 {
		return nil
	}
	m, key := &s.marks, fmt.Sprint(gold.ID, portion, leading)
	m.mu.Lock()
	defer m.mu.Unlock()
	if tied := m.tied[key]; tied != nil || m.busy || time.Now().Before(m.rests) {
		return tied
	}
	m.busy = true
	later := *s
	later.ctx = context.WithoutCancel(s.ctx)
	later.db = s.store.Read(later.ctx)
	m.working.Go(func() {
		start := time.Now()
		tables, err := later.tablesOf(t, gold, portion, leading)
		tied := map[int64]bool{}
		if err == nil {
			for i, is := range scoring.TiedWithBest(tables) {
				tied[leading[i]] = is
			}
		}
		m.mu.Lock()
		defer m.mu.Unlock()
		m.busy, m.rests = false, time.Now().Add(4*time.Since(start))
		if err != nil {
			slog.Error("testing a board's leading runs", "task", t.Slug, "error", err)
			return
		}
		if m.tied == nil || len(m.tied) > 100 {
			m.tied = map[string]map[int64]bool{}
		}
		m.tied[key] = tied
	})
	return nil
}

func (s *scene) tablesOf(t *task, gold *store.Gold, portion store.Portion, runIDs []int64) ([]*scoring.Table, error) {
	tables := make([]*scoring.Table, len(runIDs))
	for i, id := range runIDs {
		var err error
		if tables[i], err = s.table(t, gold, id, portion); err != nil {
			return nil, err
		}
	}
	return tables, nil
}
