package contest

import (
	"context"
	"embed"
	"errors"
	"fmt"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/scoring/board"
	"github.com/ddiboard/ddiboard/server/store"
	"github.com/ddiboard/ddiboard/server/taskfile"
)

//go:embed builtin/*.md
var descriptions embed.FS

func (t *task) builtin() bool { return t.Slug == t.Origin.Builtin }

// builtinFor returns the built-in corpus that a task of this kind means by a name.
func builtinFor(name string, kind corpus.Kind) (corpus.Builtin, error) {
	// The interaction test split lists its mentions, so it cannot test finding them.
	if name == "ddi2013" && kind == corpus.Entities {
		name = "ddi2013-ner"
	}
	builtin, err := corpus.FindBuiltin(name)
	if err != nil {
		return builtin, AsInvalid(err)
	}
	fits := kind == builtin.Kind || builtin.Archive == "" || kind == corpus.Detection && builtin.Kind == corpus.Classification
	if !fits {
		return builtin, Errorf(Invalid, "Corpus %s has no gold for a task of kind %s.", name, kind)
	}
	return builtin, nil
}

func missingCorpus(t *task) string {
	builtin, _ := builtinFor(t.Origin.Builtin, t.Kind)
	return fmt.Sprintf("This task is waiting for its corpus. Whoever runs the server can save %s/%s in a folder, "+
		"and start it with --corpora FOLDER. With a network, and without --corpora or --offline, the server fetches the file itself.",
		corpus.ArchiveURL, builtin.Archive)
}

// AddBuiltins adds each built-in task that the database lacks, as yet without its corpus.
func (c *Contest) AddBuiltins(ctx context.Context) error {
	return c.change(ctx, Operator, func(s *scene, tx *store.Tx) error {
		for _, builtin := range corpus.Builtins() {
			if s.taskBySlug(builtin.Name) != nil {
				continue
			}
			description, err := descriptions.ReadFile("builtin/" + builtin.Name + ".md")
			if err != nil {
				return err
			}
			d := &taskfile.Definition{
				Slug: builtin.Name, Title: builtin.Title, Kind: builtin.Kind, Description: string(description),
				Corpus: taskfile.Origin{Builtin: builtin.Name},
				Phases: []taskfile.Phase{
					{Slug: "open", Split: corpus.Test, RunsPerDay: new(10), Feedback: store.FeedbackScores, Counts: board.Best},
					{Slug: "practice", Split: corpus.Dev, Feedback: store.FeedbackErrors, Counts: board.Best, Unranked: true},
				},
			}
			if err := d.Normalize(); err != nil {
				return err
			}
			t := &task{Task: store.Task{Spec: builtin.Task, Code: newCode(), CreatedAt: s.now}}
			if err := s.define(tx, t, d); err != nil {
				return err
			}
		}
		return nil
	})
}

// ImportBuiltins gives the waiting built-in tasks their corpora, as far as the
// archives allow. It goes on after a failure, and returns them all.
func (c *Contest) ImportBuiltins(ctx context.Context, archives corpus.Archives) error {
	s, err := c.look(ctx, Operator)
	if err != nil {
		return err
	}
	failures := map[string]error{}
	for _, t := range s.tasks {
		builtin, err := builtinFor(t.Origin.Builtin, t.Kind)
		if t.ready() || err != nil || failures[builtin.Archive] != nil {
			continue
		}
		failures[builtin.Archive] = c.importBuiltin(ctx, t.Slug, builtin, archives)
	}
	var all []error
	for _, archive := range sortedKeys(failures) {
		all = append(all, failures[archive])
	}
	return errors.Join(all...)
}

func (c *Contest) importBuiltin(ctx context.Context, slug string, builtin corpus.Builtin, archives corpus.Archives) error {
	loaded, err := builtin.Load(ctx, archives)
	if err != nil {
		return err
	}
	packed, err := packCorpus(builtin.Task, loaded)
	if err != nil {
		return err
	}
	return c.change(ctx, Operator, func(s *scene, tx *store.Tx) error {
		t := s.taskBySlug(slug)
		if t == nil || t.ready() {
			return nil // another server was quicker
		}
		row := t.Task
		return s.installCorpus(tx, &row, packed)
	})
}

// builtinCorpus loads a built-in corpus for an organizer's task: as it was first
// imported if it has been, so that no archive need be at hand.
func (s *scene) builtinCorpus(name string, kind corpus.Kind) (*Corpus, error) {
	builtin, err := builtinFor(name, kind)
	if err != nil {
		return nil, err
	}
	loaded := &corpus.Corpus{}
	if t := s.taskBySlug(builtin.Name); t != nil && t.builtin() && t.ready() {
		for split, into := range map[string]**corpus.Split{corpus.Train: &loaded.Train, corpus.Dev: &loaded.Dev, corpus.Test: &loaded.Test} {
			if *into, err = s.db.Split(find(t.golds, func(g *store.Gold) bool { return g.Split == split }).ID); err != nil {
				return nil, err
			}
		}
	} else if loaded, err = builtin.Load(s.ctx, s.options.Archives); err != nil {
		return nil, AsInvalid(err)
	}
	spec := builtin.Task
	if stats := loaded.Train.Stats(); kind != spec.Kind {
		spec.Kind, spec.Types = kind, nil
		if kind == corpus.Entities {
			spec.Types = sortedKeys(stats.ByMentionType)
		}
	}
	return &Corpus{spec, loaded}, nil
}
