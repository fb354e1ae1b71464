package contest

import (
	"context"
	"fmt"
	"time"

	"github.com/ddiboard/ddiboard/server/store"
)

// A Desk is what an organizer needs in order to run a task.
type Desk struct {
	Task          Task
	Builtin       bool
	Code          string
	Warnings      []string
	Announcements []Announcement
	Enrolments    []Enrolment
	Grants        []Grant
	// Runs counts the teams' runs, by phase.
	Runs map[string]int
	// Teams lists every team's id and name.
	Teams []Team
}

// An Enrolment is a team's request to take part.
type Enrolment struct {
	TeamID            int64
	Team, Affiliation string
	State             store.EnrolmentState
}

// A Grant gives one team more runs or more time in one phase.
type Grant struct {
	Phase  string
	TeamID int64
	Team   string
	Runs   int
	Closes *time.Time
}

// Desk returns an organizer's view of a task.
func (c *Contest) Desk(ctx context.Context, v Viewer, slug string) (*Desk, error) {
	s, t, err := c.oversee(ctx, v, slug)
	if err != nil {
		return nil, err
	}
	desk := &Desk{Task: s.describeTask(t), Builtin: t.builtin(), Code: t.Code, Warnings: s.warnings(t), Runs: map[string]int{}}
	for _, team := range s.teams {
		desk.Teams = append(desk.Teams, Team{ID: team.ID, Name: team.Name})
	}
	for _, p := range t.phases {
		if desk.Runs[p.Slug], err = s.db.CountRuns(store.Run{PhaseID: p.ID}); err != nil {
			return nil, err
		}
		grants, err := s.db.Grants(p.ID)
		if err != nil {
			return nil, err
		}
		for _, g := range grants {
			desk.Grants = append(desk.Grants, Grant{p.Slug, g.TeamID, s.teamName(g.TeamID), g.Runs, inUTC(g.Closes)})
		}
	}
	enrolments, err := s.db.Enrolments(t.ID)
	if err != nil {
		return nil, err
	}
	for _, e := range enrolments {
		if team := s.teamByID[e.TeamID]; team != nil {
			desk.Enrolments = append(desk.Enrolments, Enrolment{team.ID, team.Name, team.Affiliation, e.State})
		}
	}
	desk.Announcements, err = s.announcements(t)
	return desk, err
}

// Grant replaces what a team was granted in a phase. A grant of nothing removes it.
func (c *Contest) Grant(ctx context.Context, v Viewer, slug string, g Grant) error {
	return c.organize(ctx, v, func(s *scene, tx *store.Tx) (string, error) {
		p, err := s.phase(slug, g.Phase)
		if err != nil {
			return "", err
		}
		team, err := s.team(g.TeamID)
		switch {
		case err != nil:
			return "", err
		case g.Runs < 0 || g.Runs > 10_000:
			return "", Errorf(Invalid, "Extra runs number from 0 to 10,000.")
		case g.Runs > 0 && !p.limited():
			return "", Errorf(Invalid, "Phase %s has no quota, so extra runs would change nothing.", p.Slug)
		case g.Closes != nil && (p.Closes == nil || !g.Closes.After(*p.Closes)):
			return "", Errorf(Invalid, "Extra time must end after phase %s closes.", p.Slug)
		}
		did := fmt.Sprintf("Granted team %s %d extra runs in %s of %s", team.Name, g.Runs, p.Slug, slug)
		if g.Closes != nil {
			did += ", and time until " + g.Closes.UTC().Format(timeInWords)
		}
		row := store.Grant{PhaseID: p.ID, TeamID: team.ID, Runs: g.Runs, Closes: inUTC(g.Closes), Since: &s.now}
		old, err := tx.Grant(p.ID, team.ID)
		if err != nil {
			return "", err
		}
		if old != nil && old.Runs > 0 {
			row.Since = old.Since // what was spent of the old grant stays spent
		}
		return did, tx.SaveGrant(&row)
	})
}
