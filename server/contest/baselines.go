package contest

import (
	"context"
	"errors"

	"github.com/ddiboard/ddiboard/baselines/model"
	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/server/store"
)

// A Baseline is what one viewer may see of a built-in system on one task.
type Baseline struct {
	model.Description
	// State is empty while no process is to train it.
	State store.TrainingState
	// Unattended says that it waits, but that no running server or worker would take it.
	Unattended bool
	// Trained says that it has a model and a run. They stay while it is trained again, and if that fails.
	Trained bool
	// Report is empty until it is trained.
	model.Report
	// AttentionHeld says that the report has sentences which the viewer may not read.
	AttentionHeld bool
	// Run is nil until it is trained, and while it is hidden.
	Run *Run
	// The rest is for organizers.
	Progress            model.Progress
	Cause               string
	CanCancel, CanRetry bool
	CanTrainAgain       bool
}

// Baselines are those that fit a task, cheapest first.
type Baselines struct {
	Task Task
	List []Baseline
	// Sealed says that a blind phase hides their test runs and scores.
	Sealed bool
}

// Baselines returns a task's baselines.
func (c *Contest) Baselines(ctx context.Context, v Viewer, slug string) (*Baselines, error) {
	return c.baselines(ctx, v, slug, func(model.Description) bool { return true })
}

// Baseline is Baselines with only one in the list.
func (c *Contest) Baseline(ctx context.Context, v Viewer, slug, name string) (*Baselines, error) {
	found, err := c.baselines(ctx, v, slug, func(about model.Description) bool { return about.Name == name })
	if err == nil && len(found.List) == 0 {
		return nil, Errorf(NotFound, "Task %s has no baseline %.60q.", slug, name)
	}
	return found, err
}

func (c *Contest) baselines(ctx context.Context, v Viewer, slug string, wanted func(model.Description) bool) (*Baselines, error) {
	s, t, err := c.lookAtTask(ctx, v, slug)
	if err != nil {
		return nil, err
	}
	found := &Baselines{Task: s.describeTask(t), Sealed: !s.sight(t.defaultPhase(s.now)).baselines}
	for _, b := range c.options.Registry {
		if about := b.Describe(); about.Fits(t.Kind) && wanted(about) {
			baseline, err := s.describeBaseline(t, about)
			if err != nil {
				return nil, err
			}
			found.List = append(found.List, baseline)
		}
	}
	return found, nil
}

func (s *scene) describeBaseline(t *task, about model.Description) (Baseline, error) {
	b := Baseline{Description: about}
	training, err := s.training(t, about.Name)
	if training == nil {
		return b, err
	}
	b.State, b.Report = training.State, training.Report
	b.Trained = training.RunID != nil
	if b.Unattended, err = s.unattended(training); err != nil {
		return b, err
	}
	if s.viewer.Organizer {
		b.Progress, b.Cause, b.CanCancel, b.CanRetry = training.Progress, training.Cause, underWay(b.State), stopped(b.State)
		b.CanTrainAgain = b.State == store.TrainingDone
	}
	if len(b.Attention) > 0 && (s.admit(t) != nil || s.sealed(t, corpus.Dev)) {
		b.Attention, b.AttentionHeld = nil, true
	}
	if !b.Trained {
		return b, nil
	}
	p, row, err := s.run(*training.RunID)
	if errors.Is(err, errNoRun) {
		return b, nil
	} else if err != nil {
		return b, err
	}
	run, _, err := s.describeRun(p, row)
	b.Run = &run
	return b, err
}
