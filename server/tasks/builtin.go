package tasks

import (
	"context"
	"embed"
	"errors"
	"maps"
	"slices"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/builtin"
	"github.com/ddiboard/ddiboard/scoring/board"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/state"
	"github.com/ddiboard/ddiboard/server/store"
	"github.com/ddiboard/ddiboard/server/taskfile"
)

//go:embed builtin/*.md
var descriptions embed.FS

// AddBuiltins adds each built-in task that the database lacks, as yet without its corpus.
func (s *Service) AddBuiltins(ctx context.Context) error {
	return s.state.Write(ctx, contest.Operator, func(req *state.Request, tx *store.Tx) error {
		for _, builtinTask := range builtin.All() {
			if req.TaskBySlug(builtinTask.Name) != nil {
				continue
			}
			description, err := descriptions.ReadFile("builtin/" + builtinTask.Name + ".md")
			if err != nil {
				return err
			}
			d := &taskfile.Definition{
				Slug: builtinTask.Name, Title: builtinTask.Title, Kind: builtinTask.Kind,
				Description: string(description),
				Corpus:      taskfile.Origin{Builtin: builtinTask.Name},
				Phases: []taskfile.Phase{
					{
						Slug: "open", Split: corpus.Test, RunsPerDay: new(10),
						Feedback: contest.FeedbackScores, Counts: board.Best,
					},
					{
						Slug: "practice", Split: corpus.Dev,
						Feedback: contest.FeedbackErrors, Counts: board.Best, Unranked: true,
					},
				},
			}
			if err := d.Normalize(); err != nil {
				return err
			}
			t := newTask(req, req.CampaignByID(contest.HomeID))
			t.Spec = builtinTask.Task
			if err := define(req, tx, t, d); err != nil {
				return err
			}
		}
		return nil
	})
}

// ImportBuiltins gives the waiting built-in tasks their corpora, as far as the
// archives allow. It goes on after a failure, and returns them all.
func (s *Service) ImportBuiltins(ctx context.Context, archives builtin.Archives) error {
	s.sweepGolds(ctx)
	req, err := s.state.Read(ctx, contest.Operator)
	if err != nil {
		return err
	}
	failures := map[string]error{}
	for _, t := range req.Tasks {
		builtinTask, err := contest.BuiltinFor(t.Origin.Builtin, t.Kind)
		if t.Ready() || err != nil || failures[builtinTask.Archive] != nil {
			continue
		}
		failures[builtinTask.Archive] = s.importBuiltin(ctx, t.Slug, builtinTask, archives)
	}
	var all []error
	for _, archive := range slices.Sorted(maps.Keys(failures)) {
		all = append(all, failures[archive])
	}
	return errors.Join(all...)
}

func (s *Service) importBuiltin(
	ctx context.Context, slug string, builtinTask builtin.Task, archives builtin.Archives,
) error {
	loaded, err := builtinTask.Load(ctx, archives)
	if err != nil {
		return err
	}
	imported, err := describeCorpus(ctx, builtinTask.Task, loaded.Views())
	if err != nil {
		return err
	}
	add := func(req *state.Request, tx *store.Tx) error {
		t := req.TaskBySlug(slug)
		if t == nil || t.Ready() {
			return nil // another server was quicker
		}
		ready := *t
		takeTest(&ready, imported.test)
		if err := addFirstGolds(req, tx, t.ID, imported.golds()...); err != nil {
			return err
		}
		return tx.SaveTask(&ready.TaskRecord)
	}
	commit := func() error { return s.state.Write(ctx, contest.Operator, add) }
	return s.storeGolds(ctx, builtinTask.Task, imported.golds(), commit)
}

// builtinCorpus loads a built-in corpus for an organizer's task: as it was first
// imported if it has been, so that no archive need be at hand.
func (s *Service) builtinCorpus(req *state.Request, source builtin.Task) (*corpus.Corpus, error) {
	if t := req.TaskBySlug(source.Name); t != nil && t.IsBuiltin() && t.Ready() {
		return firstCorpus(req, t)
	}
	loaded, err := source.Load(req.Ctx, s.archives)
	return loaded, contest.AsInvalid(err)
}

// firstCorpus loads a task's corpus as it was before any correction.
func firstCorpus(req *state.Request, t *contest.Task) (*corpus.Corpus, error) {
	splits := map[string]*corpus.Split{}
	for _, gold := range t.Golds {
		if splits[gold.Split] != nil {
			continue
		}
		split, err := req.DB.Split(gold.ID)
		if err != nil {
			return nil, err
		}
		splits[gold.Split] = split
	}
	return &corpus.Corpus{Train: splits[corpus.Train], Dev: splits[corpus.Dev], Test: splits[corpus.Test]}, nil
}
