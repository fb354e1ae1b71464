package contest

import (
	"github.com/ddiboard/ddiboard/server/store"
	"github.com/ddiboard/ddiboard/server/taskfile"
)

// closes reports whether a definition ends a task's open registration.
func (t *task) closes(d *taskfile.Definition) bool {
	return t.Registration == store.RegistrationOpen && d.Registration != store.RegistrationOpen
}

// keepTeamsIn admits the teams that have runs when registration closes, and says which. An organizer's refusal stands.
func (s *scene) keepTeamsIn(tx *store.Tx, old *task, d *taskfile.Definition) (did string, err error) {
	if !old.closes(d) {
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
		if enrolment != nil && enrolment.State == store.EnrolmentRefused {
			continue
		}
		admitted := store.Enrolment{TaskID: old.ID, TeamID: id, State: store.EnrolmentApproved, CreatedAt: s.now}
		if err := tx.SaveEnrolment(&admitted); err != nil {
			return "", err
		}
		names = append(names, s.teamName(id))
	}
	if len(names) == 0 {
		return "", nil
	}
	return "kept in the teams that have runs (" + someNames(names) + ")", nil
}
