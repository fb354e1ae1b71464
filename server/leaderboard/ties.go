package leaderboard

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/ddiboard/ddiboard/scoring"
	"github.com/ddiboard/ddiboard/server/cache"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/scores"
	"github.com/ddiboard/ddiboard/server/state"
)

const (
	// testedRuns is how many leading runs are tested against the best.
	testedRuns = 50
	// tiePatience is how long a board waits for its test of ties. It runs out only
	// where runs have no stored counts yet and their files are slow to read, which must not hold up every viewer.
	tiePatience = 2 * time.Second
	maxTieTests = 256
	// maxBootstraps take 4 MB.
	maxBootstraps = 10 * testedRuns
)

// A tieFinder finds the runs that cannot be told from a board's leader. A change that leaves the
// leading runs alone costs it nothing, and a new run among them is the only one resampled.
type tieFinder struct {
	working sync.WaitGroup
	// tests are by their tieKey, so none can be stale.
	tests      *cache.Cache[string, *tieTest]
	bootstraps *cache.Cache[bootstrapKey, scoring.Bootstrap]
}

func newTieFinder() *tieFinder {
	return &tieFinder{
		tests:      cache.New[string, *tieTest](maxTieTests),
		bootstraps: cache.New[bootstrapKey, scoring.Bootstrap](maxBootstraps),
	}
}

type bootstrapKey struct {
	runID, goldID int64
	portion       contest.Portion
}

// A tieTest has its tied and err once done is closed.
type tieTest struct {
	began time.Time
	done  chan struct{}
	// tied says of each leading run whether it cannot be told from the best of them.
	tied map[int64]bool
	err  error
}

// tieKey names all that the test of these leading runs depends on.
func tieKey(index scores.Index, portion contest.Portion, leading []int64) string {
	var lastChange int64
	for _, id := range leading {
		lastChange = max(lastChange, index.SerialOf(id))
	}
	return fmt.Sprintln(index.Gold.ID, portion, leading, lastChange)
}

// tieTest returns the test of a board's leading runs, and starts it if need be.
func (s *Service) tieTest(req *state.Request, t *contest.Task, b *Board) *tieTest {
	key, gold, portion, leading := b.ranked.tieKey, b.index.Gold, b.Portion, b.ranked.leading
	if test, found := s.ties.tests.GetIfPresent(key); found {
		return test
	}
	test, isNew := s.ties.tests.SetIfAbsent(key, &tieTest{began: time.Now(), done: make(chan struct{})})
	if !isNew {
		return test
	}
	// Other viewers wait for it too, so it outlives this request.
	later := *req
	later.Ctx = context.WithoutCancel(req.Ctx)
	later.DB = s.state.Store.Read(later.Ctx)
	s.ties.working.Go(func() {
		defer close(test.done)
		test.tied, test.err = s.findTies(&later, t, gold, portion, leading)
		if test.err != nil {
			s.ties.tests.Invalidate(key)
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

// markTies tells a board which runs are tied with its leader. Unless that is required, a slow test leaves it pending.
func (s *Service) markTies(req *state.Request, b *Board, t *contest.Task, required bool) error {
	if len(b.ranked.leading) < 2 {
		return nil
	}
	test := s.tieTest(req, t, b)
	if !required && !test.endsInTime() {
		b.TiesPending, b.CacheKey.tiesPending = true, true
		return nil
	}
	<-test.done
	b.tied = test.tied
	return test.err
}

// findTies leaves out the runs that keep an older score. If the leader does, none can be tested.
func (s *Service) findTies(
	req *state.Request, t *contest.Task, gold *contest.Gold, portion contest.Portion, leading []int64,
) (map[int64]bool, error) {
	var runs []scoring.Bootstrap
	var tested []int64
	for _, id := range leading {
		run, err := s.bootstrap(req, t, gold, id, portion)
		if errors.Is(err, contest.ErrScoreKept) {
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

func (s *Service) bootstrap(
	req *state.Request, t *contest.Task, gold *contest.Gold, runID int64, portion contest.Portion,
) (scoring.Bootstrap, error) {
	load := func(context.Context, bootstrapKey) (scoring.Bootstrap, error) {
		key, release, err := s.scores.HoldKey(req, t, gold, 0)
		if err != nil {
			return scoring.Bootstrap{}, err
		}
		defer release()
		counts, err := s.scores.Counts(req, key, runID, portion)
		if err != nil {
			return scoring.Bootstrap{}, err
		}
		return counts.Bootstrap(scoring.RankingMeasure(t.Spec)), nil
	}
	key := bootstrapKey{runID, gold.ID, portion}
	return s.ties.bootstraps.Get(req.Ctx, key, load)
}
