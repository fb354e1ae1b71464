// Package jobs runs the background work of a contest, from River's queue in the
// database. Any number of processes may run it at once.
package jobs

import (
	"context"
	"errors"
	"log/slog"
	"os"
	"time"

	"github.com/riverqueue/river"

	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/store"
)

// Run works on jobs until ctx ends, and then waits for those under way to stop.
func Run(ctx context.Context, db *store.Store, c *contest.Contest) error {
	workers := river.NewWorkers()
	river.AddWorker(workers, river.WorkFunc(func(ctx context.Context, job *river.Job[store.RescoreJob]) error {
		return c.Rescore(ctx, job.Args.GoldID)
	}))
	client, err := river.NewClient(db.JobDriver(), &river.Config{
		Workers:    workers,
		Queues:     map[string]river.QueueConfig{river.QueueDefault: {MaxWorkers: 1}},
		JobTimeout: 30 * time.Minute,
		Logger:     slog.New(slog.NewTextHandler(os.Stderr, &slog.HandlerOptions{Level: slog.LevelWarn})),
	})
	if err != nil {
		return err
	}
	if err := client.Start(ctx); err != nil && !errors.Is(err, context.Canceled) {
		return err
	}
	<-client.Stopped()
	return nil
}
