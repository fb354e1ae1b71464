package store

import "time"

// Spending is what a quota needs to know of a team in a phase.
type Spending struct {
	// Runs has the arrival times of the team's runs.
	Runs []time.Time
	// HasGrant and HadOtherTeam say whether Grant and CarriedRuns could find anything. Both are rare.
	HasGrant, HadOtherTeam bool
}

// Spending is one query, since every upload makes it under the write lock. HadOtherTeam is about the user.
func (r Reader) Spending(phaseID, teamID, userID int64) (Spending, error) {
	type fact struct {
		Kind      string
		CreatedAt *time.Time
	}
	facts, err := all[fact](r.db.Raw(`SELECT 'run' AS kind, created_at FROM runs WHERE team_id = ? AND phase_id = ?
		UNION ALL SELECT 'grant', NULL FROM grants WHERE team_id = ? AND phase_id = ?
		UNION ALL SELECT 'other team', NULL FROM memberships WHERE team_id <> ? AND user_id = ?`,
		teamID, phaseID, teamID, phaseID, teamID, userID))
	var spending Spending
	for _, f := range facts {
		switch f.Kind {
		case "run":
			spending.Runs = append(spending.Runs, *f.CreatedAt)
		case "grant":
			spending.HasGrant = true
		case "other team":
			spending.HadOtherTeam = true
		}
	}
	return spending, err
}
