package training

import (
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/state"
	"github.com/ddiboard/ddiboard/server/store"
)

// start queues a training that counts against its campaign's limit. One that is taken up again after a crash does not.
func (s *Service) start(req *state.Request, tx *store.Tx, training *store.Training) error {
	c := req.TaskByTrain(training.GoldID).Campaign
	started, err := tx.TrainingsStarted(c.ID)
	if err != nil {
		return err
	}
	if err := c.RequireTrainingLeft(started); err != nil {
		return err
	}
	if err := tx.CountTraining(c.ID); err != nil {
		return err
	}
	return s.queue(tx, training)
}

// startOrFail leaves a training that is past the limit as failed, so that its page says why and offers a retry.
func (s *Service) startOrFail(req *state.Request, tx *store.Tx, training *store.Training) error {
	err := s.start(req, tx, training)
	if err != nil && state.Explain(err).Code == contest.Conflict {
		return fail(tx, training, err.Error())
	}
	return err
}
