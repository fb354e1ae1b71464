package tasks

import (
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/state"
	"github.com/ddiboard/ddiboard/server/store"
	"github.com/ddiboard/ddiboard/server/taskfile"
)

// closesRegistration reports whether a definition ends a task's open registration.
func closesRegistration(t *contest.Task, d *taskfile.Definition) bool {
	return t.Registration == contest.RegistrationOpen && d.Registration != contest.RegistrationOpen
}

// keepTeamsIn admits the teams that have runs when registration closes, and says which. An organizer's refusal stands.
func keepTeamsIn(req *state.Request, tx *store.Tx, old *contest.Task, d *taskfile.Definition) (did string, err error) {
	if !closesRegistration(old, d) {
		return "", nil
	}
	teams, err := tx.TeamsWithRuns(old.ID)
	if err != nil {
		return "", err
	}
	var names []string
	for _, id := range teams {
		enrolment, err := tx.Enrolment(old.ID, id)
		if err != nil {
			return "", err
		}
		if enrolment != nil && enrolment.State == contest.EnrolmentRefused {
			continue
		}
		admitted := store.Enrolment{TaskID: old.ID, TeamID: id, State: contest.EnrolmentApproved, CreatedAt: req.Now}
		if err := tx.SaveEnrolment(&admitted); err != nil {
			return "", err
		}
		names = append(names, req.TeamName(id))
	}
	if len(names) == 0 {
		return "", nil
	}
	return "kept in the teams that have runs (" + someNames(names) + ")", nil
}
