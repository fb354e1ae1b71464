// Package tasks has what a task is and gives out: its definition and corpus, its downloads, the versions
// of its gold, who may take part, and an organizer's grants, announcements and publication of a phase.
// What it returns has lost all that its viewer may not see. It reads and scores no run itself.
package tasks

import (
	"sync"

	"github.com/ddiboard/ddiboard/corpus/builtin"
	"github.com/ddiboard/ddiboard/scoring"
	"github.com/ddiboard/ddiboard/server/cache"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/filecache"
	"github.com/ddiboard/ddiboard/server/leaderboard"
	"github.com/ddiboard/ddiboard/server/runs"
	"github.com/ddiboard/ddiboard/server/scores"
	"github.com/ddiboard/ddiboard/server/state"
)

// A Service has the tasks of one database.
type Service struct {
	state       *state.Shared
	scores      *scores.Keeper
	runs        *runs.Service
	leaderboard *leaderboard.Service
	archives    builtin.Archives

	// uploads has a *heldUpload by the id of its organizer.
	uploads   sync.Map
	downloads *filecache.Cache
	examples  *cache.Cache[examplesKey, []contest.Example]
	// diffs are kept by the ids of two golds, and giveaways by that of a test gold which does not list its own.
	diffs     *cache.Sized[[2]int64, scoring.GoldDiff]
	giveaways *cache.Sized[int64, []string]
}

// New returns the service. The archives say where the built-in corpora are.
func New(
	shared *state.Shared, keeper *scores.Keeper, runService *runs.Service, boards *leaderboard.Service,
	archives builtin.Archives,
) *Service {
	return &Service{
		state: shared, scores: keeper, runs: runService, leaderboard: boards, archives: archives,
		downloads: filecache.New(maxKeptDownloads),
		examples:  cache.New[examplesKey, []contest.Example](1024),
		diffs:     cache.NewSized[[2]int64, scoring.GoldDiff](shared.Memory),
		giveaways: cache.NewSized[int64, []string](shared.Memory),
	}
}

// Close drops the downloads that are kept on disk.
func (s *Service) Close() { s.downloads.Clear() }
