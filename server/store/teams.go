package store

import "time"

// A Team owns runs and quota.
type Team struct {
	ID   int64
	Name string
	// FoldedName is the same for names that readers would confuse.
	FoldedName  string
	Affiliation string
	// Invitation is the secret of the link by which people join.
	Invitation string
	CreatedAt  time.Time
}

// A Departure records that a person left a team, so that the runs which the team
// had made by then still count against that person's next team.
type Departure struct {
	ID        int64
	UserID    int64
	TeamID    int64
	LastRunID int64
}

// SaveTeam stores a team, and sets the id of a new one.
func (tx *Tx) SaveTeam(team *Team) error { return tx.touchCatalog(tx.db.Save(team)) }

// DeleteTeam removes a team that has no members and no runs.
func (tx *Tx) DeleteTeam(id int64) error { return tx.touchCatalog(tx.db.Delete(&Team{ID: id})) }

// JoinTeam puts a person who has no team into one.
func (tx *Tx) JoinTeam(userID, teamID int64) error {
	return tx.touchCatalog(tx.db.Model(&User{ID: userID}).Update("team_id", teamID))
}

// LeaveTeam takes a person out of their team.
func (tx *Tx) LeaveTeam(userID, teamID int64) error {
	err := tx.db.Exec(`INSERT INTO departures (user_id, team_id, last_run_id)
		VALUES (?, ?, (SELECT coalesce(max(id), 0) FROM runs))`, userID, teamID).Error
	if err != nil {
		return err
	}
	return tx.touchCatalog(tx.db.Model(&User{ID: userID}).Update("team_id", nil))
}
