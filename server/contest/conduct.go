package contest

import (
	"context"

	"github.com/ddiboard/ddiboard/server/store"
)

// A Desk is what an organizer needs in order to run a task.
type Desk struct {
	Task          Task
	Builtin       bool
	Code          string
	Warnings      []string
	TestGold      GoldAccess
	Announcements []Announcement
	Enrolments    []Enrolment
	Grants        []Grant
	ScoreChanges  []ScoreChange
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

// Snapshot is what the desk shows of an enrolment.
func (e Enrolment) Snapshot() Snapshot {
	return Snapshot{Of: "the enrolment of " + e.Team, Fields: []Field{{Label: "State", Value: string(e.State)}}}
}

// CodeSnapshot is what the desk shows of a task's code.
func CodeSnapshot(code string) Snapshot {
	return Snapshot{Of: "the task’s code", Fields: []Field{{Label: "Code", Value: code}}}
}

// Desk returns an organizer's view of a task.
func (c *Contest) Desk(ctx context.Context, v Viewer, slug string) (*Desk, error) {
	s, t, err := c.oversee(ctx, v, slug)
	if err != nil {
		return nil, err
	}
	desk := &Desk{Task: s.describeTask(t), Builtin: t.builtin(), Code: t.Code, Runs: map[string]int{}}
	if desk.Warnings, err = s.organizerWarnings(t); err != nil {
		return nil, err
	}
	desk.TestGold = s.goldAccess(t)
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
			desk.Grants = append(desk.Grants, s.describeGrant(p, g))
		}
	}
	if desk.ScoreChanges, err = s.scoreChanges(t); err != nil {
		return nil, err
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
