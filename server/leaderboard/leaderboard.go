// Package leaderboard ranks a phase's runs, tests the leaders for ties, and exports
// the results: as CSV, as a paper kit and as an archive. It changes no run.
package leaderboard

import (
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

	// usualBoards have a row for each team, by rank. otherBoards may have one for each run, so fewer are kept.
	usualBoards, otherBoards *cache.Cache[boardView, *recentBoards]

	exports *cache.Cache[boardView, *export]
	ties    *tieFinder
	figures *scores.RunCache[figures]
}

// New returns the service. Close it before the store.
func New(shared *state.Shared, keeper *scores.Keeper, runService *runs.Service) *Service {
	return &Service{
		state:  shared,
		scores: keeper,
		runs:   runService,

		usualBoards: cache.New[boardView, *recentBoards](256),
		otherBoards: cache.New[boardView, *recentBoards](32),

		exports: cache.New[boardView, *export](maxExports),
		ties:    newTieFinder(),
		figures: scores.NewRunCache[figures](100_000),
	}
}

// Close waits for the tests of ties that are running in the background.
func (s *Service) Close() { s.ties.working.Wait() }
