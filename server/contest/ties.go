package contest

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/ddiboard/ddiboard/scoring"
	"github.com/ddiboard/ddiboard/server/memo"
	"github.com/ddiboard/ddiboard/server/store"
)

const (
	// markedRuns is how many leading runs are tested against the best.
	markedRuns = 50
	// tiePatience is how long a board waits for its marks. It runs out only
	// where files are very slow to read, which must not hold up every viewer.
	tiePatience = 2 * time.Second
	maxTieTests = 100
	// maxBootstraps take 4 MB.
	maxBootstraps = 10 * markedRuns
)

// A marker finds the runs that cannot be told from a board's leader. A change that leaves the
// leading runs alone costs it nothing, and a new run among them is the only one read and resampled.
type marker struct {
	working sync.WaitGroup

	mu sync.Mutex
	// tests are by the gold, the portion, the leading runs and their last change, so none can be stale.
	tests      map[string]*tieTest
	bootstraps *memo.Memo[bootstrapKey, scoring.Bootstrap]
}

type bootstrapKey struct {
	runID, goldID int64
	portion       store.Portion
}

// A tieTest has its tied and err once done is closed.
type tieTest struct {
	began time.Time
	done  chan struct{}
	// tied says of each leading run whether it cannot be told from the best of them.
	tied map[int64]bool
	err  error
}

// tieTest returns the test of these leading runs, and starts it if need be.
func (s *scene) tieTest(t *task, index indexState, portion store.Portion, leading []int64) *tieTest {
	gold, lastChange := index.gold, int64(0)
	for _, id := range leading {
		lastChange = max(lastChange, index.serialOf(id))
	}
	m, key := &s.marks, fmt.Sprintln(gold.ID, portion, leading, lastChange)
	m.mu.Lock()
	defer m.mu.Unlock()
	if test := m.tests[key]; test != nil {
		return test
	}
	if m.bootstraps == nil {
		m.bootstraps = memo.New[bootstrapKey, scoring.Bootstrap](maxBootstraps)
	}
	if m.tests == nil || len(m.tests) >= maxTieTests {
		m.tests = map[string]*tieTest{}
	}
	test := &tieTest{began: time.Now(), done: make(chan struct{})}
	m.tests[key] = test
	// Other viewers wait for it too, so it outlives this request.
	later := *s
	later.ctx = context.WithoutCancel(s.ctx)
	later.db = s.store.Read(later.ctx)
	m.working.Go(func() {
		defer close(test.done)
		test.tied, test.err = later.findTies(t, gold, portion, leading)
		if test.err != nil {
			m.mu.Lock()
			defer m.mu.Unlock()
			delete(m.tests, key)
		}
	})
	return test
}

// endsInTime waits for the test, until tiePatience after it began.
func (test *tieTest) endsInTime() bool {
	select {
	case <-test.done:
		return true
	default:
	}
	select {
	case <-test.done:
		return true
	case <-time.After(tiePatience - time.Since(test.began)):
		return false
	}
}

// markTies gives a board its marks. Unless they are required, a slow test leaves them pending.
func (s *scene) markTies(b *Leaderboard, t *task, required bool) error {
	if len(b.standing.leading) < 2 {
		return nil
	}
	test := s.tieTest(t, b.index, b.Portion, b.standing.leading)
	if !required && !test.endsInTime() {
		b.TiesPending, b.Edition.tiesPending = true, true
		return nil
	}
	<-test.done
	b.tied = test.tied
	return test.err
}

// findTies leaves out the runs that keep an older score. If the leader does, none can be tested.
func (s *scene) findTies(t *task, gold *store.Gold, portion store.Portion, leading []int64) (map[int64]bool, error) {
	var runs []scoring.Bootstrap
	var tested []int64
	for _, id := range leading {
		run, err := s.bootstrap(t, gold, id, portion)
		if errors.Is(err, ErrScoreKept) {
			continue
		}
		if err != nil {
			return nil, err
		}
		runs, tested = append(runs, run), append(tested, id)
	}
	if len(tested) < 2 || tested[0] != leading[0] {
		return nil, nil
	}
	tied := map[int64]bool{}
	for i, is := range scoring.Ties(runs) {
		tied[tested[i]] = is
	}
	return tied, nil
}

func (s *scene) bootstrap(t *task, gold *store.Gold, runID int64, portion store.Portion) (scoring.Bootstrap, error) {
	return s.marks.bootstraps.Get(bootstrapKey{runID, gold.ID, portion}, func() (scoring.Bootstrap, error) {
		table, err := s.table(t, gold, runID, portion)
		if err != nil {
			return scoring.Bootstrap{}, err
		}
		return table.Bootstrap(), nil
	})
}
