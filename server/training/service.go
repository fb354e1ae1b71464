// Package training decides which baselines wait to be trained on which task, carries out one
// attempt at a training, and lets visitors try the trained models. Package jobs runs the queue.
package training

import (
	"time"

	"github.com/ddiboard/ddiboard/baselines/extract"
	"github.com/ddiboard/ddiboard/baselines/model"
	"github.com/ddiboard/ddiboard/server/auth"
	"github.com/ddiboard/ddiboard/server/cache"
	"github.com/ddiboard/ddiboard/server/runs"
	"github.com/ddiboard/ddiboard/server/scores"
	"github.com/ddiboard/ddiboard/server/state"
)

// A Service has the baselines of one database.
type Service struct {
	state  *state.Shared
	scores *scores.Keeper
	runs   *runs.Service
	// registry lists the baselines, cheapest first.
	registry []model.Baseline

	// The rest is for Try.
	byReader  *auth.Throttle
	pipelines *cache.Sized[pipelineKey, *extract.Pipeline]
	// trying keeps all visitors' texts together to one core.
	trying chan struct{}
}

// New returns the service for these baselines, which are listed cheapest first.
func New(shared *state.Shared, keeper *scores.Keeper, runService *runs.Service, registry []model.Baseline) *Service {
	return &Service{
		state: shared, scores: keeper, runs: runService, registry: registry,
		byReader:  auth.NewThrottle(30, 2*time.Second),
		pipelines: cache.NewSized[pipelineKey, *extract.Pipeline](shared.Memory),
		trying:    make(chan struct{}, 1),
	}
}
