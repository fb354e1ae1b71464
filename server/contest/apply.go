package contest

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/server/store"
	"github.com/ddiboard/ddiboard/server/taskfile"
)

// Settings are what an organizer has decided about a task.
type Settings struct {
	*taskfile.Definition
	// Imported is when the task got its own corpus. It is zero for a built-in one.
	Imported time.Time
}

// Settings returns a task as its task file would have it.
func (c *Contest) Settings(ctx context.Context, v Viewer, slug string) (*Settings, error) {
	_, t, err := c.oversee(ctx, v, slug)
	if err != nil {
		return nil, err
	}
	return t.settings(), nil
}

// An Edit asks that a task match a definition.
type Edit struct {
	Definition *taskfile.Definition
	// Files are those that the definition's paths name. Corpus stands in for them if they
	// have been read already. With neither, a task keeps the own corpus that it has.
	Files  *CorpusFiles
	Corpus *Corpus
	// New refuses a task that exists.
	New bool
	// Snapshot gives what the sender's form shows of stored settings. It is nil where there is no form.
	Snapshot func(*Settings) Snapshot
	// RefuseLoss refuses, as Unconfirmed, an edit that would destroy something for good.
	RefuseLoss bool
	// DryRun says what would happen, and stores nothing.
	DryRun bool
}

// Applied says what an edit did.
type Applied struct {
	Created bool `json:"created"`
	// Changes is empty if the task was already as defined.
	Changes []string `json:"changes"`
	// Consequences follow from the changes. A page shows them beforehand.
	Consequences []string `json:"consequences"`
	// Warnings are what the organizer should know about the corpus, and about how the phases affect others.
	Warnings []string `json:"warnings"`
	// Kept, if not empty, says why the task kept its corpus although other files may have been meant.
	Kept string `json:"kept,omitempty"`
	// Audit is that of the import, if there was one.
	Audit *corpus.Audit `json:"-"`
}

var errDryRun = errors.New("a dry run is rolled back")

// EditTask creates a task, or changes it to match its definition. Its result
// is never nil: beside an error, it has the audit of files that were refused.
func (c *Contest) EditTask(ctx context.Context, v Viewer, edit Edit) (*Applied, error) {
	applied := &Applied{Changes: []string{}, Consequences: []string{}, Warnings: []string{}}
	s, err := c.lookAsOrganizer(ctx, v)
	if err != nil {
		return applied, err
	}
	// The transaction checks again. An import is slow, and its refusal would hide these.
	if err := v.requireFirstSending(s.db); err != nil {
		return applied, err
	}
	if err := s.checkEdit(edit); err != nil {
		return applied, err
	}
	plan, err := s.planCorpus(edit)
	applied.Audit, applied.Kept = plan.audit, plan.why
	if err != nil {
		return applied, err
	}
	err = c.organize(ctx, v, func(s *scene, tx *store.Tx) (string, error) {
		did, err := s.applyEdit(tx, edit, plan, applied)
		if err == nil && edit.DryRun {
			return "", errDryRun
		}
		return did, err
	})
	if errors.Is(err, errDryRun) {
		return applied, nil
	}
	if err != nil {
		return applied, err
	}
	// The phases may rank on other documents than before.
	if err := c.updateScores(ctx, v, edit.Definition.Slug); err != nil {
		return applied, err
	}
	s, t, err := c.oversee(ctx, v, edit.Definition.Slug)
	if err != nil {
		return applied, err
	}
	applied.Warnings, err = s.organizerWarnings(t)
	return applied, err
}

func (s *scene) checkEdit(edit Edit) error {
	old := s.taskBySlug(edit.Definition.Slug)
	if old != nil && edit.New {
		return Errorf(Conflict, "There is already a task %s. Choose another slug.", old.Slug)
	}
	if old != nil && edit.Snapshot != nil {
		if err := s.requireUnchanged(edit.Snapshot(old.settings())); err != nil {
			return err
		}
	}
	return AsInvalid(edit.Definition.Normalize())
}

