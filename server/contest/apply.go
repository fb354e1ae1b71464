package contest

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/ddiboard/ddiboard/server/store"
	"github.com/ddiboard/ddiboard/server/taskfile"
)

// Applied says what applying a definition did.
type Applied struct {
	Created bool `json:"created"`
	// Changes is empty if the task was already as defined.
	Changes []string `json:"changes"`
	// Warnings are what the organizer should know about how the phases affect others.
	Warnings []string `json:"warnings"`
}

// Definition returns a task as its task file would have it.
func (c *Contest) Definition(ctx context.Context, v Viewer, slug string) (*taskfile.Definition, error) {
	_, t, err := c.oversee(ctx, v, slug)
	if err != nil {
		return nil, err
	}
	return t.definition(), nil
}

// Apply creates a task, or changes it to match its definition. own is the corpus
// that the definition's paths name. It is nil for a built-in corpus, and to keep
// the one that the task has.
func (c *Contest) Apply(ctx context.Context, v Viewer, d *taskfile.Definition, own *Corpus) (*Applied, error) {
	return c.applyDefinition(ctx, v, d, own, false)
}

// Create is Apply for a task that must not exist yet.
func (c *Contest) Create(ctx context.Context, v Viewer, d *taskfile.Definition, own *Corpus) (*Applied, error) {
	return c.applyDefinition(ctx, v, d, own, true)
}

func (c *Contest) applyDefinition(ctx context.Context, v Viewer, d *taskfile.Definition, own *Corpus, onlyNew bool) (*Applied, error) {
	s, err := c.lookAsOrganizer(ctx, v)
	if err != nil {
		return nil, err
	}
	if err := d.Normalize(); err != nil {
		return nil, AsInvalid(err)
	}
	if d.Corpus.Builtin != "" && !s.taskBySlug(d.Slug).keepsCorpus(d) {
		if own, err = s.builtinCorpus(d.Corpus.Builtin, d.Kind); err != nil {
			return nil, err
		}
	}
	var packed *packedCorpus
	if own != nil {
		if packed, err = packCorpus(own.Task, own.Corpus); err != nil {
			return nil, err
		}
	}
	applied := &Applied{Changes: []string{}}
	err = c.organize(ctx, v, func(s *scene, tx *store.Tx) (string, error) {
		if onlyNew && s.taskBySlug(d.Slug) != nil {
			return "", Errorf(Conflict, "There is already a task %s. Choose another slug.", d.Slug)
		}
		return s.apply(tx, d, packed, applied)
	})
	if err != nil {
		return nil, err
	}
	s, t, err := c.oversee(ctx, v, d.Slug)
	if err != nil {
		return nil, err
	}
	applied.Warnings = s.warnings(t)
	return applied, nil
}

// keepsCorpus reports whether a definition names the corpus that the task, which may be nil, has.
func (t *task) keepsCorpus(d *taskfile.Definition) bool {
	return t != nil && t.Origin == store.Origin(d.Corpus) && t.Kind == d.Kind
}

func (s *scene) apply(tx *store.Tx, d *taskfile.Definition, packed *packedCorpus, applied *Applied) (did string, err error) {
	old := s.taskBySlug(d.Slug)
	if packed == nil && !old.keepsCorpus(d) {
		return "", Errorf(Invalid, "The task needs its corpus: give the train and test files.")
	}
	t := &task{Task: store.Task{Code: newCode(), CreatedAt: s.now}}
	if applied.Created = old == nil; !applied.Created {
		*t = *old
		applied.Changes = differences(old.definition(), d)
		if packed != nil && old.holds(packed) {
			packed = nil
		}
		if packed != nil {
			applied.Changes = append(applied.Changes, "the corpus's documents")
			if err := s.removeCorpus(tx, old); err != nil {
				return "", err
			}
		}
		if len(applied.Changes) == 0 {
			return "", nil
		}
	}
	if packed != nil {
		t.Share = packed.share
	}
	if err := s.define(tx, t, d); err != nil {
		return "", err
	}
	if packed != nil {
		err = s.installCorpus(tx, &t.Task, packed)
	}
	if applied.Created {
		return "Created task " + d.Slug, err
	}
	return fmt.Sprintf("Changed task %s: %s", d.Slug, strings.Join(applied.Changes, "; ")), err
}

