package api

import (
	"net/http"

	"github.com/danielgtaylor/huma/v2"

	"github.com/ddiboard/ddiboard/server/api/wire"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/runs"
	"github.com/ddiboard/ddiboard/server/taskfile"
	"github.com/ddiboard/ddiboard/server/tasks"
)

// This file has what organizers do while a task runs, and at its end.

type announcementInput struct {
	TaskPath
	Body wire.NewAnnouncement
}

type announcementPath struct {
	TaskPath
	ID int64 `path:"id"`
}

type decisionInput struct {
	TaskPath
	TeamID int64 `path:"id" doc:"The team's."`
	Body   wire.Decision
}

type newCode struct {
	Code string `json:"code"`
}

type grantInput struct {
	PhasePath
	Body wire.NewGrant
}

type grantPath struct {
	PhasePath
	TeamID int64           `path:"id" doc:"The team's."`
	Part   tasks.GrantPart `path:"part" enum:"runs,time"`
}

func (a *api) desk() {
	handle(a, "GET /tasks/{task}/desk", forOrganizers("a task's warnings, code, enrolments and grants"),
		func(c call, in *TaskPath) (*reply[wire.Desk], error) {
			desk, err := a.Tasks.Desk(c, c.viewer, in.Task)
			if err != nil {
				return nil, err
			}
			return replyWith(describeDesk(desk), nil)
		})
	handle(a, "POST /tasks/{task}/announcements", forOrganizers("announce something on a task's page"),
		func(c call, in *announcementInput) (*none, error) {
			return nil, a.Tasks.Announce(c, c.viewer, in.Task, in.Body.Body)
		})
	handle(a, "DELETE /tasks/{task}/announcements/{id}", forOrganizers("remove a task's announcement"),
		func(c call, in *announcementPath) (*none, error) {
			return nil, a.Tasks.RemoveAnnouncement(c, c.viewer, in.Task, in.ID)
		})
	handle(a, "PUT /tasks/{task}/enrolments/{id}", forOrganizers("admit a team to a task, or refuse it"),
		func(c call, in *decisionInput) (*none, error) {
			approve := in.Body.State == contest.EnrolmentApproved
			return nil, a.Tasks.DecideEnrolment(c, c.viewer, in.Task, in.TeamID, approve)
		})
	handle(a, "POST /tasks/{task}/code", forOrganizers("replace the code by which teams enrol in a task"),
		func(c call, in *TaskPath) (*reply[newCode], error) {
			if err := a.Tasks.RenewCode(c, c.viewer, in.Task); err != nil {
				return nil, err
			}
			desk, err := a.Tasks.Desk(c, c.viewer, in.Task)
			if err != nil {
				return nil, err
			}
			return replyWith(newCode{desk.Code}, nil)
		})

	const phase = "/tasks/{task}/phases/{phase}"
	handle(a, "POST "+phase+"/grants", forOrganizers("give one team extra runs or time").asking(), a.grant)
	handle(a, "DELETE "+phase+"/grants/{id}/{part}", forOrganizers("take back a team's extra runs or time").asking(),
		func(c call, in *grantPath) (*none, error) {
			return nil, a.Tasks.RemoveGrant(c, c.viewer, in.Task, in.Phase, in.TeamID, in.Part)
		})
	handle(a, "POST "+phase+"/publication",
		forOrganizers("end a blind phase for good, and show everyone its scores").asking(),
		func(c call, in *PhasePath) (*none, error) {
			return nil, a.Tasks.Publish(c, c.viewer, in.Task, in.Phase)
		})
	handle(a, "GET "+phase+"/paper-kit",
		forOrganizers("a phase's tables and figures, for a paper").giving(zipType).refusing(http.StatusConflict),
		func(c call, in *PhasePath) (*huma.StreamResponse, error) {
			return c.sendStream(a.Leaderboard.PaperKit(c, c.viewer, in.Task, in.Phase))
		})
	handle(a, "GET "+phase+"/archive",
		forOrganizers("a phase's results archive, which holds the gold").giving(zipType).refusing(http.StatusConflict),
		func(c call, in *PhasePath) (*huma.StreamResponse, error) {
			return c.sendStream(a.Leaderboard.Archive(c, c.viewer, in.Task, in.Phase))
		})
}

func (a *api) grant(c call, in *grantInput) (*none, error) {
	g := tasks.Grant{Phase: in.Phase, TeamID: in.Body.TeamID, Runs: in.Body.Runs}
	if in.Body.Closes != "" {
		closes, err := taskfile.ParseTime(in.Body.Closes)
		if err != nil {
			return nil, contest.AsInvalid(err)
		}
		g.Closes = closes.Stored()
	}
	return nil, a.Tasks.Grant(c, c.viewer, in.Task, g)
}

func describeDesk(desk *tasks.Desk) wire.Desk {
	described := wire.Desk{
		Task: desk.Task, Warnings: listOf(desk.Warnings), Runs: desk.Runs,
		GoldOffered: desk.TestGold.Offered, GoldKeptBy: desk.TestGold.KeptBy,
		Announcements: listOf(desk.Announcements), Enrolments: desk.Enrolments,
		Grants: convert(desk.Grants, describeGrant), ScoreChanges: convert(desk.ScoreChanges, describeScoreChange),
	}
	if desk.Task.Registration == contest.RegistrationCode {
		described.Code = desk.Code
	}
	return described
}

func describeGrant(g tasks.Grant) wire.Grant {
	return wire.Grant{Phase: g.Phase, TeamID: g.TeamID, Team: g.Team, Runs: g.Runs, Closes: g.Closes}
}

func describeScoreChange(s runs.ScoreChange) wire.ScoreChange {
	return wire.ScoreChange{
		RunID: s.RunID, Team: s.Team, Run: s.Run, Phase: s.Phase, Outcome: string(s.Outcome),
		OldF1: s.OldF1, NewF1: s.NewF1, Problem: s.Problem,
	}
}