func (s *scene) applyEdit(tx *store.Tx, edit Edit, plan corpusPlan, applied *Applied) (did string, err error) {
	if err := s.checkEdit(edit); err != nil {
		return "", err
	}
	old := s.taskBySlug(edit.Definition.Slug)
	if old.corpusID() != plan.storedID {
		return "", Errorf(Conflict, "The task's corpus changed a moment ago, so nothing was done. Try again.")
	}
	if old == nil {
		applied.Created = true
		old = &task{Task: store.Task{Code: newCode(), CreatedAt: s.now}}
	}
	d := matchPhases(old.definition(), edit.Definition)
	if !applied.Created {
		applied.Changes = differences(old.definition(), d)
	}
	if !applied.Created && plan.packed != nil {
		applied.Changes = append(applied.Changes, "the corpus's documents")
	}
	if !applied.Created && len(applied.Changes) == 0 {
		return "", recordFiles(tx, old, plan.digest)
	}
	if err := s.checkPhases(old, d); err != nil {
		return "", err
	}
	if plan.packed != nil && !applied.Created {
		if err := s.requireReplaceable(old); err != nil {
			return "", err
		}
	}
	if applied.Consequences, err = s.confirmEdit(edit, old, d, plan.packed); err != nil {
		return "", err
	}
	if err := s.storeEdit(tx, old, d, plan); err != nil {
		return "", err
	}
	if applied.Created {
		return "Created task " + d.Slug, nil
	}
	kept, err := s.keepTeamsIn(tx, old, d)
	if kept != "" {
		applied.Changes = append(applied.Changes, kept)
	}
	return fmt.Sprintf("Changed task %s: %s", d.Slug, strings.Join(applied.Changes, "; ")), err
}

// recordFiles notes which files a corpus that was kept stands for.
func recordFiles(tx *store.Tx, t *task, digest string) error {
	if t.FilesDigest == digest {
		return nil
	}
	row := t.Task
	row.FilesDigest = digest
	return tx.SaveTask(&row)
}

func (s *scene) storeEdit(tx *store.Tx, old *task, d *taskfile.Definition, plan corpusPlan) error {
	t := *old
	t.FilesDigest = plan.digest
	if plan.packed == nil {
		return s.define(tx, &t, d)
	}
	if err := removeCorpus(tx, old); err != nil {
		return err
	}
	t.Share, t.GoldReleased = plan.packed.share, false
	t.GoldWasReleased = old.GoldWasReleased && sameGold(old.gold(corpus.Test), plan.packed.test())
	if err := s.define(tx, &t, d); err != nil {
		return err
	}
	return s.installCorpus(tx, &t.Task, plan.packed)
}

func removeCorpus(tx *store.Tx, t *task) error {
	if err := tx.DeleteBaselineRuns(t.ID); err != nil {
		return err
	}
	for _, gold := range t.golds {
		if err := tx.DeleteGold(gold.ID); err != nil {
			return err
		}
	}
	return nil
}

// define stores a definition, whose phases have been matched, in t, which is a private copy.
func (s *scene) define(tx *store.Tx, t *task, d *taskfile.Definition) error {
	t.Slug, t.Title, t.Description, t.Kind = d.Slug, d.Title, d.Description, d.Kind
	t.Origin, t.NoneLabels, t.Labels = store.Origin(d.Corpus), d.None, d.Labels
	t.Draft, t.Registration, t.Terms = d.Draft, d.Registration, d.Terms
	if err := tx.SaveTask(&t.Task); err != nil {
		return err
	}
	return s.definePhases(tx, t, d)
}

// DeleteTask removes an organizer's task in which no team has a run.
func (c *Contest) DeleteTask(ctx context.Context, v Viewer, slug string) error {
	return c.organizeTask(ctx, v, slug, func(_ *scene, tx *store.Tx, t *task) (string, error) {
		runs, err := tx.CountRuns(store.Run{TaskID: t.ID})
		if err != nil {
			return "", err
		}
		if runs > 0 || t.builtin() {
			return "", Errorf(Conflict, "A built-in task, or one with runs, cannot be deleted. Make it a draft to hide it.")
		}
		return "Deleted task " + t.Slug, tx.DeleteTask(t.ID)
	})
}
