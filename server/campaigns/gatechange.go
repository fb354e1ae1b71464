package campaigns

import (
	"fmt"

	"github.com/ddiboard/ddiboard/server/admission"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/roster"
	"github.com/ddiboard/ddiboard/server/state"
	"github.com/ddiboard/ddiboard/server/store"
	"github.com/ddiboard/ddiboard/server/taskfile"
)

// This file has what follows when a definition changes a campaign's registration, roster or terms.

// rosterChangeFor keeps the stored roster if the definition has none.
func rosterChangeFor(req *state.Request, c *contest.Campaign, d *taskfile.Campaign) (rosterChange, error) {
	stored, err := req.DB.Roster(c.ID)
	if err != nil {
		return rosterChange{}, err
	}
	next := stored
	if d.Roster != nil {
		next = rosterFrom(roster.List(d.Roster), stored)
	}
	inForce := d.Registration == contest.RegistrationRoster
	change, err := planRoster(req, c, stored, next, inForce)
	if err == nil && !inForce && len(change.added) > 0 {
		err = errRosterUnused
	}
	return change, err
}

func opensRegistration(c *contest.Campaign, d *taskfile.Campaign) bool {
	return c.ID != 0 && c.Registration != contest.RegistrationOpen && d.Registration == contest.RegistrationOpen
}

func beginsEnrolment(c *contest.Campaign, d *taskfile.Campaign) bool {
	return !c.Registration.EnrolsTeams() && d.Registration.EnrolsTeams()
}

func gateConsequences(c *contest.Campaign, d *taskfile.Campaign) []string {
	var all []string
	if opensRegistration(c, d) {
		all = append(all, "Whoever sees a task that has no registration of its own can download its data, "+
			"and any team can upload, even one that you refused.")
	}
	if len(c.Teams) == 0 {
		return all
	}
	if beginsEnrolment(c, d) {
		all = append(all, "The teams that have runs stay in, unless you refused them. "+
			"Every other team must enrol before it can go on.")
	}
	if d.Registration == contest.RegistrationRoster && c.Registration != d.Registration {
		all = append(all, "Nobody can download or upload until they have verified an address that the roster has, "+
			"or used their one-time link, even in a team that has runs.")
	}
	if d.Terms != "" && d.Terms != c.Terms {
		all = append(all, "Nobody can download or upload until they have accepted the new terms, "+
			"even in a team that has runs.")
	}
	return all
}

// keepTeamsIn admits the teams that have runs when teams begin to need an enrolment, and says so.
func keepTeamsIn(req *state.Request, tx *store.Tx, c *contest.Campaign, d *taskfile.Campaign) ([]string, error) {
	if !beginsEnrolment(c, d) {
		return nil, nil
	}
	names, err := admission.KeepTeamsIn(req, tx, c.Gate(), c.Tasks...)
	if err != nil || len(names) == 0 {
		return nil, err
	}
	return []string{fmt.Sprintf("kept in the teams that have runs (%d)", len(names))}, nil
}
