// Package runs takes teams' uploads, and shows, compares and rescores their runs.
// What it returns has lost all that its viewer may not see. It ranks no board.
package runs

import (
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/scores"
	"github.com/ddiboard/ddiboard/server/state"
)

// A Service has the runs of one database.
type Service struct {
	state  *state.Shared
	scores *scores.Keeper

	dailyStorage contest.DailyStorage
	arrivals     arrivals
}

// New returns the service.
func New(shared *state.Shared, keeper *scores.Keeper, dailyStorage contest.DailyStorage) *Service {
	return &Service{state: shared, scores: keeper, dailyStorage: dailyStorage}
}
