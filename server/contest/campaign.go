package contest

// HomeID is the id of the home campaign. It has the built-in tasks, and is what a call means if it names none.
const HomeID = 1

// A CampaignRecord is what is stored of a campaign: one shared task with its subtasks, or one course.
type CampaignRecord struct {
	ID    int64
	Slug  string
	Title string
	// Description and Terms are Markdown.
	Description string
	Contact     string
	// Private hides the campaign and its tasks from all who have no Place in it.
	Private bool
	// Invitation is the secret of the link by which people come into a private campaign.
	Invitation   string
	Registration Registration
	Code         string
	Terms        string
	// TeamSize is the most members that a team may have, or 0 for any number.
	TeamSize int
}

// A Place is one person's in one campaign. They have at most one team there.
type Place struct {
	CampaignID int64
	UserID     int64
	Organizer  bool
	TeamID     int64
}

// A Campaign is a CampaignRecord with all that it owns, as a Catalog has it.
type Campaign struct {
	CampaignRecord
	Tasks []*Task
	// Teams are in alphabetical order.
	Teams []*Team
	// Places are by user id.
	Places map[int64]Place
	// OrganizerTeams have an admin, or one of this campaign's organizers, among their members.
	OrganizerTeams []int64
}

// IsHome reports whether this is the home campaign.
func (c *Campaign) IsHome() bool { return c.ID == HomeID }

// Name is what a call gives to name the campaign: its slug, or nothing for the home campaign.
func (c *Campaign) Name() string {
	if c.IsHome() {
		return ""
	}
	return c.Slug
}

// Team finds one of the campaign's teams.
func (c *Campaign) Team(id int64) (*Team, error) {
	if team := find(c.Teams, func(team *Team) bool { return team.ID == id }); team != nil {
		return team, nil
	}
	return nil, errNoSuchTeam
}

// A CampaignView is what anyone who may see a campaign knows of it.
type CampaignView struct {
	Slug  string `json:"slug"`
	Title string `json:"title"`
	// Home says that this is the home campaign.
	Home bool `json:"home,omitempty"`
	// Role is the viewer's.
	Role Role `json:"-"`
}

// Path is how the addresses of the campaign's pages begin. It is empty for the home campaign.
func (c CampaignView) Path() string {
	if c.Home || c.Slug == "" {
		return ""
	}
	return "/campaigns/" + c.Slug
}

// DescribeCampaign gives a campaign that the viewer may see as they see it.
func (policy Policy) DescribeCampaign(c *Campaign) CampaignView {
	return CampaignView{Slug: c.Slug, Title: c.Title, Home: c.IsHome(), Role: policy.Role(c)}
}
