// Package leaderboard ranks a phase's runs, tests the leaders for ties, and exports
// the results: as CSV, as a paper kit and as an archive. It changes no run.
package leaderboard

import (
	"sync"

	"github.com/ddiboard/ddiboard/server/cache"
	"github.com/ddiboard/ddiboard/server/runs"
	"github.com/ddiboard/ddiboard/server/scores"
	"github.com/ddiboard/ddiboard/server/state"
)

// A Service serves the boards of one database.
type Service struct {
	state  *state.Shared
	scores *scores.Keeper
	runs   *runs.Service

	boards  *cache.Cache[boardView, *recentBoards]
	ties    *tieFinder
	figures *scores.RunCache[figures]
	// exporting lets one whole board be exported at a time, which bounds their memory.
	exporting sync.Mutex
}

// New returns the service. Close it before the store.
func New(shared *state.Shared, keeper *scores.Keeper, runService *runs.Service) *Service {
	return &Service{
		state:   shared,
		scores:  keeper,
		runs:    runService,
		boards:  cache.New[boardView, *recentBoards](64),
		ties:    newTieFinder(),
		figures: scores.NewRunCache[figures](100_000),
	}
}

// Close waits for the tests of ties that are running in the background.
func (s *Service) Close() { s.ties.working.Wait() }
