package contest

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/riverqueue/river"

	"github.com/ddiboard/ddiboard/baselines/model"
	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/server/store"
)

// This file decides which trainings wait in the queue. train.go carries one out.

// baseline returns the registry's baseline of that name, or nil.
func (c *Contest) baseline(name string) model.Baseline {
	for _, b := range c.options.Registry {
		if b.Describe().Name == name {
			return b
		}
	}
	return nil
}

// PlanTrainings queues each wanted baseline on each ready task that has no
// training of it, cheapest first. It writes nothing if nothing is missing.
func (c *Contest) PlanTrainings(ctx context.Context, wanted func(model.Description) bool) error {
	s, err := c.look(ctx, Operator)
	if err != nil {
		return err
	}
	if missing, err := s.missingTrainings(wanted); err != nil || len(missing) == 0 {
		return err
	}
	return c.change(ctx, Operator, func(s *scene, tx *store.Tx) error {
		missing, err := s.missingTrainings(wanted)
		for i := 0; i < len(missing) && err == nil; i++ {
			if err = tx.SaveTraining(&missing[i]); err == nil {
				err = c.queue(tx, &missing[i])
			}
		}
		return err
	})
}

func (s *scene) missingTrainings(wanted func(model.Description) bool) (missing []store.Training, err error) {
	known, err := s.db.Trainings()
	if err != nil {
		return nil, err
	}
	for _, b := range s.options.Registry {
		about := b.Describe()
		for _, t := range s.tasks {
			train := t.gold(corpus.Train)
			same := func(other store.Training) bool { return other.GoldID == train.ID && other.Baseline == about.Name }
			if train != nil && about.Fits(t.Kind) && wanted(about) && !slices.ContainsFunc(known, same) {
				missing = append(missing, store.Training{GoldID: train.ID, Baseline: about.Name, Slow: about.Slow})
			}
		}
	}
	return missing, nil
}

// queue gives a stored training a new job, which shuts out any earlier one.
func (c *Contest) queue(tx *store.Tx, training *store.Training) (err error) {
	quick := store.TrainJob{TrainingID: training.ID, Priority: c.priority(training)}
	job := river.JobArgs(quick)
	if training.Slow {
		job = store.SlowTrainJob{TrainJob: quick}
	}
	if training.JobID, err = tx.Enqueue(job); err != nil {
		return err
	}
	training.State, training.Beats, training.Cause = store.TrainingWaiting, 0, ""
	return tx.SaveTraining(training)
}

// priority puts first the quick baselines, then a slow one that has begun, then
// the cheapest slow one, then the rest. Equals go in the order of their queueing.
func (c *Contest) priority(training *store.Training) int {
	cheapestSlow := slices.IndexFunc(c.options.Registry, func(b model.Baseline) bool { return b.Describe().Slow })
	switch {
	case !training.Slow:
		return 1
	case training.State == store.TrainingRunning:
		return 2
	case cheapestSlow >= 0 && c.options.Registry[cheapestSlow].Describe().Name == training.Baseline:
		return 3
	}
	return 4
}

// maxDeaths keeps a baseline that kills its process from doing so at every start.
const maxDeaths = 3

// RescueTraining queues again a training that has long been as it is in seen, unless it has since moved.
func (c *Contest) RescueTraining(ctx context.Context, seen store.Training) error {
	return c.store.Write(ctx, func(tx *store.Tx) error {
		training, err := tx.Training(seen.ID)
		if training == nil || training.JobID != seen.JobID || training.State != seen.State || training.Beats != seen.Beats {
			return err
		}
		if training.State == store.TrainingRunning {
			training.Deaths++
		}
		if training.Deaths < maxDeaths {
			return c.queue(tx, training)
		}
		return fail(tx, training, fmt.Sprintf("Its process fell silent %d times. It may have run out of memory, or lost the database.", maxDeaths))
	})
}

// fail also drops the checkpoint, which may be the cause.
func fail(tx *store.Tx, training *store.Training, cause string) error {
	training.State, training.Cause, training.Progress = store.TrainingFailed, cause, model.Progress{}
	if err := tx.DeleteCheckpoint(training.ID); err != nil {
		return err
	}
	return tx.SaveTraining(training)
}

// CancelTraining stops a training that waits or runs. Its checkpoint stays for a retry,
// unless the baseline was trained before: then it is as it was.
func (c *Contest) CancelTraining(ctx context.Context, v Viewer, slug, name string) error {
	return c.changeTraining(ctx, v, slug, name, "Canceled", func(_ *scene, tx *store.Tx, training *store.Training) error {
		if !underWay(training.State) {
			return Errorf(Conflict, "The training of %s is not under way, so there is nothing to cancel.", name)
		}
		if training.RunID == nil {
			training.State = store.TrainingCanceled
			return tx.SaveTraining(training)
		}
		if err := tx.DeleteCheckpoint(training.ID); err != nil {
			return err
		}
		training.State, training.Progress = store.TrainingDone, model.Progress{}
		return tx.SaveTraining(training)
	})
}

// RestartTraining queues again a training that failed, was canceled or is done.
// What an earlier training gave stays in use until this one is done.
func (c *Contest) RestartTraining(ctx context.Context, v Viewer, slug, name string) error {
	return c.changeTraining(ctx, v, slug, name, "Restarted", func(s *scene, tx *store.Tx, training *store.Training) error {
		if underWay(training.State) {
			return Errorf(Conflict, "The training of %s is already under way.", name)
		}
		if training.State == store.TrainingDone {
			err := s.requireConfirmed(fmt.Sprintf(
				"When %s has been trained again, its new run replaces the present one on every board that is not published.", name))
			if err != nil {
				return err
			}
		}
		training.Deaths = 0
		return c.queue(tx, training)
	})
}

// unattended reports whether a training waits although no running process would take it.
func (s *scene) unattended(training *store.Training) (bool, error) {
	if training == nil || training.State != store.TrainingWaiting {
		return false, nil
	}
	// Processes come and go by the real clock, whatever the contest's says.
	attended, err := s.db.HasTrainer(training.Slow, time.Now().UTC())
	return !attended, err
}

func underWay(state store.TrainingState) bool {
	return state == store.TrainingWaiting || state == store.TrainingRunning
}

func stopped(state store.TrainingState) bool {
	return state == store.TrainingFailed || state == store.TrainingCanceled
}

// changeTraining lets an organizer change a baseline's training, and writes the verb to the audit log.
func (c *Contest) changeTraining(
	ctx context.Context, v Viewer, slug, name, verb string, do func(*scene, *store.Tx, *store.Training) error,
) error {
	return c.organizeTask(ctx, v, slug, func(s *scene, tx *store.Tx, t *task) (string, error) {
		training, err := s.training(t, name)
		if err != nil {
			return "", err
		}
		if training == nil {
			return "", Errorf(NotFound, "Task %s has no training of %.60q.", slug, name)
		}
		return fmt.Sprintf("%s the training of %s on %s", verb, name, slug), do(s, tx, training)
	})
}

// training returns a baseline's training on a task, or nil.
func (s *scene) training(t *task, name string) (*store.Training, error) {
	if !t.ready() || s.baseline(name) == nil {
		return nil, nil
	}
	return s.db.TrainingOf(t.gold(corpus.Train).ID, name)
}
