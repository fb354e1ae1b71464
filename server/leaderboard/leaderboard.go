// Package leaderboard ranks a phase's runs, tests the leaders for ties, and exports
// the results: as CSV, as a paper kit and as an archive. It changes no run.
package leaderboard

import (
	"sync"

	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/memo"
	"github.com/ddiboard/ddiboard/server/runs"
	"github.com/ddiboard/ddiboard/server/scores"
	"github.com/ddiboard/ddiboard/server/state"
)

// A Service serves the boards of one database.
type Service struct {
	state  *state.Shared
	scores *scores.Keeper
	runs   *runs.Service

	// caches are by the id of a gold.
	caches  *memo.Memo[int64, *goldCache]
	ties    tieFinder
	figures *scores.RunCache[figures]
	// exporting lets one whole board be exported at a time, which bounds their memory.
	exporting sync.Mutex
}

// A goldCache has what is kept of the boards under one gold.
type goldCache struct {
	boards *memo.Memo[rankingKey, *rankedBoard]
}

// New returns the service. Close it before the store.
func New(shared *state.Shared, keeper *scores.Keeper, runs *runs.Service) *Service {
	return &Service{state: shared, scores: keeper, runs: runs, figures: scores.NewRunCache[figures](100_000), caches: memo.New[int64, *goldCache](32)}
}

// Close waits for the tests of ties that are running in the background.
func (s *Service) Close() { s.ties.working.Wait() }

func (s *Service) cacheOf(gold *contest.Gold) *goldCache {
	cache, _ := s.caches.Get(gold.ID, func() (*goldCache, error) { // cannot fail
		return &goldCache{boards: memo.New[rankingKey, *rankedBoard](8)}, nil
	})
	return cache
}
