// Package admission has what people and organizers do at a gate, which is the same for a task and for a whole
// campaign: accepting terms, enrolling, and deciding on a team. Who may then pass is contest's to say.
// Its functions run in a service's call, which has found the task or campaign and checked the viewer's role.
package admission

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ddiboard/ddiboard/server/auth"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/mail"
	"github.com/ddiboard/ddiboard/server/state"
	"github.com/ddiboard/ddiboard/server/store"
)

// AcceptTerms records that the viewer accepts the terms of these gates. A program says
// which it has read by their digest; with none, it accepts them as they stand.
func AcceptTerms(req *state.Request, tx *store.Tx, gates contest.Gates, termsDigest string) error {
	if err := req.RequireUnchanged(contest.TermsSnapshot(gates.Terms())); err != nil {
		return err
	}
	if termsDigest != "" && termsDigest != auth.Digest(gates.Terms()) {
		const problem = "The terms of %s have changed since you read them. Read them again."
		return contest.Errorf(contest.Conflict, problem, gates[len(gates)-1].Name)
	}
	for _, gate := range gates {
		access, err := req.AccessThrough(gate)
		if err != nil {
			return err
		}
		if !access.NeedsTerms {
			continue // the time at which they were accepted stays
		}
		if err := tx.AcceptTerms(gate.Scope, req.Viewer.UserID, auth.Digest(gate.Terms), req.Now); err != nil {
			return err
		}
	}
	return nil
}

// Enrol asks for the viewer's team to pass the first of these gates that stops it, with that gate's code if it has one.
func Enrol(shared *state.Shared, req *state.Request, tx *store.Tx, gates contest.Gates, code string) error {
	c := req.CampaignByID(gates[0].CampaignID)
	if err := req.RequireOnRoster(c); err != nil {
		return err
	}
	team, err := req.OwnTeam(c)
	if err != nil {
		return err
	}
	for _, gate := range gates {
		access, err := req.AccessThrough(gate)
		switch {
		case err != nil:
			return err
		case !access.NeedsEnrolment:
			continue
		case access.Enrolment == contest.EnrolmentRefused:
			return access.Refusal()
		case gate.Registration == contest.RegistrationApproval:
			return tx.SetEnrolment(gate.Scope, team.ID, contest.EnrolmentPending, req.Now)
		}
		if err := shared.Throttle(shared.CodeGuesses, fmt.Sprint(req.Viewer.UserID)); err != nil {
			return err
		}
		if !auth.SameSecret(strings.ToUpper(strings.TrimSpace(code)), gate.Code) {
			return errWrongCode(gate)
		}
		return tx.SetEnrolment(gate.Scope, team.ID, contest.EnrolmentApproved, req.Now)
	}
	return nil
}

func errWrongCode(gate contest.Gate) error {
	if gate.TaskID == 0 {
		return contest.Errorf(contest.Invalid, "That is not the code of %s.", gate.Name)
	}
	return contest.Errorf(contest.Invalid, "That is not this task's code.")
}

// NewCode has 50 bits, and can be read out to a class.
func NewCode() string { return auth.NewSecret()[:10] }

// Enrolments lists those at a gate, oldest first.
func Enrolments(req *state.Request, gate contest.Gate) ([]contest.Enrolment, error) {
	rows, err := req.DB.Enrolments(gate.Scope)
	list := []contest.Enrolment{}
	for _, row := range rows {
		if team := req.TeamByID[row.TeamID]; team != nil {
			e := contest.Enrolment{TeamID: team.ID, Team: team.Name, Affiliation: team.Affiliation, State: row.State}
			list = append(list, e)
		}
	}
	return list, err
}

// Decide admits a team at a gate, or shuts it out, and tells it so.
func Decide(req *state.Request, tx *store.Tx, gate contest.Gate, teamID int64, approve bool) (did string, err error) {
	team, err := req.CampaignByID(gate.CampaignID).Team(teamID)
	if err != nil {
		return "", err
	}
	current := contest.Enrolment{Team: team.Name}
	if current.State, err = tx.Enrolment(gate.Scope, teamID); err != nil {
		return "", err
	}
	if err := req.RequireUnchanged(current.Snapshot()); err != nil {
		return "", err
	}
	decision := contest.EnrolmentRefused
	if approve {
		decision = contest.EnrolmentApproved
		if err := tx.LiftRefusals(gate.Scope, teamID); err != nil {
			return "", err
		}
	}
	if decision != current.State {
		if err := mail.TellAdmission(req, tx, gate, team, approve); err != nil {
			return "", err
		}
	}
	did = fmt.Sprintf("Set the enrolment of team %s in %s to %s", team.Name, gate.Name, decision)
	return did, tx.SetEnrolment(gate.Scope, teamID, decision, req.Now)
}

// KeepTeamsIn admits the teams that have runs in these tasks, at a gate that begins to enrol teams, and names them.
// An organizer's refusal stands.
func KeepTeamsIn(req *state.Request, tx *store.Tx, gate contest.Gate, tasks ...*contest.Task) ([]string, error) {
	var teamIDs []int64
	for _, t := range tasks {
		ids, err := tx.TeamsWithRuns(t.ID)
		if err != nil {
			return nil, err
		}
		teamIDs = append(teamIDs, ids...)
	}
	slices.Sort(teamIDs)
	var names []string
	for _, id := range slices.Compact(teamIDs) {
		enrolment, err := tx.Enrolment(gate.Scope, id)
		if err != nil {
			return nil, err
		}
		if enrolment == contest.EnrolmentRefused {
			continue
		}
		if err := tx.SetEnrolment(gate.Scope, id, contest.EnrolmentApproved, req.Now); err != nil {
			return nil, err
		}
		names = append(names, req.TeamName(id))
	}
	return names, nil
}
