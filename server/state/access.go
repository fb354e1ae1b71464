package state

import (
	"slices"

	"github.com/ddiboard/ddiboard/server/contest"
)

// Access says what stands between the viewer and a task's data.
func (req *Request) Access(t *contest.Task) (contest.Access, error) {
	return req.AccessThrough(t.Gates()...)
}

// AccessThrough says what keeps the viewer from passing these gates in turn.
func (req *Request) AccessThrough(gates ...contest.Gate) (contest.Access, error) {
	access := contest.Access{Admitted: true}
	for _, gate := range gates {
		records, err := req.accessRecords(gate)
		if err != nil {
			return contest.Access{}, err
		}
		access = access.Then(req.AccessAt(gate, records))
	}
	return access, nil
}

// accessRecords makes no query for a gate that is open and has no terms.
func (req *Request) accessRecords(gate contest.Gate) (records contest.AccessRecords, err error) {
	if gate.Terms != "" && req.Viewer.LoggedIn() {
		if records.AcceptedTerms, err = req.DB.AcceptedTerms(gate.Scope, req.Viewer.UserID); err != nil {
			return records, err
		}
	}
	if gate.Registration == contest.RegistrationRoster {
		standing, err := req.Standing(gate.CampaignID)
		records.OnRoster = standing.Admits()
		return records, err
	}
	teamID := req.Role(req.CampaignByID(gate.CampaignID)).TeamID
	if !gate.Registration.EnrolsTeams() || teamID == 0 {
		return records, nil
	}
	if records.Enrolment, err = req.DB.Enrolment(gate.Scope, teamID); err != nil {
		return records, err
	}
	refusals, err := req.DB.Refusals(req.Viewer.UserID)
	records.LeftRefusedTeam = slices.Contains(refusals, gate.Scope)
	return records, err
}

// Standing says how a campaign's roster stands to the viewer.
func (req *Request) Standing(campaignID int64) (contest.Standing, error) {
	user, err := req.DB.User(req.Viewer.UserID)
	if err != nil || user == nil {
		return contest.StandingUnlisted, err
	}
	roster, err := req.DB.RosterFor(campaignID, user)
	standing, _ := roster.StandingOf(user.ID, user.Email, user.Verified)
	return standing, err
}

// RequireOnRoster refuses a viewer whom a campaign's roster keeps out. They may not come in, nor be in a team.
func (req *Request) RequireOnRoster(c *contest.Campaign) error {
	access, err := req.AccessThrough(c.Gate())
	if err != nil || !access.OffRoster() {
		return err
	}
	return access.Refusal()
}

// RequireAccess refuses a viewer who may not have a task's data.
func (req *Request) RequireAccess(t *contest.Task) error {
	access, err := req.Access(t)
	if err != nil {
		return err
	}
	return req.Admit(t, access)
}

// RequireSplit refuses a viewer who may not have the text of one split.
func (req *Request) RequireSplit(t *contest.Task, split string) error {
	access, err := req.Access(t)
	if err != nil {
		return err
	}
	return req.AdmitToSplit(t, split, access)
}

// Permissions says whether the viewer may read a run's file and see its errors.
func (req *Request) Permissions(seen contest.Visibility, run *contest.Run) (contest.Permissions, error) {
	if run.Baseline == "" {
		return req.ReadPermissions(seen, run, contest.Access{}), nil
	}
	access, err := req.Access(req.TaskByID(run.TaskID))
	if err != nil {
		return contest.Permissions{}, err
	}
	return req.ReadPermissions(seen, run, access), nil
}
