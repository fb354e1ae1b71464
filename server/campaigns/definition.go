package campaigns

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/ddiboard/ddiboard/server/admission"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/mail"
	"github.com/ddiboard/ddiboard/server/roster"
	"github.com/ddiboard/ddiboard/server/state"
	"github.com/ddiboard/ddiboard/server/taskfile"
)

// Settings are what a campaign's organizers know of it.
type Settings struct {
	*taskfile.Campaign
	// Invitation is the secret of a private campaign's link.
	Invitation string
	Usage      []Usage
}

// A Usage is how much a campaign has of what one limit bounds.
type Usage struct {
	contest.Limit
	Used, Most int
}

// Settings returns a campaign as its file would have it.
func (s *Service) Settings(ctx context.Context, v contest.Viewer, slug string) (*Settings, error) {
	req, c, err := s.state.ReadOrganizedCampaign(ctx, v, slug)
	if err != nil {
		return nil, err
	}
	settings := &Settings{Invitation: c.Invitation}
	if settings.Campaign, err = definitionOf(req, c); err != nil {
		return nil, err
	}
	settings.Usage, err = usageOf(req, c)
	return settings, err
}

func usageOf(req *state.Request, c *contest.Campaign) ([]Usage, error) {
	var usage []Usage
	if most, limited := c.Limit(contest.TaskLimit); limited {
		usage = append(usage, Usage{contest.TaskLimit, len(c.Tasks), most})
	}
	if most, limited := c.Limit(contest.StorageLimit); limited {
		bytes, err := req.DB.StoredBytes(c.ID)
		if err != nil {
			return nil, err
		}
		const mebibyte = 1 << 20
		usage = append(usage, Usage{contest.StorageLimit, int((bytes + mebibyte - 1) / mebibyte), most})
	}
	if most, limited := c.Limit(contest.TrainingLimit); limited {
		started, err := req.DB.TrainingsStarted(c.ID)
		if err != nil {
			return nil, err
		}
		usage = append(usage, Usage{contest.TrainingLimit, started, most})
	}
	if most, limited := c.Limit(contest.MailLimit); limited {
		sent, err := mail.SentToday(req, c)
		if err != nil {
			return nil, err
		}
		usage = append(usage, Usage{contest.MailLimit, sent, most})
	}
	return usage, nil
}

func definitionOf(req *state.Request, c *contest.Campaign) (*taskfile.Campaign, error) {
	d := &taskfile.Campaign{
		Slug: c.Slug, Title: c.Title, Description: c.Description, Contact: c.Contact,
		Visibility: taskfile.Public, Registration: c.Registration, Terms: c.Terms, Limits: taskfile.Limits{},
	}
	stored, err := req.DB.Roster(c.ID)
	if err != nil {
		return nil, err
	}
	d.Roster = taskfile.Roster(listOf(stored))
	if c.Private {
		d.Visibility = taskfile.Private
	}
	if c.TeamSize > 0 {
		d.TeamSize = new(taskfile.Count(c.TeamSize))
	}
	for key, most := range c.Limits {
		d.Limits[key] = taskfile.Count(most)
	}
	for _, place := range c.Places {
		if !place.Organizer {
			continue
		}
		user, err := req.DB.User(place.UserID)
		if err != nil {
			return nil, err
		}
		if user != nil {
			d.Organizers = append(d.Organizers, user.Email)
		}
	}
	slices.Sort(d.Organizers)
	return d, nil
}

// define puts a definition, but for its organizers and its roster, into a campaign's record.
func define(record *contest.CampaignRecord, d *taskfile.Campaign) {
	record.Slug, record.Title, record.Description, record.Contact = d.Slug, d.Title, d.Description, d.Contact
	record.Private = d.Visibility == taskfile.Private
	record.Registration, record.Terms = d.Registration, d.Terms
	if record.Code == "" {
		record.Code = admission.NewCode()
	}
	record.TeamSize = 0
	if d.TeamSize != nil {
		record.TeamSize = int(*d.TeamSize)
	}
	record.Limits = map[string]int{}
	for key, most := range d.Limits {
		record.Limits[key] = int(most)
	}
}

// LimitInput is the name of a limit's input in the campaign's form.
func LimitInput(limit contest.Limit) string { return "limit_" + limit.Key }

// Snapshot is what the campaign's form shows of it.
func Snapshot(d *taskfile.Campaign) contest.Snapshot {
	fields := []contest.Field{
		{Label: "Title", Input: "title", Value: d.Title},
		{Label: "Description", Input: "description", Value: d.Description},
		{Label: "Contact", Input: "contact", Value: d.Contact},
		{Label: "Visibility", Input: "visibility", Value: d.Visibility},
		{Label: "Registration", Input: "registration", Value: string(d.Registration)},
		{Label: "Roster", Input: "roster", Value: roster.List(d.Roster).String()},
		{Label: "Terms", Input: "terms", Value: d.Terms},
		{Label: "Largest team", Input: "team_size", Value: countInWords(d.TeamSize, "")},
		{Label: "Organizers", Input: "organizers", Value: strings.Join(d.Organizers, "\n")},
	}
	for _, limit := range contest.Limits {
		value := countInWords(limitIn(d, limit), "")
		fields = append(fields, contest.Field{Label: limit.Label, Input: LimitInput(limit), Value: value})
	}
	return contest.Snapshot{Of: "the settings", Fields: fields}
}

// limitIn is nil for a limit that is left to its default.
func limitIn(d *taskfile.Campaign, limit contest.Limit) *taskfile.Count {
	if most, set := d.Limits[limit.Key]; set {
		return &most
	}
	return nil
}

func countInWords(n *taskfile.Count, unset string) string {
	if n == nil {
		return unset
	}
	return strconv.Itoa(int(*n))
}

// differences says in words how two definitions differ, but for their organizers and rosters.
func differences(old, next *taskfile.Campaign) []string {
	changes := []string{}
	note := func(change, before, after string) {
		if before != after {
			changes = append(changes, change)
		}
	}
	note("title", old.Title, next.Title)
	note("description", old.Description, next.Description)
	note("contact", old.Contact, next.Contact)
	note("visibility to "+next.Visibility, old.Visibility, next.Visibility)
	note("registration to "+string(next.Registration), string(old.Registration), string(next.Registration))
	note("terms", old.Terms, next.Terms)
	size := countInWords(next.TeamSize, "any")
	note("team_size to "+size, countInWords(old.TeamSize, "any"), size)
	for _, limit := range contest.Limits {
		const unset = "the default"
		most := countInWords(limitIn(next, limit), unset)
		note(fmt.Sprintf("the limit on %s to %s", limit.Key, most), countInWords(limitIn(old, limit), unset), most)
	}
	return changes
}
