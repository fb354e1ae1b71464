package contest

import (
	"cmp"
	"slices"
	"time"

	"github.com/ddiboard/ddiboard/corpus"
)

// Records are the stored things that nearly every request needs, and that seldom change.
type Records struct {
	Revision int64
	Tasks    []TaskRecord
	Phases   []PhaseRecord
	Golds    []Gold
	Teams    []Team
	// OrganizerTeams have an organizer among their members.
	OrganizerTeams []int64
}

// A Catalog is one revision of the tasks and teams, linked up. It is shared
// between requests and never changed.
type Catalog struct {
	Revision int64
	Tasks    []*Task
	// Teams are in alphabetical order.
	Teams          []Team
	TeamByID       map[int64]*Team
	OrganizerTeams []int64
	overlapCache   overlapCache
}

// NewCatalog links up the records, and works out which splits each blind phase hides.
// It reuses the comparisons of the previous catalog, which may be nil.
func NewCatalog(records Records, previous *Catalog, load FingerprintLoader) (*Catalog, error) {
	var last overlapCache
	if previous != nil {
		last = previous.overlapCache
	}
	c := link(records)
	if err := c.setGuards(newOverlapFinder(load, last)); err != nil {
		return nil, err
	}
	return c, nil
}

// link gives each task its phases and golds.
func link(records Records) *Catalog {
	c := &Catalog{
		Revision:       records.Revision,
		Teams:          records.Teams,
		TeamByID:       make(map[int64]*Team, len(records.Teams)),
		OrganizerTeams: records.OrganizerTeams,
	}
	for i := range c.Teams {
		c.TeamByID[c.Teams[i].ID] = &c.Teams[i]
	}
	for _, record := range records.Tasks {
		t := &Task{TaskRecord: record, HiddenBy: map[string][]*Phase{}, BlockedBy: map[string]*Phase{}}
		c.Tasks = append(c.Tasks, t)
	}
	for i := range records.Golds {
		gold := &records.Golds[i]
		t := c.TaskByID(gold.TaskID)
		t.Golds = append(t.Golds, gold)
	}
	for _, record := range records.Phases {
		t := c.TaskByID(record.TaskID)
		t.Phases = append(t.Phases, &Phase{PhaseRecord: record, Task: t})
	}
	return c
}

func find[T any](list []*T, match func(*T) bool) *T {
	if i := slices.IndexFunc(list, match); i >= 0 {
		return list[i]
	}
	return nil
}

// TaskByID returns a task, even a draft, or nil.
func (c *Catalog) TaskByID(id int64) *Task {
	return find(c.Tasks, func(t *Task) bool { return t.ID == id })
}

// TaskBySlug returns a task, even a draft, or nil. Policy.Task finds one for a viewer.
func (c *Catalog) TaskBySlug(slug string) *Task {
	return find(c.Tasks, func(t *Task) bool { return t.Slug == slug })
}

// TaskByTrain returns the task whose train split is this gold, or nil.
func (c *Catalog) TaskByTrain(goldID int64) *Task {
	return find(c.Tasks, func(t *Task) bool { return t.Ready() && t.Gold(corpus.Train).ID == goldID })
}

// GoldByID returns a gold with its task, or nils.
func (c *Catalog) GoldByID(id int64) (*Task, *Gold) {
	for _, t := range c.Tasks {
		if gold := find(t.Golds, func(g *Gold) bool { return g.ID == id }); gold != nil {
			return t, gold
		}
	}
	return nil, nil
}

// Team finds a team.
func (c *Catalog) Team(id int64) (*Team, error) {
	if team := c.TeamByID[id]; team != nil {
		return team, nil
	}
	return nil, Errorf(NotFound, "There is no such team.")
}

// TeamName is empty for a team newer than the catalog.
func (c *Catalog) TeamName(id int64) string {
	if team := c.TeamByID[id]; team != nil {
		return team.Name
	}
	return ""
}

// OwnerName is the name of a run's team, or of its baseline.
func (c *Catalog) OwnerName(run *Run) string { return cmp.Or(run.Baseline, c.TeamName(run.TeamID)) }

// ClosingTime is when a phase closes for a team, and whether that is later than for others. Nil is never.
func (c *Catalog) ClosingTime(p *Phase, teamID int64) (closes *time.Time, extraTime bool) {
	if team := c.TeamByID[teamID]; team != nil && p.Closes != nil {
		if granted := team.ExtraTime[p.ID]; granted.After(*p.Closes) {
			return InUTC(&granted), true
		}
	}
	return InUTC(p.Closes), false
}
