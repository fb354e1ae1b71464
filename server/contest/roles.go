package contest

// The refusals that many calls share.
var (
	ErrLogIn      = Errorf(Unauthenticated, "Log in first.")
	errNoTeam     = Errorf(Forbidden, "Runs belong to teams. Create a team or join one first.")
	errNoSuchTeam = Errorf(NotFound, "There is no such team.")
	ErrNoRun      = Errorf(NotFound, "There is no such run, or it is not yours to see.")
)

// A Role is what a viewer is in one campaign. The zero value is an outsider's.
type Role struct {
	// Inside says that the campaign exists for them even if it is private.
	Inside    bool
	Organizer bool
	TeamID    int64
}

// Role says what the viewer is in a campaign. Admins organize every campaign.
func (policy Policy) Role(c *Campaign) Role {
	v := policy.Viewer
	if v.Preview.CampaignID == c.ID {
		return Role{Inside: true, TeamID: v.Preview.TeamID}
	}
	if v.Previewing() {
		return Role{}
	}
	place, hasPlace := c.Places[v.UserID]
	return Role{Inside: hasPlace || v.Admin, Organizer: place.Organizer || v.Admin, TeamID: place.TeamID}
}

// Organizes reports whether the viewer is an organizer of a task's campaign.
func (policy Policy) Organizes(t *Task) bool { return policy.Role(t.Campaign).Organizer }

// TeamIn returns the id of the viewer's team in a task's campaign, or 0.
func (policy Policy) TeamIn(t *Task) int64 { return policy.Role(t.Campaign).TeamID }

// Owns reports whether a run is of the viewer's team.
func (policy Policy) Owns(run *Run) bool {
	team := policy.TeamByID[run.TeamID]
	return team != nil && policy.Role(policy.CampaignByID(team.CampaignID)).TeamID == team.ID
}

// RequireLogin refuses visitors.
func (v Viewer) RequireLogin() error {
	if !v.LoggedIn() {
		return ErrLogIn
	}
	return nil
}

// RequireIdentity refuses visitors. Unlike RequireLogin it lets the Operator by.
func (v Viewer) RequireIdentity() error {
	if v.Admin {
		return nil
	}
	return v.RequireLogin()
}

// RequireAdmin refuses all but the server's admins.
func (v Viewer) RequireAdmin() error {
	if err := v.RequireIdentity(); err != nil {
		return err
	}
	if !v.Admin {
		return Errorf(Forbidden, "Only the server's admins may do this.")
	}
	return nil
}

// RequireOrganizer refuses all but a campaign's organizers.
func (policy Policy) RequireOrganizer(c *Campaign) error {
	if err := policy.Viewer.RequireIdentity(); err != nil {
		return err
	}
	if !policy.Role(c).Organizer {
		return Errorf(Forbidden, "Only organizers may do this.")
	}
	return nil
}

// OwnTeam returns a copy of the viewer's team in a campaign, and refuses a viewer who has none.
func (policy Policy) OwnTeam(c *Campaign) (Team, error) {
	if err := policy.Viewer.RequireLogin(); err != nil {
		return Team{}, err
	}
	team := policy.TeamByID[policy.Role(c).TeamID]
	if team == nil {
		return Team{}, c.errNoTeam()
	}
	return *team, nil
}

// OrganizedCampaign finds a campaign that the viewer organizes. Visitors are asked to log in, whatever they name.
func (policy Policy) OrganizedCampaign(slug string) (*Campaign, error) {
	if err := policy.Viewer.RequireIdentity(); err != nil {
		return nil, err
	}
	c, err := policy.Campaign(slug)
	if err != nil {
		return nil, err
	}
	return c, policy.RequireOrganizer(c)
}

// OrganizedTask is OrganizedCampaign for a task.
func (policy Policy) OrganizedTask(slug string) (*Task, error) {
	if err := policy.Viewer.RequireIdentity(); err != nil {
		return nil, err
	}
	t, err := policy.Task(slug)
	if err != nil {
		return nil, err
	}
	return t, policy.RequireOrganizer(t.Campaign)
}

// OrganizedTeam finds a team in any campaign that the viewer organizes. Its refusal tells nothing of other teams.
func (policy Policy) OrganizedTeam(id int64) (*Team, error) {
	if err := policy.RequireAnyOrganizer(); err != nil {
		return nil, err
	}
	team := policy.TeamByID[id]
	if team == nil || !policy.Role(policy.CampaignByID(team.CampaignID)).Organizer {
		return nil, errNoSuchTeam
	}
	return team, nil
}

// RequireAnyOrganizer refuses a viewer who organizes no campaign.
func (policy Policy) RequireAnyOrganizer() error {
	for _, c := range policy.Campaigns {
		if policy.Role(c).Organizer {
			return nil
		}
	}
	return policy.RequireOrganizer(policy.CampaignByID(HomeID))
}
