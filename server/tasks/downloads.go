package tasks

import (
	"bytes"
	"context"
	"errors"
	"fmt"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/download"
	"github.com/ddiboard/ddiboard/corpus/format"
	"github.com/ddiboard/ddiboard/scoring"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/state"
)

type downloadKey struct {
	goldID   int64
	format   format.Name
	labelled bool
	// credit is all that a download says of its task and that can change while the gold stays.
	credit string
}

// readSplit begins a call that hands out a split, and refuses a viewer who may not have it.
func (s *Service) readSplit(
	ctx context.Context, v contest.Viewer, slug, split string,
) (*state.Request, *contest.Task, error) {
	req, t, err := s.state.ReadTask(ctx, v, slug)
	switch {
	case err != nil:
		return nil, nil, err
	case !t.Ready():
		return nil, nil, contest.Errorf(contest.Unavailable, "%s", contest.MissingCorpus(t))
	case split == corpus.Test && t.AwaitsTest():
		return nil, nil, contest.Errorf(contest.NotFound, "%s", contest.MissingCorpus(t))
	case t.Gold(split) == nil:
		return nil, nil, contest.Errorf(contest.NotFound, "The splits are train, dev and test.")
	}
	return req, t, req.RequireSplit(t, split)
}

// Download returns a split as a zip, by default in the task's own format.
// Train comes with dev and always has its labels; the others are blind unless labels are asked for, and may be seen.
func (s *Service) Download(
	ctx context.Context, v contest.Viewer, slug, split, formatName string, labels bool,
) (*contest.File, error) {
	req, t, err := s.readSplit(ctx, v, slug, split)
	if err != nil {
		return nil, err
	}
	fileFormat, err := format.ParseName(t.Spec, formatName)
	if err != nil {
		return nil, contest.AsInvalid(err)
	}
	name := fmt.Sprintf("%s-%s-%s.zip", t.Slug, split, fileFormat)
	if labels && split != corpus.Train {
		name = fmt.Sprintf("%s-%s-gold-%s.zip", t.Slug, split, fileFormat)
	}
	labels = labels || split == corpus.Train
	if labels && !req.SeesGold(t, split) {
		if t.GoldReleased {
			const why = "The gold of the %s split comes out when a blind phase on the same documents " +
				"has been published."
			return nil, contest.Errorf(contest.Forbidden, why, split)
		}
		const problem = "The organizers have not released the gold of the %s split."
		return nil, contest.Errorf(contest.Forbidden, problem, split)
	}
	load := func(context.Context, downloadKey) ([]byte, error) {
		return zipSplit(req, t, split, fileFormat, labels)
	}
	key := downloadKey{t.Gold(split).ID, fileFormat, labels, t.Spec.Credit}
	data, err := s.downloads.Get(ctx, key, load)
	return &contest.File{Name: name, ContentType: "application/zip", Data: data}, err
}

func zipSplit(req *state.Request, t *contest.Task, name string, fileFormat format.Name, labels bool) ([]byte, error) {
	split, err := req.DB.Split(t.Gold(name).ID)
	if err != nil {
		return nil, err
	}
	splits := []*corpus.Split{split}
	if name == corpus.Train {
		dev, err := req.DB.Split(t.Gold(corpus.Dev).ID)
		if err != nil {
			return nil, err
		}
		splits = append(splits, dev)
	}
	var zip bytes.Buffer
	if labels {
		err = download.WriteLabelled(&zip, t.Spec, fileFormat, splits...)
	} else {
		err = download.WriteBlind(&zip, t.Spec, fileFormat, split.Blind(t.Spec))
	}
	if _, unwritable := errors.AsType[*format.UnwritableError](err); unwritable {
		return nil, contest.AsInvalid(err)
	}
	return zip.Bytes(), err
}

// ExampleRun returns a valid run on a split, in the task's official format.
func (s *Service) ExampleRun(ctx context.Context, v contest.Viewer, slug, split string) (*contest.File, error) {
	req, t, err := s.readSplit(ctx, v, slug, split)
	if err != nil {
		return nil, err
	}
	if split == corpus.Train {
		return nil, contest.Errorf(contest.NotFound, "Runs are made on the dev or the test split.")
	}
	key, err := s.scores.AnswerKey(req, t, t.Gold(split))
	if err != nil {
		return nil, err
	}
	var run bytes.Buffer
	err = scoring.WriteRun(&run, t.Spec, key.Blind, scoring.ExampleAnswers(t.Spec, key.Blind))
	name := fmt.Sprintf("%s-%s-example-run%s", t.Slug, split, scoring.RunExtension(t.Spec))
	return &contest.File{Name: name, ContentType: "text/plain; charset=utf-8", Data: run.Bytes()}, err
}
