package training

import (
	"context"
	"time"

	"github.com/ddiboard/ddiboard/baselines/bert"
	"github.com/ddiboard/ddiboard/baselines/model"
	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/state"
	"github.com/ddiboard/ddiboard/server/store"
)

// An Encoder is the pretrained one that a process's operator named. Its files are on that machine.
type Encoder struct {
	nameOrFolder string
	weights      int64
}

// OpenEncoder checks an encoder, and downloads it if need be, so that no training has to.
func OpenEncoder(ctx context.Context, nameOrFolder string, opts model.Options) (*Encoder, error) {
	settings := bert.Baseline{Encoder: nameOrFolder}
	opened, err := settings.Open(ctx, opts)
	if err != nil {
		return nil, err
	}
	return &Encoder{nameOrFolder: nameOrFolder, weights: opened.Config.Weights()}, nil
}

// hasEncoder reports whether some running server or worker has one.
func hasEncoder(req *state.Request) (bool, error) {
	return req.DB.HasTrainer(&store.Training{NeedsEncoder: true}, time.Now().UTC())
}

// requireEncoder keeps a training that nothing would take from using up the campaign's limit.
func requireEncoder(req *state.Request, name string) error {
	found, err := hasEncoder(req)
	if err != nil || found {
		return err
	}
	return contest.Errorf(contest.Conflict, "%s needs a pretrained encoder, and no running server or worker has one. "+
		"Whoever runs the server can name one with --encoder.", name)
}

// firstTraining is the unsaved training of a baseline that is trained only on request.
// It is nil for any other, and if the task is not one that it could be trained on.
func (s *Service) firstTraining(t *contest.Task, name string) *store.Training {
	b := s.baseline(name)
	if b == nil || !t.Ready() || t.Gold(corpus.Test) == nil {
		return nil
	}
	about := b.Describe()
	if !about.NeedsEncoder || !about.Fits(t.Spec) {
		return nil
	}
	return new(newTraining(t, about))
}
