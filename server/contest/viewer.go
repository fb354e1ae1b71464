package contest

// A Viewer is whoever makes a call. The zero value is a visitor, who may see the least.
type Viewer struct {
	UserID    int64
	Name      string
	Email     string
	TeamID    int64
	Organizer bool
	// Previewing is the name of the team as which an organizer is viewing the site.
	// Such a viewer is no organizer, and can change nothing.
	Previewing string
	// Form is the one that the viewer has sent with this call, if any.
	Form Form

	// TokenID names the login or API token that the call came with.
	TokenID string
}

// Operator is whoever runs a command on the database itself.
var Operator = Viewer{Organizer: true}

// LoggedIn reports whether the viewer has an account.
func (v Viewer) LoggedIn() bool { return v.UserID != 0 }

// someID stands in a Role for the id of any person or team. No stored one has it.
const someID = -1

// Role keeps of a viewer only whether they are logged in, in a team, an organizer or previewing.
// It is a key for what is shown to all such viewers alike, and not for calls.
func (v Viewer) Role() Viewer {
	role := Viewer{Organizer: v.Organizer, Previewing: v.Previewing}
	if v.LoggedIn() {
		role.UserID = someID
	}
	if v.TeamID != 0 {
		role.TeamID = someID
	}
	return role
}

// A Form says how a call came from a page. The API and the command line leave it
// empty: their calls are never repeats or stale, and need no confirmation.
type Form struct {
	FromPage bool
	// ID is the same each time that one form is sent with the same content. A form that has one acts once.
	ID string
	// Version is that of the Snapshot which the form showed.
	Version string
	// Confirmation names the consequences that the person has seen and accepted.
	Confirmation string
}