func (s *scene) removeCorpus(tx *store.Tx, t *task) error {
	if t.builtin() {
		return Errorf(Conflict, "The built-in task %s keeps its corpus and its kind. Give your task another slug.", t.Slug)
	}
	if runs, err := tx.CountRuns(store.Run{TaskID: t.ID}); err != nil {
		return err
	} else if runs > 0 {
		return Errorf(Conflict, "Task %s has runs, so its corpus and its kind cannot change. To mend the test split, correct its gold.", t.Slug)
	}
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

// define stores a definition in t, which is a private copy, and in its phases.
func (s *scene) define(tx *store.Tx, t *task, d *taskfile.Definition) error {
	t.Slug, t.Title, t.Description, t.Kind, t.Origin = d.Slug, d.Title, d.Description, d.Kind, store.Origin(d.Corpus)
	t.Draft, t.Registration, t.Terms = d.Draft, d.Registration, d.Terms
	if err := tx.SaveTask(&t.Task); err != nil {
		return err
	}
	for _, old := range t.phases {
		i := slices.IndexFunc(d.Phases, func(p taskfile.Phase) bool { return p.Slug == old.Slug })
		runs, err := tx.CountRuns(store.Run{PhaseID: old.ID})
		switch {
		case err != nil:
		case runs == 0 && i < 0:
			err = tx.DeletePhase(old.ID)
		case i >= 0 && old.PublishedAt != nil && !old.endsAs(d.Phases[i]):
			err = Errorf(Conflict, "Phase %s is published, so its times, its feedback and its ranking cannot change. Add a new phase instead.", old.Slug)
		case runs == 0:
		case i < 0 || d.Phases[i].Split != old.Split:
			err = Errorf(Conflict, "Phase %s has runs, so it cannot be removed, renamed or moved to another split. Close it instead.", old.Slug)
		case d.Phases[i].Feedback == store.FeedbackPublicShare && old.Feedback != store.FeedbackPublicShare:
			err = Errorf(Conflict, "Phase %s has runs that were not scored on a public share. Add a new phase instead.", old.Slug)
		}
		if err != nil {
			return err
		}
	}
	for position, p := range d.Phases {
		if p.Feedback == store.FeedbackPublicShare && len(t.Share) == 0 {
			return Errorf(Invalid, "Phase %s: a public share needs a corpus with at least two test documents.", p.Slug)
		}
		row := store.Phase{TaskID: t.ID, Slug: p.Slug, CreatedAt: s.now}
		if old := t.phaseBySlug(p.Slug); old != nil {
			row = old.Phase
		}
		row.Position, row.Split, row.Opens, row.Closes = position, p.Split, p.Opens.Stored(), p.Closes.Stored()
		row.RunsTotal, row.RunsPerDay = limitOf(p.RunsTotal), limitOf(p.RunsPerDay)
		row.Feedback, row.Counts, row.Unranked = p.Feedback, p.Counts, p.Unranked
		if err := tx.SavePhase(&row); err != nil {
			return err
		}
	}
	return nil
}

// endsAs reports whether a definition leaves alone all that decided the phase's final board.
func (p *phase) endsAs(d taskfile.Phase) bool {
	same := func(a, b *time.Time) bool { return a == b || a != nil && b != nil && a.Equal(*b) }
	return p.Feedback == d.Feedback && p.Counts == d.Counts && p.Unranked == d.Unranked &&
		same(p.Opens, d.Opens.Stored()) && same(p.Closes, d.Closes.Stored())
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
