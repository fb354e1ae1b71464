// Package app puts the services together on one database, for a server, a worker or a command.
// It has no rules of its own: callers use the services directly.
package app

import (
	"context"
	"time"

	"github.com/ddiboard/ddiboard/baselines"
	"github.com/ddiboard/ddiboard/baselines/model"
	"github.com/ddiboard/ddiboard/corpus/builtin"
	"github.com/ddiboard/ddiboard/server/accounts"
	"github.com/ddiboard/ddiboard/server/campaigns"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/leaderboard"
	"github.com/ddiboard/ddiboard/server/mail"
	"github.com/ddiboard/ddiboard/server/runs"
	"github.com/ddiboard/ddiboard/server/scores"
	"github.com/ddiboard/ddiboard/server/signon"
	"github.com/ddiboard/ddiboard/server/state"
	"github.com/ddiboard/ddiboard/server/store"
	"github.com/ddiboard/ddiboard/server/tasks"
	"github.com/ddiboard/ddiboard/server/training"
)

// Options are the services' surroundings.
type Options struct {
	// Archives says where the built-in corpora are.
	Archives builtin.Archives
	// Now is the clock. Nil means the real one.
	Now func() time.Time
	// Registry lists the baselines, cheapest first. Nil means the built-in ones.
	Registry []model.Baseline
	// DailyStorage bounds the runs that a team and an address may store.
	DailyStorage contest.DailyStorage
	// Sender is nil in a process that has no mail server.
	Sender *mail.Sender
	// Provider is nil without single sign-on.
	Provider *signon.Provider
}

// Services are all that can be done with one database. They keep only queues and
// caches in memory, so any number of processes may share the database.
type Services struct {
	Accounts    *accounts.Service
	Campaigns   *campaigns.Service
	Tasks       *tasks.Service
	Runs        *runs.Service
	Leaderboard *leaderboard.Service
	Training    *training.Service
	Mail        *mail.Service

	// State is for the clock and the database's health.
	State *state.Shared
}

// New makes the services of a store.
func New(ctx context.Context, db *store.Store, options Options) (*Services, error) {
	if options.Now == nil {
		options.Now = time.Now
	}
	if options.Registry == nil {
		options.Registry = baselines.All()
	}
	shared, err := state.New(ctx, db, options.Now)
	if err != nil {
		return nil, err
	}
	keeper := scores.New(shared)
	s := &Services{State: shared, Mail: mail.New(shared, options.Sender)}
	s.Accounts = accounts.New(shared, s.Mail, options.Provider)
	s.Runs = runs.New(shared, keeper, options.DailyStorage)
	s.Campaigns = campaigns.New(shared)
	s.Leaderboard = leaderboard.New(shared, keeper, s.Runs)
	s.Tasks = tasks.New(shared, keeper, s.Runs, s.Leaderboard, options.Archives)
	s.Training = training.New(shared, keeper, s.Runs, options.Registry)
	return s, nil
}

// Close waits for the services' work in the background. Call it before the store's.
func (s *Services) Close() {
	s.Leaderboard.Close()
	s.Tasks.Close()
}
