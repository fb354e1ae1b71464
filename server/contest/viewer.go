package contest

// A Viewer is whoever makes a call. The zero value is a visitor, who may see the least.
// What they are in a campaign is their Role there, which the Policy knows.
type Viewer struct {
	UserID int64
	Name   string
	Email  string
	// Verified says that they have shown the address to be theirs.
	Verified bool
	// Admin is for those who are trusted with the whole server.
	Admin bool
	// Preview, if set, makes the viewer a member of that team and nothing else. They can change nothing.
	Preview Preview
	// Form is the one that the viewer has sent with this call, if any.
	Form Form
	// TokenID names the login or API token that the call came with.
	TokenID string
}

// A Preview is the team as which an organizer is viewing the site.
type Preview struct {
	CampaignID int64
	TeamID     int64
	TeamName   string
}

// AsTeam is a viewer who is a member of one of a campaign's teams, and nothing else. Team 0 is any.
func AsTeam(c *Campaign, teamID int64) Viewer {
	return Viewer{Preview: Preview{CampaignID: c.ID, TeamID: teamID}}
}

// Operator is whoever runs a command on the database itself.
var Operator = Viewer{Admin: true}

// LoggedIn reports whether the viewer has an account.
func (v Viewer) LoggedIn() bool { return v.UserID != 0 }

// Previewing reports whether the viewer sees the site as one of its teams.
func (v Viewer) Previewing() bool { return v.Preview.CampaignID != 0 }

// someID stands for the id of any person or team. No stored one has it.
const someID = -1

// Anonymous keeps of a viewer only whether they are logged in, an admin or previewing.
// It is a key for what is shown to all such viewers alike, and not for calls.
func (v Viewer) Anonymous() Viewer {
	anonymous := Viewer{Admin: v.Admin, Preview: v.Preview}
	if v.LoggedIn() {
		anonymous.UserID = someID
	}
	return anonymous
}

// Anonymous keeps of a role's team only whether there is one, for the same use.
func (role Role) Anonymous() Role {
	if role.TeamID != 0 {
		role.TeamID = someID
	}
	return role
}

// A Form says how a call came from a page or the API. A command on the database leaves it
// empty: its calls are never repeats or stale, and need no confirmation.
type Form struct {
	FromPage bool
	// ID is the same each time that one form is sent with the same content. A form that has one acts once.
	ID string
	// Version is that of the Snapshot which the form showed.
	Version string
	// Confirmation names the consequences that the person has seen and accepted.
	Confirmation string
	// Unconfirmed is for a call to the API that has not accepted its consequences, whatever they may be.
	Unconfirmed bool
}
