package contest

import (
	"cmp"
	"slices"
	"time"

	"github.com/ddiboard/ddiboard/corpus"
)

// Records are the stored things that nearly every request needs, and that seldom change.
type Records struct {
	Revision  int64
	Campaigns []CampaignRecord
	Places    []Place
	Tasks     []TaskRecord
	Phases    []PhaseRecord
	Golds     []Gold
	Teams     []Team
	Handovers []Handover
	// Admins are the ids of their accounts.
	Admins []int64
}

// A Catalog is one revision of the campaigns, tasks and teams, linked up. It is shared
// between requests and never changed.
type Catalog struct {
	Revision  int64
	Campaigns []*Campaign
	// Tasks and TeamByID have those of all campaigns.
	Tasks        []*Task
	TeamByID     map[int64]*Team
	Handovers    []Handover
	overlapCache overlapCache
	// waiting are the tasks that have a Wait.
	waiting []*Task
	// afterPublication are handovers that nothing waits for. Each is to be stored once its time has come.
	afterPublication []Handover
}

// NewCatalog links up the records, and works out which splits each blind phase hides.
// It reuses the comparisons of the previous catalog, which may be nil.
func NewCatalog(records Records, previous *Catalog, load FingerprintLoader) (*Catalog, error) {
	var last overlapCache
	if previous != nil {
		last = previous.overlapCache
	}
	c := link(records)
	c.Handovers = records.Handovers
	c.linkHandovers()
	c.noteReleasedGolds()
	if err := c.setGuards(newOverlapFinder(load, last)); err != nil {
		return nil, err
	}
	c.setWaits()
	return c, nil
}

// link gives each task its campaign, phases and golds.
func link(records Records) *Catalog {
	c := &Catalog{Revision: records.Revision, TeamByID: make(map[int64]*Team, len(records.Teams))}
	c.linkCampaigns(records)
	for _, record := range records.Tasks {
		t := &Task{TaskRecord: record, HiddenBy: map[string][]*Phase{}, BlockedBy: map[string]*Phase{}}
		t.Campaign = c.CampaignByID(t.CampaignID)
		t.Campaign.Tasks = append(t.Campaign.Tasks, t)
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

// linkCampaigns gives each campaign its teams and people.
func (c *Catalog) linkCampaigns(records Records) {
	for _, record := range records.Campaigns {
		c.Campaigns = append(c.Campaigns, &Campaign{CampaignRecord: record, Places: map[int64]Place{}})
	}
	for i := range records.Teams {
		team := &records.Teams[i]
		c.TeamByID[team.ID] = team
		campaign := c.CampaignByID(team.CampaignID)
		campaign.Teams = append(campaign.Teams, team)
	}
	for _, place := range records.Places {
		campaign := c.CampaignByID(place.CampaignID)
		campaign.Places[place.UserID] = place
		seesGold := place.Organizer || slices.Contains(records.Admins, place.UserID)
		if seesGold && place.TeamID != 0 {
			campaign.OrganizerTeams = append(campaign.OrganizerTeams, place.TeamID)
		}
	}
}

func find[T any](list []*T, match func(*T) bool) *T {
	if i := slices.IndexFunc(list, match); i >= 0 {
		return list[i]
	}
	return nil
}

// CampaignByID returns a campaign, even a private one, or nil.
func (c *Catalog) CampaignByID(id int64) *Campaign {
	return find(c.Campaigns, func(campaign *Campaign) bool { return campaign.ID == id })
}

// CampaignBySlug is like CampaignByID, and gives the home campaign for no slug. Policy.Campaign finds one for a viewer.
func (c *Catalog) CampaignBySlug(slug string) *Campaign {
	if slug == "" {
		return c.CampaignByID(HomeID)
	}
	return find(c.Campaigns, func(campaign *Campaign) bool { return campaign.Slug == slug })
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

// TeamsOf lists the ids of a person's teams in all campaigns.
func (c *Catalog) TeamsOf(userID int64) []int64 {
	var ids []int64
	for _, campaign := range c.Campaigns {
		if teamID := campaign.Places[userID].TeamID; teamID != 0 {
			ids = append(ids, teamID)
		}
	}
	return ids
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
