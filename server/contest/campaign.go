package contest

import (
	"cmp"
	"slices"

	"github.com/ddiboard/ddiboard/server/auth"
)

// The home campaign has the built-in tasks, and is what a call means if it names none.
const (
	HomeID   = 1
	HomeSlug = "home"
)

// CampaignInvitationPath is how a private campaign's secret link begins.
const CampaignInvitationPath = "/join/campaign/"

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
	// Limits are those that an admin has set, by Limit.Key.
	Limits map[string]int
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
	// Handovers are oldest first.
	Handovers []*Handover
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

// SizeOf counts a team's members.
func (c *Campaign) SizeOf(team *Team) int {
	size := 0
	for _, place := range c.Places {
		if place.TeamID == team.ID {
			size++
		}
	}
	return size
}

// RequireRoomIn refuses one more member to a team that is full.
func (c *Campaign) RequireRoomIn(team *Team) error {
	if c.TeamSize > 0 && c.SizeOf(team) >= c.TeamSize {
		return Errorf(Conflict, "Team %s is full: the organizers allow teams of at most %d.", team.Name, c.TeamSize)
	}
	return nil
}

// errNoTeam says where to make a team, since the person may well have one in another campaign.
func (c *Campaign) errNoTeam() error {
	if c.IsHome() {
		return errNoTeam
	}
	const problem = "Runs belong to teams, and each campaign has its own. Create a team at %s/team, or join one first."
	return Errorf(Forbidden, problem, CampaignView{Slug: c.Slug}.Path())
}

// CampaignByInvitation finds the private campaign whose link has this secret.
func (c *Catalog) CampaignByInvitation(secret string) (*Campaign, error) {
	fits := func(campaign *Campaign) bool { return campaign.Private && auth.SameSecret(campaign.Invitation, secret) }
	if i := slices.IndexFunc(c.Campaigns, fits); i >= 0 {
		return c.Campaigns[i], nil
	}
	return nil, Errorf(NotFound, "This invitation is no longer valid. Ask the organizers for the current link.")
}

// ServerName is the home campaign's title, if it has one.
func (c *Catalog) ServerName() string { return cmp.Or(c.CampaignByID(HomeID).Title, DefaultServerName) }

// DefaultServerName is that of a server whose admins have given it none.
const DefaultServerName = "ddiboard"

// A CampaignView is what anyone who may see a campaign knows of it.
type CampaignView struct {
	Slug        string `json:"slug"`
	Title       string `json:"title" doc:"That of the home campaign is the server's name."`
	Description string `json:"description,omitempty" doc:"Markdown."`
	Contact     string `json:"contact,omitempty"`
	Home        bool   `json:"home,omitempty" doc:"A call that names no campaign means this one."`
	Private     bool   `json:"private,omitempty"`
	TeamSize    int    `json:"team_size,omitempty" doc:"The most members that a team may have."`
	// Registration is for all its tasks, each of which may add its own.
	Registration Registration `json:"registration" enum:"open,code,approval,roster"`
	// ServerName is for the top of its pages.
	ServerName string `json:"-"`
	// AmongOthers says that the viewer knows of more campaigns than one. Until then, pages do without the word.
	AmongOthers bool `json:"-"`
	// Subtasks says that the viewer organizes several tasks in it, beside any that are built in.
	Subtasks bool `json:"-"`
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
	isOther := func(other *Campaign) bool { return other != c && policy.SeesCampaign(other) }
	return CampaignView{
		Slug: c.Slug, Title: cmp.Or(c.Title, DefaultServerName), Description: c.Description, Contact: c.Contact,
		Home: c.IsHome(), Private: c.Private, TeamSize: c.TeamSize, Registration: c.Registration,
		ServerName: policy.ServerName(), AmongOthers: slices.ContainsFunc(policy.Campaigns, isOther),
		Role: policy.Role(c), Subtasks: policy.Role(c).Organizer && len(c.OwnTasks()) > 1,
	}
}

// A CampaignTeam names a person's team in one campaign.
type CampaignTeam struct {
	Campaign string `json:"campaign"`
	Team     string `json:"team"`
}
