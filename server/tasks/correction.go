package tasks

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/importer"
	"github.com/ddiboard/ddiboard/scoring"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/state"
	"github.com/ddiboard/ddiboard/server/store"
	"github.com/ddiboard/ddiboard/server/validate"
)

// ProposeSplit imports a corrected test split as the next version of the gold, and
// starts rescoring. Teams see nothing of it until it is applied.
func (s *Service) ProposeSplit(
	ctx context.Context, v contest.Viewer, slug string, files importer.Source, acceptLoss bool, note string,
) (audit *importer.Audit, err error) {
	if err := requireUploaded(v, files); err != nil {
		return nil, err
	}
	correct := func(t *contest.Task, present corpus.View) (corrected corpus.View, err error) {
		if files.IsEmpty() {
			return nil, contest.Errorf(contest.Invalid, "Choose the files of the corrected split.")
		}
		files.Watch = watcherOf(ctx)
		corrected, audit, err = importer.Correct(t.Spec, present, files, acceptLoss)
		return corrected, contest.AsInvalid(err)
	}
	err = s.propose(ctx, v, slug, note, importCost(files), correct)
	return audit, err
}

// ProposeLabels is ProposeSplit for a few pairs: each line has a pair's id and its right label.
func (s *Service) ProposeLabels(ctx context.Context, v contest.Viewer, slug, lines, note string) error {
	return s.propose(ctx, v, slug, note, 0, func(t *contest.Task, current corpus.View) (corpus.View, error) {
		corrected, err := importer.Relabel(t.Spec, current, lines)
		return corrected, contest.AsInvalid(err)
	})
}

// A corrector makes the next version of a task's test split.
type corrector func(t *contest.Task, present corpus.View) (corpus.View, error)

// propose takes the memory that correct needs for its files.
func (s *Service) propose(
	ctx context.Context, v contest.Viewer, slug, note string, cost int64, correct corrector,
) error {
	req, t, err := s.state.ReadOrganizedTask(ctx, v, slug)
	if err != nil {
		return err
	}
	if err := validate.Line("reason for the correction", &note, 1, 500); err != nil {
		return contest.AsInvalid(err)
	}
	current := t.Gold(corpus.Test)
	if current == nil {
		return contest.Errorf(contest.Conflict, "The task has no test split yet, so there is nothing to correct.")
	}
	release, err := s.state.Reserve(ctx, max(cost, comparisonCost(current)))
	if err != nil {
		return err
	}
	defer release()
	gold, diff, err := correctGold(req, t, correct)
	if err != nil {
		return err
	}
	gold.TaskID, gold.Version, gold.State, gold.Note = t.ID, current.Version+1, contest.GoldProposed, note
	gold.Removed = slices.Concat(current.Removed, diff.Retired)
	return s.storeGolds(ctx, t.Spec, []*newGold{gold}, func() error {
		// The preview comes next. Nobody else can be asking for a staged gold's.
		known := func() (scoring.GoldDiff, error) { return diff, nil }
		if _, err := s.keepDiff(ctx, current, &gold.Gold, known); err != nil {
			return err
		}
		return s.addCorrection(req, slug, current, gold.Gold)
	})
}

func correctGold(req *state.Request, t *contest.Task, correct corrector) (*newGold, scoring.GoldDiff, error) {
	present, err := readGold(req, t.Gold(corpus.Test))
	if err != nil {
		return nil, scoring.GoldDiff{}, err
	}
	corrected, err := correct(t, present)
	if err != nil {
		return nil, scoring.GoldDiff{}, err
	}
	if err := watcherOf(req.Ctx).Tell("Comparing the two versions", 0, 0); err != nil {
		return nil, scoring.GoldDiff{}, err
	}
	gold := describeGold(t.Spec, corrected)
	diff := scoring.DiffGold(t.Spec, present, corrected)
	return gold, diff, checkCorrection(t, &gold.Gold, corrected, diff)
}

