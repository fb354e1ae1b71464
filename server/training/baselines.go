package training

import (
	"context"
	"errors"

	"github.com/ddiboard/ddiboard/baselines/model"
	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/runs"
	"github.com/ddiboard/ddiboard/server/state"
	"github.com/ddiboard/ddiboard/server/store"
)

// A Baseline is what one viewer may see of a built-in system on one task.
type Baseline struct {
	model.Description
	// State is empty while no process is to train it, or nobody has asked for one that needs an encoder.
	State store.TrainingState
	// Unattended says that it waits, but that no running server or worker would take it.
	Unattended bool
	// Trained says that it has a report and a run. They stay while it is trained again, and if that fails.
	Trained bool
	// Report is empty until it is trained.
	model.Report
	// AttentionHidden says that the report has sentences which the viewer may not read.
	AttentionHidden bool
	// Run is nil until it is trained, and while it is hidden.
	Run *contest.RunView
	// The rest is for organizers.
	Progress            model.Progress
	Cause               string
	CanCancel, CanRetry bool
	CanTrainAgain       bool
	// CanTrain says that it needs an encoder, was never asked for, and that some process would train it.
	CanTrain bool
	// LacksEncoder says that it needs an encoder, and that no process has one.
	LacksEncoder bool
}

// Baselines are those that fit a task, cheapest first.
type Baselines struct {
	Task contest.TaskView
	List []Baseline
	// Hidden says that a blind phase hides their test runs and scores.
	Hidden bool
}

// Baselines returns a task's baselines.
func (s *Service) Baselines(ctx context.Context, v contest.Viewer, slug string) (*Baselines, error) {
	return s.listBaselines(ctx, v, slug, func(model.Description) bool { return true })
}

// Baseline is Baselines with only one in the list.
func (s *Service) Baseline(ctx context.Context, v contest.Viewer, slug, name string) (*Baselines, error) {
	found, err := s.listBaselines(ctx, v, slug, func(about model.Description) bool { return about.Name == name })
	if err == nil && len(found.List) == 0 {
		return nil, contest.Errorf(contest.NotFound, "Task %s has no baseline %.60q.", slug, name)
	}
	return found, err
}

func (s *Service) listBaselines(
	ctx context.Context, v contest.Viewer, slug string, wanted func(model.Description) bool,
) (*Baselines, error) {
	req, t, err := s.state.ReadTask(ctx, v, slug)
	if err != nil {
		return nil, err
	}
	found := &Baselines{Task: req.DescribeTask(t), Hidden: !req.Visibility(t.DefaultPhase(req.Now)).Baselines}
	for _, b := range s.registry {
		if about := b.Describe(); about.Fits(found.Task.Spec) && wanted(about) {
			baseline, err := s.describeBaseline(req, t, about)
			if err != nil {
				return nil, err
			}
			found.List = append(found.List, baseline)
		}
	}
	return found, nil
}

func (s *Service) describeBaseline(req *state.Request, t *contest.Task, about model.Description) (Baseline, error) {
	b := Baseline{Description: about}
	training, err := s.trainingOf(req, t, about.Name)
	if err != nil {
		return b, err
	}
	if about.NeedsEncoder && req.Organizes(t) {
		found, err := hasEncoder(req)
		if err != nil {
			return b, err
		}
		b.LacksEncoder = !found
		b.CanTrain = found && training == nil && s.firstTraining(t, about.Name) != nil
	}
	if training == nil {
		return b, nil
	}
	b.State, b.Report = training.State, training.Report
	b.Trained = training.RunID != nil
	if b.Unattended, err = isUnattended(req, training); err != nil {
		return b, err
	}
	if req.Organizes(t) {
		b.Progress = training.Progress
		b.Cause = training.Cause
		b.CanCancel = underWay(b.State)
		b.CanRetry = stopped(b.State) && !b.LacksEncoder
		b.CanTrainAgain = b.State == store.TrainingDone && !b.LacksEncoder
	}
	if len(b.Attention) > 0 {
		access, err := req.Access(t)
		if err != nil {
			return Baseline{}, err
		}
		if !access.Admitted || req.GoldHidden(t, corpus.Dev) {
			b.Attention, b.AttentionHidden = nil, true
		}
	}
	if !b.Trained {
		return b, nil
	}
	run, err := s.runs.Get(req.Ctx, req.Viewer, *training.RunID, runs.Query{})
	if errors.Is(err, contest.ErrNoRun) {
		return b, nil
	}
	b.Run = run
	return b, err
}
