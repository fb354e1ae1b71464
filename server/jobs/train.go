package jobs

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"github.com/riverqueue/river"

	"github.com/ddiboard/ddiboard/baselines/model"
	"github.com/ddiboard/ddiboard/server/app"
	"github.com/ddiboard/ddiboard/server/store"
	"github.com/ddiboard/ddiboard/server/training"
	"github.com/ddiboard/ddiboard/server/training/process"
)

// longestJob is when River clears away the job of a dead process. A training that outlasts it goes on in a new job.
const longestJob = 7 * 24 * time.Hour

// A trainJob is any kind of job that trains.
type trainJob interface {
	river.JobArgs
	Training() int64
}

type trainWorker[J trainJob] struct {
	river.WorkerDefaults[J]
	trainer
}

func (*trainWorker[J]) Timeout(*river.Job[J]) time.Duration { return longestJob }

func (w *trainWorker[J]) Work(ctx context.Context, job *river.Job[J]) error {
	return w.train(ctx, job.Args.Training(), job.ID)
}

type trainer struct {
	Config
	store *store.Store
	*app.Services
}

// train gives a training one attempt. If it cannot record how that ended, a watch takes over.
func (t trainer) train(ctx context.Context, trainingID, jobID int64) error {
	// Neither end of an attempt is cut short by a shutdown, so that the next start need not wait for a watch.
	lasting := context.WithoutCancel(ctx)
	attempt, err := t.Training.Begin(lasting, trainingID, jobID)
	if attempt == nil || err != nil {
		return err
	}
	log, start := slog.With("task", attempt.Task, "baseline", attempt.Baseline), time.Now()
	log.Info("training began")
	interrupted, err := t.finish(ctx, attempt)
	switch {
	case err == nil:
		log.Info("training is done", "took", time.Since(start).Round(time.Millisecond))
	case interrupted || errors.Is(err, process.ErrStopped):
		log.Info("training stopped")
		err = attempt.Release(lasting)
	case !store.Unavailable(err) && !errors.Is(err, store.ErrClaimLost):
		log.Error("training failed", "error", err)
		err = attempt.Fail(lasting, err)
	}
	if errors.Is(err, store.ErrClaimLost) {
		return nil
	}
	return err
}

// finish runs the attempt, with a heartbeat beside it that may interrupt it.
func (t trainer) finish(ctx context.Context, attempt *training.Attempt) (interrupted bool, err error) {
	var progress atomic.Pointer[model.Progress]
	progress.Store(&model.Progress{})
	var beating sync.WaitGroup
	defer beating.Wait()
	ctx, interrupt := context.WithCancel(ctx)
	defer interrupt()
	// The beat outlives an interruption, since storing a last checkpoint may take a while.
	alive, end := context.WithCancel(context.WithoutCancel(ctx))
	defer end()
	beating.Go(func() { t.beat(alive, attempt, progress.Load, interrupt) })
	err = attempt.Finish(ctx, t.Threads, t.Encoder, func(p model.Progress) { progress.Store(&p) })
	return ctx.Err() != nil, err
}

// beat reports progress until ctx ends. It interrupts a training that has lost
// its claim or the database, and a slow one that is in a quick one's way.
func (t trainer) beat(
	ctx context.Context, attempt *training.Attempt, progress func() *model.Progress, interrupt func(),
) {
	cutOff := time.AfterFunc(patience*t.Beat, interrupt)
	defer cutOff.Stop()
	for n := int64(1); ; n++ {
		select {
		case <-ctx.Done():
			return
		case <-time.After(t.Beat):
		}
		switch err := attempt.Beat(ctx, n, *progress()); {
		case err == nil:
			cutOff.Reset(patience * t.Beat)
		case errors.Is(err, store.ErrClaimLost):
			interrupt()
			return
		}
		if attempt.GivesWay {
			if waits, _ := t.store.Read(ctx).QuickTrainingWaits(); waits {
				interrupt()
			}
		}
	}
}