// addCorrection takes a staged gold, and the one that it was made from.
func (s *Service) addCorrection(req *state.Request, slug string, current *contest.Gold, gold contest.Gold) error {
	add := func(req *state.Request, tx *store.Tx, t *contest.Task) (string, error) {
		if t.Correction(corpus.Test) != nil || corpusIDs(t).test != current.ID {
			const problem = "Another correction came first. Apply or discard it, and then propose this one."
			return "", contest.Errorf(contest.Conflict, problem)
		}
		if err := req.RequireUnchanged(goldSnapshot(current)); err != nil {
			return "", err
		}
		gold.CreatedAt = req.Now
		if err := tx.AddGold(gold); err != nil {
			return "", err
		}
		if err := state.RequireStorage(tx, t.Campaign, "This correction"); err != nil {
			return "", err
		}
		_, err := tx.Enqueue(store.RescoreJob{GoldID: gold.ID})
		return fmt.Sprintf("Proposed version %d of the gold of %s: %s", gold.Version, slug, gold.Note), err
	}
	return s.state.WriteTask(req.Ctx, req.Viewer, slug, add)
}

// checkCorrection refuses what is more likely the wrong file than a correction.
func checkCorrection(t *contest.Task, gold *contest.Gold, corrected corpus.View, diff scoring.GoldDiff) error {
	if diff.Empty() {
		return contest.Errorf(contest.Invalid, "That is the gold as it stands: nothing would change.")
	}
	if !contest.SameGold(gold, t.Gold(corpus.Test)) {
		const problem = "Most of these documents are not in the test split. A new split needs a new task."
		return contest.Errorf(contest.Invalid, problem)
	}
	if err := refuseHandedOverDocuments(t, gold); err != nil {
		return err
	}
	if len(diff.Moved) > 0 {
		return contest.Errorf(contest.Invalid, "Runs would no longer mean what their teams meant, "+
			"because %d of the old ids now name other things (first: %.80q). "+
			"Edit the present split's download, which keeps its ids and sentences.", len(diff.Moved), diff.Moved[0])
	}
	var types map[string]int
	switch {
	case t.Kind.TypesRelations():
		types = gold.Stats.ByType
	case t.Kind.Typed():
		types = gold.Stats.ByMentionType
	}
	for _, name := range slices.Sorted(maps.Keys(types)) {
		if !slices.Contains(t.Spec.Types, name) {
			const problem = "The corrected split has the type %.60q, which the task lacks."
			return contest.Errorf(contest.Invalid, problem, name)
		}
	}
	share := slices.Sorted(slices.Values(t.Share))
	shared := 0
	for document := range corpus.Each(corrected) {
		if _, isShared := slices.BinarySearch(share, document.ID); isShared {
			shared++
		}
	}
	if len(t.Share) > 0 && (shared == 0 || shared == corrected.Len()) {
		const problem = "The corrected split must keep documents both inside and outside the public share, under " +
			"their old ids."
		return contest.Errorf(contest.Invalid, problem)
	}
	return nil
}

// changeCorrection runs do in an audited transaction, on a task's waiting correction.
func (s *Service) changeCorrection(
	ctx context.Context, v contest.Viewer, slug, verb string, do func(*store.Tx, *contest.Gold) error,
) error {
	return s.state.WriteTask(ctx, v, slug, func(req *state.Request, tx *store.Tx, t *contest.Task) (string, error) {
		gold := t.Correction(corpus.Test)
		if gold == nil {
			return "", contest.Errorf(contest.Conflict, "No correction is waiting: it has been applied or discarded.")
		}
		if err := req.RequireUnchanged(correctionSnapshot(gold)); err != nil {
			return "", err
		}
		return fmt.Sprintf("%s version %d of the gold of %s", verb, gold.Version, slug), do(tx, gold)
	})
}

// ApplyGold puts the proposed gold in force, as soon as every run has its new score.
func (s *Service) ApplyGold(ctx context.Context, v contest.Viewer, slug string) error {
	return s.changeCorrection(ctx, v, slug, "Applied", func(tx *store.Tx, gold *contest.Gold) error {
		if err := tx.SetGoldState(gold.ID, contest.GoldApplying); err != nil {
			return err
		}
		_, err := tx.Enqueue(store.RescoreJob{GoldID: gold.ID})
		return err
	})
}

// DiscardGold forgets the proposed gold.
func (s *Service) DiscardGold(ctx context.Context, v contest.Viewer, slug string) error {
	err := s.changeCorrection(ctx, v, slug, "Discarded", func(tx *store.Tx, gold *contest.Gold) error {
		return tx.DeleteGold(gold.ID)
	})
	if err == nil {
		s.sweepGolds(context.WithoutCancel(ctx))
	}
	return err
}
