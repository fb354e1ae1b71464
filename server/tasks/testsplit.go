package tasks

import (
	"slices"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/importer"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/state"
	"github.com/ddiboard/ddiboard/server/store"
)

// This file gives a task a test split apart from the rest of its corpus, so that runs on dev can come first.

// A newTest is a test split that is yet to be stored, with its public share.
type newTest struct {
	gold  *newGold
	share []string
}

func describeTest(spec corpus.Task, split corpus.View) *newTest {
	return &newTest{gold: describeGold(spec, split), share: contest.DrawShare(split)}
}

// planTest keeps the task's train and dev, and reads a test split for them.
func planTest(req *state.Request, t *contest.Task, files *CorpusFiles) (corpusPlan, error) {
	if err := requireTestReplaceable(req, t); err != nil {
		return corpusPlan{}, err
	}
	stored, err := storedTraining(req, t)
	if err != nil {
		return corpusPlan{}, err
	}
	split, audit, err := importer.ImportTest(t.Spec, stored.Training(), files.Test, files.AcceptLoss)
	plan := corpusPlan{audit: audit, spec: t.Spec}
	if err != nil {
		return plan, contest.AsInvalid(err)
	}
	test := describeTest(t.Spec, split)
	if holdsGold(t, test.gold) {
		plan.digest = t.FilesDigest
	} else {
		plan.test = test
	}
	return plan, nil
}

// storedTraining returns a task's train and dev.
func storedTraining(req *state.Request, t *contest.Task) (stored corpus.Views, err error) {
	if stored.Train, err = readGold(req, t.Gold(corpus.Train)); err != nil {
		return stored, err
	}
	stored.Dev, err = readGold(req, t.Gold(corpus.Dev))
	return stored, err
}

// requireTestReplaceable refuses another test split once teams may be working on the present one.
func requireTestReplaceable(req *state.Request, t *contest.Task) error {
	runs, err := req.DB.CountRunsInTask(t.ID)
	if err != nil || runs == 0 {
		return err
	}
	for _, p := range t.Phases {
		if p.Split != corpus.Test {
			continue
		}
		runs, err := req.DB.CountRunsInPhase(p.ID)
		if err != nil {
			return err
		}
		if runs > 0 || p.Opened(req.Now) {
			return contest.Errorf(contest.Conflict, "Task %s has runs, and phase %s has opened, "+
				"so its test split cannot be replaced. To mend it, correct its gold.", t.Slug, p.Slug)
		}
	}
	return nil
}

// removeTest deletes every version of the task's test split.
func removeTest(tx *store.Tx, t *contest.Task) error {
	for _, gold := range t.Golds {
		if gold.Split != corpus.Test {
			continue
		}
		if err := tx.DeleteGold(gold.ID); err != nil {
			return err
		}
	}
	return nil
}

func isCorrected(t *contest.Task) bool {
	return slices.ContainsFunc(t.Golds, func(g *contest.Gold) bool { return g.Version > 1 })
}
