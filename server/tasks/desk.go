package tasks

import (
	"context"

	"github.com/ddiboard/ddiboard/server/admission"
	"github.com/ddiboard/ddiboard/server/announcements"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/runs"
)

// A Desk is what an organizer needs in order to run a task.
type Desk struct {
	Task          contest.TaskView
	Builtin       bool
	Code          string
	Warnings      []string
	TestGold      contest.GoldAccess
	Announcements []contest.Announcement
	Enrolments    []contest.Enrolment
	Grants        []Grant
	ScoreChanges  []runs.ScoreChange
	// Runs counts the teams' runs, by phase.
	Runs map[string]int
	// Teams lists every team's id and name.
	Teams []contest.TeamView
}

// Desk returns an organizer's view of a task.
func (s *Service) Desk(ctx context.Context, v contest.Viewer, slug string) (*Desk, error) {
	req, t, err := s.state.ReadOrganizedTask(ctx, v, slug)
	if err != nil {
		return nil, err
	}
	desk := &Desk{Task: req.DescribeTask(t), Builtin: t.IsBuiltin(), Code: t.Code, Runs: map[string]int{}}
	if desk.Warnings, err = s.organizerWarnings(req, t); err != nil {
		return nil, err
	}
	desk.TestGold = req.TeamsGoldAccess(t)
	for _, team := range t.Campaign.Teams {
		desk.Teams = append(desk.Teams, contest.TeamView{ID: team.ID, Name: team.Name})
	}
	for _, p := range t.Phases {
		if desk.Runs[p.Slug], err = req.DB.CountRunsInPhase(p.ID); err != nil {
			return nil, err
		}
		grants, err := req.DB.Grants(p.ID)
		if err != nil {
			return nil, err
		}
		for _, g := range grants {
			desk.Grants = append(desk.Grants, describeGrant(req, p, g))
		}
	}
	if desk.ScoreChanges, err = s.runs.ScoreChanges(ctx, v, slug); err != nil {
		return nil, err
	}
	if desk.Enrolments, err = admission.Enrolments(req, t.Gate()); err != nil {
		return nil, err
	}
	desk.Announcements, err = announcements.Own(req, t.Gate().Scope)
	return desk, err
}
