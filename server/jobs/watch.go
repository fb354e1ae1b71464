package jobs

import (
	"context"
	"log/slog"
	"time"

	"github.com/ddiboard/ddiboard/server/store"
)

// A training that cannot reach the database stops itself after patience beats.
// Only later, after silence beats, is it given to another process.
const patience, silence = 6, 8

// A watch queues the trainings that are missing, and those whose process has
// died. It counts its own rounds, and trusts no other machine's clock.
//
// River can do neither. Its jobs have no heartbeat, so its rescue goes by age
// and cannot tell a dead training from a long one. Its periodic jobs are the
// leader's alone, whereas each process plans the baselines in its own scope.
type watch struct {
	trainer
	seen     map[int64]sighting
	presence presence
}

// A sighting is a training that should be giving signs of life.
type sighting struct {
	store.Training
	// rounds counts the looks since its last sign. alive says that it has given one.
	rounds int
	alive  bool
}

// keep makes a round at every beat, until ctx ends or done holds.
func (w *watch) keep(ctx context.Context, done func() bool) {
	for ctx.Err() == nil {
		err := w.round(ctx)
		if err == nil && ctx.Err() == nil && done() {
			return
		}
		if err != nil && ctx.Err() == nil {
			slog.Warn("could not look over the trainings", "error", err)
		}
		select {
		case <-ctx.Done():
		case <-time.After(w.Beat):
		}
	}
	w.presence.end(ctx, w.store)
}

func (w *watch) round(ctx context.Context) error {
	before := w.seen
	w.seen = map[int64]sighting{}
	trainings, err := w.store.Read(ctx).UnqueuedTrainings()
	if err != nil {
		return err
	}
	for _, training := range trainings {
		last, known := before[training.ID]
		now := sighting{Training: training, alive: known}
		if known && last.JobID == training.JobID && last.State == training.State && last.Beats == training.Beats {
			now.rounds, now.alive = last.rounds+1, last.alive
		}
		if now.rounds < silence {
			w.seen[training.ID] = now
		} else if err := w.Training.Rescue(ctx, training); err != nil {
			return err
		}
	}
	if !w.trains() {
		return nil
	}
	if err := w.presence.renew(ctx, w.store, w.takes()); err != nil {
		return err
	}
	return w.Training.Plan(ctx, w.Baselines.covers)
}

// settled reports whether every training that seems to be in hand really is.
func (w *watch) settled() bool {
	for _, s := range w.seen {
		if !s.alive {
			return false
		}
	}
	return true
}
