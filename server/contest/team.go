package contest

import "time"

// A Team owns runs and quota.
type Team struct {
	ID         int64
	CampaignID int64
	Name       string
	// NameKey is the same for names in one campaign that readers would confuse.
	NameKey     string
	Affiliation string
	// Invitation is the secret of the link by which people join.
	Invitation string
	CreatedAt  time.Time
	// ExtraTime has the closing times that the team was granted, by phase id. Only a Catalog's teams have it.
	ExtraTime map[int64]time.Time
}

// A Grant gives one team more in one phase.
type Grant struct {
	PhaseID int64
	TeamID  int64
	// Runs are added to the phase's limits.
	Runs int
	// Since is when the extra runs were first granted. Nil is from the start.
	Since *time.Time
	// Closes, if later, replaces the phase's closing time.
	Closes *time.Time
}
