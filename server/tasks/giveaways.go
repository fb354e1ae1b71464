package tasks

import (
	"context"
	"errors"
	"fmt"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/importer"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/state"
	"github.com/ddiboard/ddiboard/server/store"
)

// This file is for stored tasks whose blind test download tells its answers, which no import allows.

const (
	mendedNote         = "The pairs were given a new order and new ids, because the blind download gave answers away."
	mendedAnnouncement = "The pairs of this task have a new order and new ids. Please download its splits again."
)

// organizerWarnings are the warnings, and what the task's blind test download gives away. That tells of the gold.
func (s *Service) organizerWarnings(req *state.Request, t *contest.Task) ([]string, error) {
	warnings := warningsFor(req, t)
	if t.Origin.Builtin != "" {
		return warnings, nil // the gold is public anyway
	}
	gold := t.Gold(corpus.Test)
	if gold == nil {
		return warnings, nil
	}
	fit := s.scores.RequireFit(req, t, gold)
	if refusal, tooLarge := errors.AsType[*contest.Error](fit); tooLarge {
		warnings = append(warnings, refusal.Message)
	} else if fit != nil {
		return nil, fit
	}
	if gold.Note == mendedNote {
		warnings = append(warnings, mendedNote+" Whoever downloaded the test split before then may have those answers.")
	}
	found, err := s.giveawaysOf(req, t)
	if err != nil {
		return nil, err
	}
	if len(found) == 0 {
		return warnings, nil
	}
	for _, giveaway := range found {
		warnings = append(warnings, "The blind test download may give answers away. "+giveaway)
	}
	runs, err := req.DB.CountRunsInTask(t.ID)
	if err != nil {
		return nil, err
	}
	if runs == 0 {
		return append(warnings, "Correct the files and import them again, before a team sends a run."), nil
	}
	return append(warnings, "The task keeps its pairs and their ids, because teams' runs name them. "+
		"For scores that you can trust, make a new task on a test split that teams have not seen."), nil
}

// giveawaysOf examines the task's test gold, unless that was done when it was stored.
func (s *Service) giveawaysOf(req *state.Request, t *contest.Task) ([]string, error) {
	gold := t.Gold(corpus.Test)
	if gold.Giveaways != nil || !t.Kind.GivesMentions() {
		return gold.Giveaways, nil
	}
	return s.giveaways.Get(req.Ctx, gold.ID, func() ([]string, int64, error) {
		const fewSentences = 1 << 10
		split, err := readGold(req, gold)
		if err != nil {
			return nil, 0, err
		}
		return importer.Giveaways(t.Spec, split), fewSentences, nil
	})
}

// MendGiveaways gives the pairs an import's order and ids in each task that gives
// answers away and has no runs. A server calls it before it takes requests.
func (s *Service) MendGiveaways(ctx context.Context) error {
	req, err := s.state.Read(ctx, contest.Operator)
	if err != nil {
		return err
	}
	for _, t := range req.Tasks {
		if err := s.mendGiveaways(req, t); err != nil {
			return fmt.Errorf("examine task %s: %w", t.Slug, err)
		}
	}
	return nil
}

func (s *Service) mendGiveaways(req *state.Request, t *contest.Task) error {
	needed, err := s.needsMending(req, t)
	if err != nil || !needed {
		return err
	}
	var golds []*newGold
	for _, old := range t.Golds {
		split, err := readGold(req, old)
		if err != nil {
			return err
		}
		mended, err := importer.Mend(t.Spec, split)
		if err != nil {
			return s.hideUnmendable(req, t, err)
		}
		gold := describeGold(t.Spec, mended)
		if old == t.Gold(corpus.Test) && gold.Digest == old.Digest {
			return nil // the cause is in the documents' ids, which the desk tells
		}
		gold.TaskID, gold.Version, gold.State, gold.CreatedAt = t.ID, old.Version, old.State, old.CreatedAt
		gold.Note = old.Note
		if old == t.Gold(corpus.Test) {
			gold.Note = mendedNote
		}
		golds = append(golds, gold)
	}
	add := func(req *state.Request, tx *store.Tx) (string, error) { return storeMended(req, tx, t, golds) }
	return s.storeGolds(req.Ctx, t.Spec, golds, func() error { return s.state.WriteAsAdmin(req.Ctx, req.Viewer, add) })
}

func (s *Service) needsMending(req *state.Request, t *contest.Task) (bool, error) {
	if t.Origin.Builtin != "" || !t.Kind.GivesMentions() || t.AwaitsTest() {
		return false, nil
	}
	runs, err := req.DB.CountRunsInTask(t.ID)
	if err != nil || runs > 0 {
		return false, err
	}
	found, err := s.giveawaysOf(req, t)
	return len(found) > 0, err
}

func storeMended(
	req *state.Request, tx *store.Tx, examined *contest.Task, golds []*newGold,
) (did string, err error) {
	// Another server may have mended the task, or taken a run or a correction.
	t := req.TaskByID(examined.ID)
	if corpusIDs(t) != corpusIDs(examined) || len(t.Golds) != len(golds) {
		return "", nil
	}
	runs, err := tx.CountRunsInTask(t.ID)
	if err != nil || runs > 0 {
		return "", err
	}
	if err := removeCorpus(tx, t); err != nil {
		return "", err
	}
	for _, gold := range golds {
		if err := tx.AddGold(gold.Gold); err != nil {
			return "", err
		}
	}
	if !t.Draft {
		scope := store.Scope(t.Gate().Scope)
		err = tx.AddAnnouncement(&store.Announcement{Scope: scope, Body: mendedAnnouncement, CreatedAt: req.Now})
	}
	const text = "Gave the pairs of %s a new order and new ids, because its blind download gave answers away"
	return fmt.Sprintf(text, t.Slug), err
}

func (s *Service) hideUnmendable(req *state.Request, t *contest.Task, cause error) error {
	hide := func(_ *state.Request, tx *store.Tx, t *contest.Task) (string, error) {
		if t.Draft {
			return "", nil
		}
		row := t.TaskRecord
		row.Draft = true
		const did = "Made %s a draft, because its blind download gives answers away and cannot be mended: %v"
		return fmt.Sprintf(did, t.Slug, cause), tx.SaveTask(&row)
	}
	return s.state.WriteTask(req.Ctx, contest.Operator, t.Slug, hide)
}
