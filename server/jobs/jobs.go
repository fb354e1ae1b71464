// Package jobs runs the background work of a contest, from River's queue in the
// database: rescoring, mail, and the training of baselines. Any number of processes
// may run it at once.
package jobs

import (
	"cmp"
	"context"
	"log/slog"
	"time"

	"github.com/riverqueue/river"
	"golang.org/x/sync/errgroup"

	"github.com/ddiboard/ddiboard/server/app"
	"github.com/ddiboard/ddiboard/server/store"
	"github.com/ddiboard/ddiboard/server/training"
)

// Config says what a process trains. The zero value trains nothing.
type Config struct {
	Baselines Scope
	// Encoder, if set, lets the process also train the baselines that need one, whatever its scope.
	Encoder *training.Encoder
	// Threads is how many cores a training may use. Zero means all.
	Threads int
	// Beat is how often a training reports, and the queue is looked over. Zero means 2 seconds.
	Beat time.Duration
}

func (c Config) trains() bool { return c.Baselines.trains() || c.Encoder != nil }

// takes says which trainings the process takes.
func (c Config) takes() store.Trainer {
	return store.Trainer{Quick: c.Baselines.trains(), Slow: c.Baselines == All, Encoder: c.Encoder != nil}
}

// Run works on jobs until ctx ends, and then waits for those under way to stop.
func Run(ctx context.Context, db *store.Store, services *app.Services, config Config) error {
	config.Beat = cmp.Or(config.Beat, 2*time.Second)
	t := trainer{config, db, services}
	work := func(ctx context.Context, queue string, workers *river.Workers) error {
		atOnce := 1
		if queue == store.MailQueue {
			atOnce = mailConnections
		}
		client, err := river.NewClient(db.JobDriver(), &river.Config{
			Workers:                workers,
			FetchOnlyKnownKinds:    true,
			Queues:                 map[string]river.QueueConfig{queue: {MaxWorkers: atOnce}},
			LeaderElectionDisabled: queue != river.QueueDefault,
			JobTimeout:             30 * time.Minute,
			Logger:                 slog.New(warnings{slog.Default().Handler()}),
		})
		if err != nil {
			return err
		}
		if err := client.Start(ctx); err != nil {
			return err
		}
		<-client.Stopped()
		return nil
	}
	group, running := errgroup.WithContext(ctx)
	group.Go(func() error { return services.Runs.ResumeRescoring(running) })
	// The default queue's client may become River's leader, which discards a long job of a kind that it does not know.
	// So it knows them all, whatever this process does. No training or mail is ever in its queue.
	everything := store.Trainer{Quick: true, Slow: true, Encoder: true}
	group.Go(func() error { return work(running, river.QueueDefault, t.workers(everything)) })
	if services.Mail.Sends() {
		group.Go(func() error { return work(running, store.MailQueue, t.workers(store.Trainer{})) })
	}
	group.Go(func() error {
		// What a killed process left is queued first, so that it keeps its place before what had not begun.
		w := &watch{trainer: t}
		w.keep(running, w.settled)
		if config.trains() && running.Err() == nil {
			group.Go(func() error { return work(running, store.TrainingQueue, t.workers(config.takes())) })
		}
		w.keep(running, func() bool { return false })
		return nil
	})
	if err := group.Wait(); ctx.Err() == nil {
		return err
	}
	return nil
}

// workers has workers for rescoring and mail, and one for each kind of training that is taken.
func (t trainer) workers(takes store.Trainer) *river.Workers {
	workers := river.NewWorkers()
	river.AddWorker(workers, river.WorkFunc(func(ctx context.Context, job *river.Job[store.RescoreJob]) error {
		return t.Runs.Rescore(ctx, job.Args.GoldID)
	}))
	addMailWorker(workers, t.Beat, t.Mail.SendLink)
	addMailWorker(workers, t.Beat, t.Mail.AddressNotice)
	addMailWorker(workers, t.Beat, t.Mail.SendNotice)
	if takes.Quick {
		river.AddWorker(workers, &trainWorker[store.TrainJob]{trainer: t})
	}
	if takes.Slow {
		river.AddWorker(workers, &trainWorker[store.SlowTrainJob]{trainer: t})
	}
	if takes.Encoder {
		river.AddWorker(workers, &trainWorker[store.EncoderTrainJob]{trainer: t})
	}
	return workers
}

// warnings keeps River's account of its routine out of the log.
type warnings struct{ slog.Handler }

func (w warnings) Enabled(ctx context.Context, level slog.Level) bool {
	return level >= slog.LevelWarn && w.Handler.Enabled(ctx, level)
}
