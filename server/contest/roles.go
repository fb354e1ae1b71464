package contest

// The refusals that many calls share.
var (
	ErrLogIn  = Errorf(Unauthenticated, "Log in first.")
	errNoTeam = Errorf(Forbidden, "Runs belong to teams. Create a team or join one first.")
	ErrNoRun  = Errorf(NotFound, "There is no such run, or it is not yours to see.")
)

// RequireLogin refuses visitors.
func (v Viewer) RequireLogin() error {
	if !v.LoggedIn() {
		return ErrLogIn
	}
	return nil
}

// RequireOrganizer refuses all but organizers.
func (v Viewer) RequireOrganizer() error {
	switch {
	case v.Organizer:
		return nil
	case !v.LoggedIn():
		return ErrLogIn
	}
	return Errorf(Forbidden, "Only organizers may do this.")
}

// RequireTeam refuses visitors, and people without a team.
func (v Viewer) RequireTeam() error {
	switch {
	case !v.LoggedIn():
		return ErrLogIn
	case v.TeamID == 0:
		return errNoTeam
	}
	return nil
}

// Owns reports whether a run is of the viewer's team.
func (v Viewer) Owns(run *Run) bool { return v.TeamID != 0 && v.TeamID == run.TeamID }
