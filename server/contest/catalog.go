package contest

import (
	"cmp"
	"context"
	"slices"
	"sync/atomic"
	"time"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/server/store"
)

// A catalog is one revision of the tasks and teams, linked up. It is shared
// between requests and never changed.
type catalog struct {
	revision int64
	tasks    []*task
	// teams are in alphabetical order.
	teams          []store.Team
	teamByID       map[int64]*store.Team
	organizerTeams []int64
	overlapCache   overlapCache
	// unsaved is taken by the one request that stores these fingerprints.
	unsaved atomic.Pointer[[]store.Fingerprint]
}

type task struct {
	store.Task
	phases []*phase
	// golds holds every version of every split, oldest first.
	golds []*store.Gold
	// guards lists, by split, the unpublished blind phases of any task whose answers its gold or scores would tell.
	guards map[string][]*phase
	// withheld names, by split, a blind phase whose answers the split's download would give away.
	withheld map[string]*phase
	// overlaps are those with the test split, while a phase keeps it secret.
	overlaps overlaps
}

type phase struct {
	store.Phase
	task *task
}

// currentCatalog returns the catalog of at least this revision.
func (c *Contest) currentCatalog(ctx context.Context, revision int64) (*catalog, error) {
	if cached := c.catalog.Load(); cached != nil && cached.revision >= revision {
		return cached, nil
	}
	defer c.keepFingerprints(ctx) // once the lock is free
	c.loadingCatalog.Lock()
	defer c.loadingCatalog.Unlock()
	var current *catalog
	err := c.store.Snapshot(ctx, func(db store.Reader) (err error) {
		current, err = c.catalogIn(db, revision)
		return err
	})
	return current, err
}

// catalogIn is currentCatalog inside a transaction.
func (c *Contest) catalogIn(db store.Reader, revision int64) (*catalog, error) {
	cached := c.catalog.Load()
	if cached != nil && cached.revision >= revision {
		return cached, nil
	}
	rows, err := db.Catalog()
	if err != nil {
		return nil, err
	}
	var last overlapCache
	if cached != nil {
		last = cached.overlapCache
	}
	loaded := link(rows)
	if err := loaded.setGuards(newOverlapFinder(db, last)); err != nil {
		return nil, err
	}
	c.catalog.Store(loaded)
	return loaded, nil
}

func link(rows store.Catalog) *catalog {
	c := &catalog{
		revision: rows.Revision, teams: rows.Teams, organizerTeams: rows.OrganizerTeams,
		teamByID: make(map[int64]*store.Team, len(rows.Teams)),
	}
	for i := range c.teams {
		c.teamByID[c.teams[i].ID] = &c.teams[i]
	}
	for _, row := range rows.Tasks {
		c.tasks = append(c.tasks, &task{Task: row, guards: map[string][]*phase{}, withheld: map[string]*phase{}})
	}
	for i := range rows.Golds {
		t := c.taskByID(rows.Golds[i].TaskID)
		t.golds = append(t.golds, &rows.Golds[i])
	}
	for _, row := range rows.Phases {
		t := c.taskByID(row.TaskID)
		t.phases = append(t.phases, &phase{row, t})
	}
	return c
}

func find[T any](list []*T, match func(*T) bool) *T {
	if i := slices.IndexFunc(list, match); i >= 0 {
		return list[i]
	}
	return nil
}

func (c *catalog) taskByID(id int64) *task {
	return find(c.tasks, func(t *task) bool { return t.ID == id })
}

func (c *catalog) taskBySlug(slug string) *task {
	return find(c.tasks, func(t *task) bool { return t.Slug == slug })
}

// teamName is empty for a team newer than the catalog.
func (c *catalog) teamName(id int64) string {
	if team := c.teamByID[id]; team != nil {
		return team.Name
	}
	return ""
}

// owner is the name of a run's team, or of its baseline.
func (c *catalog) owner(run *store.Run) string { return cmp.Or(run.Baseline, c.teamName(run.TeamID)) }

// gold returns the current version of a split, or nil while the corpus is missing.
func (t *task) gold(split string) *store.Gold {
	return find(t.golds, func(g *store.Gold) bool { return g.Split == split && g.State == store.GoldCurrent })
}

// correction returns the version of a split that is not yet in force, or nil.
func (t *task) correction(split string) *store.Gold {
	return find(t.golds, func(g *store.Gold) bool {
		return g.Split == split && (g.State == store.GoldProposed || g.State == store.GoldApplying)
	})
}

func (t *task) ready() bool { return len(t.golds) > 0 }

func (t *task) phaseByID(id int64) *phase {
	return find(t.phases, func(p *phase) bool { return p.ID == id })
}

func (t *task) phaseBySlug(slug string) *phase {
	return find(t.phases, func(p *phase) bool { return p.Slug == slug })
}

// defaultPhase is the test-split phase that opened last or, before any has, the one that opens first.
func (t *task) defaultPhase(now time.Time) *phase {
	var opened, coming *phase
	for _, p := range t.phases {
		switch {
		case p.Split != corpus.Test:
		case p.opened(now) && (opened == nil || !p.start().Before(opened.start())):
			opened = p
		case !p.opened(now) && (coming == nil || p.start().Before(coming.start())):
			coming = p
		}
	}
	if opened != nil {
		return opened
	}
	if coming != nil {
		return coming
	}
	return t.phases[0]
}

// start is when the phase opens. With no opening time, it has been open since
// it was added, or always if it came with its task.
func (p *phase) start() time.Time {
	switch {
	case p.Opens != nil:
		return *p.Opens
	case p.CreatedAt.After(p.task.CreatedAt):
		return p.CreatedAt
	}
	return time.Time{}
}

func (p *phase) opened(now time.Time) bool { return p.Opens == nil || !now.Before(*p.Opens) }

// held reports whether the phase is blind and not yet published.
func (p *phase) held() bool { return p.Blind() && p.PublishedAt == nil }
