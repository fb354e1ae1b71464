package contest

import "time"

// A TeamView is what its members and organizers see of it.
type TeamView struct {
	ID          int64  `json:"id"`
	Name        string `json:"name"`
	Affiliation string `json:"affiliation,omitempty"`
	Campaign    string `json:"campaign,omitempty" doc:"The slug of its campaign, unless that is the home one."`
	// Invitation is the secret by which people join.
	Invitation string `json:"invitation"`
	// Members are in the order in which they joined.
	Members []Person `json:"members"`
}

// Snapshot is what the forms that edit a team show of it.
func (t TeamView) Snapshot() Snapshot {
	return Snapshot{Of: "team " + t.Name, Fields: []Field{
		{Label: "Name", Value: t.Name, Input: "name"},
		{Label: "Affiliation", Value: t.Affiliation, Input: "affiliation"},
	}}
}

// A Person is what their team and organizers see of an account.
type Person struct {
	ID    int64  `json:"id"`
	Name  string `json:"name"`
	Email string `json:"email"`
	// Organizer is true of the campaign's own organizers, and of admins.
	Organizer bool   `json:"organizer"`
	Admin     bool   `json:"-"`
	Team      string `json:"team,omitempty"`
	Verified  bool   `json:"verified,omitempty" doc:"They have shown that the address is theirs."`
	// Removable says that the viewer, who is in the same team, may remove the person from it.
	Removable bool `json:"removable,omitempty"`
}

// CarriedRuns are those that a person's earlier teams sent to a phase while the person was in them.
// They count against that person's uploads, so that changing teams gives nobody more, and against nobody else's.
type CarriedRuns struct {
	Task  string `json:"task"`
	Phase string `json:"phase"`
	Runs  int    `json:"runs"`
}

// A Token is a JWT as it is handed out, once.
type Token struct {
	Token     string    `json:"token"`
	ExpiresAt time.Time `json:"expires_at"`
}

// A TokenRecord describes a token without giving it away. A login has no name.
type TokenRecord struct {
	ID        string    `json:"id"`
	Name      string    `json:"name,omitempty"`
	CreatedAt time.Time `json:"created_at"`
	ExpiresAt time.Time `json:"expires_at"`
	InUse     bool      `json:"in_use"`
}
