package training

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/riverqueue/river"

	"github.com/ddiboard/ddiboard/baselines/model"
	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/state"
	"github.com/ddiboard/ddiboard/server/store"
)

// This file decides which trainings wait in the queue. attempt.go carries one out.

// baseline returns the registry's baseline of that name, or nil.
func (s *Service) baseline(name string) model.Baseline {
	for _, b := range s.registry {
		if b.Describe().Name == name {
			return b
		}
	}
	return nil
}

// Plan queues each wanted baseline on each task that has its test split and no
// training of it, cheapest first. It writes nothing if nothing is missing.
func (s *Service) Plan(ctx context.Context, wanted func(model.Description) bool) error {
	req, err := s.state.Read(ctx, contest.Operator)
	if err != nil {
		return err
	}
	if missing, err := s.missingTrainings(req, wanted); err != nil || len(missing) == 0 {
		return err
	}
	return s.state.Write(ctx, contest.Operator, func(req *state.Request, tx *store.Tx) error {
		missing, err := s.missingTrainings(req, wanted)
		if err != nil {
			return err
		}
		for _, training := range missing {
			if err := tx.SaveTraining(&training); err != nil {
				return err
			}
			if err := s.startOrFail(req, tx, &training); err != nil {
				return err
			}
		}
		return nil
	})
}

func (s *Service) missingTrainings(
	req *state.Request, wanted func(model.Description) bool,
) (missing []store.Training, err error) {
	known, err := req.DB.Trainings()
	if err != nil {
		return nil, err
	}
	for _, b := range s.registry {
		about := b.Describe()
		for _, t := range req.Tasks {
			if t.Gold(corpus.Test) == nil {
				continue // a training ends in a run on it
			}
			train := t.Gold(corpus.Train)
			same := func(other store.Training) bool { return other.GoldID == train.ID && other.Baseline == about.Name }
			if about.Fits(t.Spec) && wanted(about) && !slices.ContainsFunc(known, same) {
				missing = append(missing, newTraining(t, about))
			}
		}
	}
	return missing, nil
}

func newTraining(t *contest.Task, about model.Description) store.Training {
	return store.Training{
		GoldID: t.Gold(corpus.Train).ID, Baseline: about.Name, Slow: about.Slow, NeedsEncoder: about.NeedsEncoder,
	}
}

// queue gives a stored training a new job, which shuts out any earlier one.
func (s *Service) queue(tx *store.Tx, training *store.Training) (err error) {
	quick := store.TrainJob{TrainingID: training.ID, Priority: s.priority(training)}
	job := river.JobArgs(quick)
	switch {
	case training.NeedsEncoder:
		job = store.EncoderTrainJob{TrainJob: quick}
	case training.Slow:
		job = store.SlowTrainJob{TrainJob: quick}
	}
	if training.JobID, err = tx.Enqueue(job); err != nil {
		return err
	}
	training.State, training.Beats, training.Cause = store.TrainingWaiting, 0, ""
	return tx.SaveTraining(training)
}

// priority puts first the quick baselines, then a slow one that has begun, then
// the cheapest slow one of each kind of task, then the rest. Equals go in the order of their queueing.
func (s *Service) priority(training *store.Training) int {
	switch {
	case !training.Slow:
		return 1
	case training.NeedsEncoder:
		return 4 // one that has begun has nothing to go on from
	case training.State == store.TrainingRunning:
		return 2
	case s.isCheapestSlow(training.Baseline):
		return 3
	}
	return 4
}

// isCheapestSlow reports whether no slow baseline for the same kinds of task comes before this one.
func (s *Service) isCheapestSlow(name string) bool {
	served := map[corpus.Kind]bool{}
	for _, b := range s.registry {
		about := b.Describe()
		if about.Name == name {
			return slices.ContainsFunc(about.Kinds, func(kind corpus.Kind) bool { return !served[kind] })
		}
		for _, kind := range about.Kinds {
			served[kind] = served[kind] || about.Slow
		}
	}
	return false
}

// maxDeaths keeps a training that never gets further from being started for ever.
const maxDeaths = 3

// Rescue queues again a training that has long been as it is in seen, unless it has since moved.
func (s *Service) Rescue(ctx context.Context, seen store.Training) error {
	return s.state.Store.Write(ctx, func(tx *store.Tx) error {
		training, err := tx.Training(seen.ID)
		if training == nil {
			return err
		}
		if training.JobID != seen.JobID || training.State != seen.State || training.Beats != seen.Beats {
			return nil
		}
		if training.State == store.TrainingRunning {
			training.Deaths++
		}
		if training.Deaths < maxDeaths {
			return s.queue(tx, training)
		}
		const cause = "Its process fell silent %d times. It may have run out of memory, or lost the database."
		return fail(tx, training, fmt.Sprintf(cause, maxDeaths))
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

// isUnattended reports whether a training waits although no running process would take it.
func isUnattended(req *state.Request, training *store.Training) (bool, error) {
	if training == nil || training.State != store.TrainingWaiting {
		return false, nil
	}
	// Processes come and go by the real clock, whatever the service's says.
	attended, err := req.DB.HasTrainer(training, time.Now().UTC())
	return !attended, err
}

func underWay(s store.TrainingState) bool {
	return s == store.TrainingWaiting || s == store.TrainingRunning
}

func stopped(s store.TrainingState) bool {
	return s == store.TrainingFailed || s == store.TrainingCanceled
}

// trainingOf returns a baseline's training on a task, or nil.
func (s *Service) trainingOf(req *state.Request, t *contest.Task, name string) (*store.Training, error) {
	if !t.Ready() || s.baseline(name) == nil {
		return nil, nil
	}
	return req.DB.TrainingOf(t.Gold(corpus.Train).ID, name)
}
