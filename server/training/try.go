package training

import (
	"context"
	"errors"

	"github.com/ddiboard/ddiboard/baselines"
	"github.com/ddiboard/ddiboard/baselines/extract"
	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/internal/memory"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/state"
)

// A Stage is one of the two models that read a visitor's text.
type Stage struct {
	Task, Baseline string
	// Ready says that the viewer may use it now. Otherwise Why says what is missing.
	Ready bool
	Why   string
	// Off says that its task is switched off.
	Off bool

	model modelKey
}

// A modelKey names one model. A training that is done again has a new model, and with it a new run.
type modelKey struct{ trainingID, runID int64 }

// Stages find the mentions, and then the interactions between them.
type Stages struct {
	Mentions, Interactions Stage
}

// Ready reports whether a text can be read.
func (s Stages) Ready() bool { return s.Mentions.Ready && s.Interactions.Ready }

// Stages says how things stand with the models that Try uses.
func (s *Service) Stages(ctx context.Context, v contest.Viewer) (stages Stages, err error) {
	req, err := s.state.Read(ctx, v)
	if err != nil {
		return stages, err
	}
	if stages.Mentions, err = s.describeStage(req, "ddi2013-ner", "crf"); err != nil {
		return stages, err
	}
	// The svm is there in seconds, answers at once, and can say which words it weighed.
	stages.Interactions, err = s.describeStage(req, "ddi2013", "svm")
	return stages, err
}

func (s *Service) describeStage(req *state.Request, slug, baseline string) (Stage, error) {
	stage, t := Stage{Task: slug, Baseline: baseline}, req.TaskBySlug(slug)
	if !req.SeesTask(t) {
		stage.Off, stage.Why = true, "The organizers have switched this task off."
		return stage, nil
	}
	access, err := req.Access(t)
	if err != nil {
		return stage, err
	}
	training, err := s.trainingOf(req, t, baseline)
	if err != nil {
		return stage, err
	}
	unattended, err := isUnattended(req, training)
	if err != nil {
		return stage, err
	}
	switch {
	case !access.Admitted:
		stage.Why = "It is for those who may have the task's data. The task's page says how to take part."
	case !t.Ready():
		stage.Why = contest.MissingCorpus(t)
	case req.DownloadBlocked(t, corpus.Train):
		stage.Why = "It has learnt from the documents of a blind phase, so it waits until that is published."
	case training != nil && training.RunID != nil:
		stage.Ready, stage.model = true, modelKey{training.ID, *training.RunID}
	case training == nil || unattended:
		stage.Why = "Nothing is training it yet. " +
			"Whoever runs the server can start it with --baselines quick, or start a worker."
	case underWay(training.State):
		stage.Why = "It is being trained. Come back in a minute."
	default:
		stage.Why = "Its training has stopped. An organizer can retry it on the task's Baselines tab."
	}
	return stage, nil
}

type pipelineKey struct{ mentions, interactions modelKey }

// Try finds the drugs and interactions in a text, which it does not keep. Each address is throttled.
func (s *Service) Try(ctx context.Context, v contest.Viewer, address, text string) (*extract.Result, error) {
	stages, err := s.Stages(ctx, v)
	if err != nil {
		return nil, err
	}
	if !stages.Ready() {
		return nil, contest.Errorf(contest.Conflict, "The models that read a text are not available.")
	}
	if !s.byReader.Allow(address, s.state.Now()) {
		const problem = "Too many texts have come from your address. Wait a few seconds, and try again."
		return nil, contest.Errorf(contest.Throttled, problem)
	}
	select {
	case s.trying <- struct{}{}:
		defer func() { <-s.trying }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	pipeline, release, err := s.holdPipeline(ctx, pipelineKey{stages.Mentions.model, stages.Interactions.model})
	if err != nil {
		return nil, err
	}
	defer release()
	result, err := pipeline.Extract(ctx, text, extract.PageLimits())
	if _, refused := errors.AsType[*extract.Refusal](err); refused {
		return nil, contest.AsInvalid(err)
	}
	return result, err
}

// holdPipeline returns the two models, which count in the server's memory until release.
func (s *Service) holdPipeline(ctx context.Context, key pipelineKey) (_ *extract.Pipeline, release func(), err error) {
	files, err := s.state.Store.Read(ctx).ModelsSize(key.mentions.trainingID, key.interactions.trainingID)
	if err != nil {
		return nil, nil, err
	}
	// A model is about twice its file, and decoding holds the file twice more.
	release, err = s.state.Reserve(ctx, 0, memory.Want{Key: s.pipelines.Name(key), Size: 4 * files})
	if err != nil {
		return nil, nil, err
	}
	pipeline, err := s.pipelines.Get(ctx, key, func() (*extract.Pipeline, int64, error) {
		pipeline, err := s.loadPipeline(ctx, key)
		return pipeline, 2 * files, err
	})
	if err != nil {
		release()
		return nil, nil, err
	}
	return pipeline, release, nil
}

func (s *Service) loadPipeline(ctx context.Context, key pipelineKey) (*extract.Pipeline, error) {
	mentions, err := s.loadModel(ctx, key.mentions)
	if err != nil {
		return nil, err
	}
	interactions, err := s.loadModel(ctx, key.interactions)
	if err != nil {
		return nil, err
	}
	return extract.New(mentions, interactions)
}

func (s *Service) loadModel(ctx context.Context, key modelKey) (*baselines.Trained, error) {
	file, err := s.state.Store.Read(ctx).Model(key.trainingID)
	if err != nil {
		return nil, err
	}
	return baselines.Load(file)
}
