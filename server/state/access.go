package state

import (
	"slices"

	"github.com/ddiboard/ddiboard/server/contest"
)

// Access says what stands between the viewer and a task's data.
func (req *Request) Access(t *contest.Task) (contest.Access, error) {
	records, err := req.accessRecords(t)
	if err != nil {
		return contest.Access{}, err
	}
	return req.AccessTo(t, records), nil
}

// accessRecords makes no query for a task that has neither terms nor enrolment.
func (req *Request) accessRecords(t *contest.Task) (contest.AccessRecords, error) {
	var records contest.AccessRecords
	if t.Terms != "" && req.Viewer.LoggedIn() {
		acceptance, err := req.DB.Acceptance(t.ID, req.Viewer.UserID)
		if err != nil {
			return records, err
		}
		if acceptance != nil {
			records.AcceptedTerms = acceptance.TermsDigest
		}
	}
	if t.Registration == contest.RegistrationOpen || req.TeamIn(t) == 0 {
		return records, nil
	}
	enrolment, err := req.DB.Enrolment(t.ID, req.TeamIn(t))
	if err != nil {
		return records, err
	}
	if enrolment != nil {
		records.Enrolment = enrolment.State
	}
	refused, err := req.DB.RefusedTasks(req.Viewer.UserID)
	records.LeftRefusedTeam = slices.Contains(refused, t.ID)
	return records, err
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
