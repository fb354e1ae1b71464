package tasks

import (
	"github.com/ddiboard/ddiboard/server/admission"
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
	names, err := admission.KeepTeamsIn(req, tx, old.Gate(), old)
	if err != nil || len(names) == 0 {
		return "", err
	}
	return "kept in the teams that have runs (" + someNames(names) + ")", nil
}
