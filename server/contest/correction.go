package contest

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/scoring"
	"github.com/ddiboard/ddiboard/server/store"
	"github.com/ddiboard/ddiboard/server/typed"
)

// ProposeSplit imports a corrected test split as the next version of the gold, and
// starts rescoring. Teams see nothing of it until it is applied.
func (c *Contest) ProposeSplit(ctx context.Context, v Viewer, slug string, files []corpus.File, acceptLoss bool, note string) (audit *corpus.Audit, err error) {
	err = c.propose(ctx, v, slug, note, func(t *task, present *corpus.Split) (corrected *corpus.Split, err error) {
		if len(files) == 0 {
			return nil, Errorf(Invalid, "Choose the files of the corrected split.")
		}
		corrected, audit, err = corpus.ImportCorrection(t.Spec, present, corpus.Source{Files: files}, acceptLoss)
		return corrected, AsInvalid(err)
	})
	return audit, err
}

// ProposeLabels is ProposeSplit for a few pairs: each line has a pair's id and its right label.
func (c *Contest) ProposeLabels(ctx context.Context, v Viewer, slug, lines, note string) error {
	return c.propose(ctx, v, slug, note, func(t *task, current *corpus.Split) (*corpus.Split, error) {
		return relabel(t, current, lines)
	})
}

func relabel(t *task, current *corpus.Split, lines string) (*corpus.Split, error) {
	if t.Kind == corpus.Entities {
		return nil, Errorf(Invalid, "An entities task has no pairs to relabel. Upload the corrected split.")
	}
	labels := map[string]corpus.Label{"none": corpus.None}
	if t.Kind == corpus.Detection {
		labels["interaction"] = corpus.Untyped
	}
	for _, name := range t.Spec.Types {
		labels[name] = corpus.Label(name)
	}
	pairs := corpus.Candidates(current.Documents)
	corrected := &corpus.Split{Name: current.Name, Documents: current.Documents, Labels: slices.Clone(current.Labels)}
	for n, line := range strings.Split(lines, "\n") {
		fields := strings.Fields(line)
		if len(fields) == 0 {
			continue
		}
		i := slices.IndexFunc(pairs, func(c corpus.Candidate) bool { return c.ID == fields[0] })
		if i < 0 {
			return nil, Errorf(Invalid, "Line %d: the test split has no pair %.80q.", n+1, fields[0])
		}
		label, known := labels[strings.Join(fields[1:], " ")]
		if !known {
			return nil, Errorf(Invalid, "Line %d: after the id, write one of %s.", n+1, strings.Join(sortedKeys(labels), ", "))
		}
		corrected.Labels[i] = label
	}
	return corrected, nil
}

func (c *Contest) propose(ctx context.Context, v Viewer, slug, note string, correct func(*task, *corpus.Split) (*corpus.Split, error)) error {
	s, t, err := c.oversee(ctx, v, slug)
	if err != nil {
		return err
	}
	if err := typed.Line("reason for the correction", &note, 1, 500); err != nil {
		return AsInvalid(err)
	}
	current := t.gold(corpus.Test)
	key, err := s.answerKey(t, current)
	if err != nil {
		return err
	}
	corrected, err := correct(t, key.split)
	if err != nil {
		return err
	}
	corrected.Name = corpus.Test
	gold, err := packSplit(corrected)
	if err != nil {
		return err
	}
	diff := scoring.DiffGold(t.Spec, key.split, corrected)
	if err := checkCorrection(t, &gold, corrected, diff); err != nil {
		return err
	}
	gold.TaskID, gold.Version, gold.State, gold.Note = t.ID, current.Version+1, store.GoldProposed, note
	gold.Removed = slices.Concat(current.Removed, diff.Retired)
	return c.organizeTask(ctx, v, slug, func(s *scene, tx *store.Tx, t *task) (string, error) {
		if t.correction(corpus.Test) != nil || t.gold(corpus.Test).ID != current.ID {
			return "", Errorf(Conflict, "Another correction came first. Apply or discard it, and then propose this one.")
		}
		if err := s.requireUnchanged(goldSnapshot(current)); err != nil {
			return "", err
		}
		gold.CreatedAt = s.now
		if err := tx.AddGold(&gold); err != nil {
			return "", err
		}
		_, err := tx.Enqueue(store.RescoreJob{GoldID: gold.ID})
		return fmt.Sprintf("Proposed version %d of the gold of %s: %s", gold.Version, slug, note), err
	})
}

// checkCorrection refuses what is more likely the wrong file than a correction.
func checkCorrection(t *task, gold *store.Gold, corrected *corpus.Split, diff scoring.GoldDiff) error {
	if diff.Empty() {
		return Errorf(Invalid, "That is the gold as it stands: nothing would change.")
	}
	if !sameGold(gold, t.gold(corpus.Test)) {
		return Errorf(Invalid, "Most of these documents are not in the test split. A new split needs a new task.")
	}
	if len(diff.Moved) > 0 {
		return Errorf(Invalid, "Runs would no longer mean what their teams meant, because %d of the old ids now name other things (first: %.80q). "+
			"Edit the present split's download, which keeps its ids and sentences.", len(diff.Moved), diff.Moved[0])
	}
	types := map[corpus.Kind]map[string]int{corpus.Classification: gold.Stats.ByType, corpus.Entities: gold.Stats.ByMentionType}[t.Kind]
	for _, name := range sortedKeys(types) {
		if !slices.Contains(t.Spec.Types, name) {
			return Errorf(Invalid, "The corrected split has the type %.60q, which the task lacks.", name)
		}
	}
	shared := 0
	for _, document := range corrected.Documents {
		if slices.Contains(t.Share, document.ID) {
			shared++
		}
	}
	if len(t.Share) > 0 && (shared == 0 || shared == len(corrected.Documents)) {
		return Errorf(Invalid, "The corrected split must keep documents both inside and outside the public share, under their old ids.")
	}
	return nil
}

// settle is organize for calls on a task's proposed gold.
func (c *Contest) settle(ctx context.Context, v Viewer, slug, verb string, do func(*store.Tx, *store.Gold) error) error {
	return c.organizeTask(ctx, v, slug, func(s *scene, tx *store.Tx, t *task) (string, error) {
		gold := t.correction(corpus.Test)
		if gold == nil {
			return "", Errorf(Conflict, "No correction is waiting: it has been applied or discarded.")
		}
		if err := s.requireUnchanged(correctionSnapshot(gold)); err != nil {
			return "", err
		}
		return fmt.Sprintf("%s version %d of the gold of %s", verb, gold.Version, slug), do(tx, gold)
	})
}

// ApplyGold puts the proposed gold in force, as soon as every run has its new score.
func (c *Contest) ApplyGold(ctx context.Context, v Viewer, slug string) error {
	return c.settle(ctx, v, slug, "Applied", func(tx *store.Tx, gold *store.Gold) error {
		if err := tx.SetGoldState(gold.ID, store.GoldApplying); err != nil {
			return err
		}
		_, err := tx.Enqueue(store.RescoreJob{GoldID: gold.ID})
		return err
	})
}

// DiscardGold forgets the proposed gold.
func (c *Contest) DiscardGold(ctx context.Context, v Viewer, slug string) error {
	return c.settle(ctx, v, slug, "Discarded", func(tx *store.Tx, gold *store.Gold) error { return tx.DeleteGold(gold.ID) })
}
