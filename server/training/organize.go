package training

import (
	"context"
	"fmt"

	"github.com/ddiboard/ddiboard/baselines/model"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/state"
	"github.com/ddiboard/ddiboard/server/store"
)

// Cancel stops a training that waits or runs. Its checkpoint stays for a retry,
// unless the baseline was trained before: then it is as it was.
func (s *Service) Cancel(ctx context.Context, v contest.Viewer, slug, name string) error {
	return s.state.WriteTask(ctx, v, slug, func(req *state.Request, tx *store.Tx, t *contest.Task) (string, error) {
		training, err := s.trainingOf(req, t, name)
		if err != nil {
			return "", err
		}
		if training == nil {
			return "", noTraining(t, name)
		}
		return logLine("Canceled", t, name), cancel(tx, training)
	})
}

func cancel(tx *store.Tx, training *store.Training) error {
	if !underWay(training.State) {
		const problem = "The training of %s is not under way, so there is nothing to cancel."
		return contest.Errorf(contest.Conflict, problem, training.Baseline)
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
}

// Restart queues again a training that failed, was canceled or is done. What an earlier training gave
// stays in use until this one is done. It also starts the first of a baseline that needs an encoder.
func (s *Service) Restart(ctx context.Context, v contest.Viewer, slug, name string) error {
	return s.state.WriteTask(ctx, v, slug, func(req *state.Request, tx *store.Tx, t *contest.Task) (string, error) {
		training, err := s.trainingOf(req, t, name)
		if err != nil {
			return "", err
		}
		if training != nil {
			return logLine("Restarted", t, name), s.restart(req, tx, training)
		}
		training = s.firstTraining(t, name)
		if training == nil {
			return "", noTraining(t, name)
		}
		if err := tx.SaveTraining(training); err != nil {
			return "", err
		}
		return logLine("Started", t, name), s.restart(req, tx, training)
	})
}

func (s *Service) restart(req *state.Request, tx *store.Tx, training *store.Training) error {
	if underWay(training.State) {
		return contest.Errorf(contest.Conflict, "The training of %s is already under way.", training.Baseline)
	}
	if training.NeedsEncoder {
		if err := requireEncoder(req, training.Baseline); err != nil {
			return err
		}
	}
	if training.State == store.TrainingDone {
		err := req.RequireConfirmed(fmt.Sprintf(
			"When %s has been trained again, its new run replaces the present one "+
				"on every board that is not published.", training.Baseline))
		if err != nil {
			return err
		}
	}
	training.Deaths = 0
	return s.start(req, tx, training)
}

func noTraining(t *contest.Task, name string) error {
	return contest.Errorf(contest.NotFound, "Task %s has no training of %.60q.", t.Slug, name)
}

func logLine(verb string, t *contest.Task, name string) string {
	return fmt.Sprintf("%s the training of %s on %s", verb, name, t.Slug)
}
