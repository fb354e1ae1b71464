package store

import (
	"time"

	"github.com/ddiboard/ddiboard/server/contest"
)

// A membership is one person's time in one team. It outlasts both the leaving and the
// account, so that neither gives the person a new quota or lifts a refusal.

// JoinTeam puts a person into a team, and so into its campaign, where they must have no other.
func (tx *Tx) JoinTeam(userID int64, team *contest.Team) error {
	err := tx.db.Exec(`INSERT INTO memberships (user_id, team_id, joined_serial, joined_after_run)
		VALUES (?, ?, ?, (SELECT coalesce(max(id), 0) FROM runs))`, userID, team.ID, tx.At.Serial).Error
	if err != nil {
		return err
	}
	if err := tx.AddPlace(team.CampaignID, userID); err != nil {
		return err
	}
	return tx.db.Model(&placeRow{CampaignID: team.CampaignID, UserID: userID}).Update("team_id", team.ID).Error
}

// LeaveTeam takes a person out of a team. Its refusals go with them, and they stay in its campaign.
func (tx *Tx) LeaveTeam(userID, teamID int64) error {
	err := tx.db.Exec(`INSERT INTO refusals (membership_id, campaign_id, task_id)
		SELECT m.id, e.campaign_id, e.task_id FROM memberships m JOIN enrolments e ON e.team_id = m.team_id
		WHERE m.user_id = ? AND m.team_id = ? AND m.left_after_run IS NULL AND e.state = ?`,
		userID, teamID, contest.EnrolmentRefused).Error
	if err != nil {
		return err
	}
	err = tx.db.Exec(`UPDATE memberships SET left_after_run = (SELECT coalesce(max(id), 0) FROM runs)
		WHERE user_id = ? AND team_id = ? AND left_after_run IS NULL`, userID, teamID).Error
	if err != nil {
		return err
	}
	const leave = "UPDATE places SET team_id = NULL WHERE user_id = ? AND team_id = ?"
	return tx.touchCatalog(tx.db.Exec(leave, userID, teamID))
}

// A Member is a person in one of their teams.
type Member struct {
	User
	TeamID int64
}

// Members lists the people in these teams, in the order in which they joined.
func (r Reader) Members(teamIDs ...int64) ([]Member, error) {
	query := r.db.Table("users").Select("users.*, m.team_id").Joins("JOIN memberships m ON m.user_id = users.id")
	return all[Member](query.Where("m.team_id IN ? AND m.left_after_run IS NULL", teamIDs).Order("m.id"))
}

// Memberships lists, oldest first, those that living accounts have or had in a campaign's teams.
func (r Reader) Memberships(campaignID int64) ([]contest.Membership, error) {
	var list []contest.Membership
	err := r.db.Raw(`SELECT m.user_id, m.team_id, m.joined_after_run, m.left_after_run
		FROM memberships m JOIN teams t ON t.id = m.team_id
		WHERE t.campaign_id = ? AND m.user_id IS NOT NULL ORDER BY m.id`, campaignID).Scan(&list).Error
	return list, err
}

// LaterMembers lists the ids of those who are known to have joined a team after one of its members.
func (r Reader) LaterMembers(userID, teamID int64) ([]int64, error) {
	var userIDs []int64
	err := r.db.Raw(`SELECT later.user_id FROM memberships own JOIN memberships later ON later.team_id = own.team_id
		WHERE own.user_id = ? AND own.team_id = ? AND own.left_after_run IS NULL
			AND later.left_after_run IS NULL AND later.joined_serial > own.joined_serial`,
		userID, teamID).Scan(&userIDs).Error
	return userIDs, err
}

// DetachMemberships files a person's memberships under a digest of their address, before the account is deleted.
func (tx *Tx) DetachMemberships(userID int64, addressDigest string) error {
	const detach = "UPDATE memberships SET user_id = NULL, address_digest = ? WHERE user_id = ?"
	return tx.db.Exec(detach, addressDigest, userID).Error
}

// AttachMemberships gives a new account the memberships of a deleted one that had its address.
func (tx *Tx) AttachMemberships(userID int64, addressDigest string) error {
	const attach = "UPDATE memberships SET user_id = ?, address_digest = NULL WHERE address_digest = ?"
	return tx.db.Exec(attach, userID, addressDigest).Error
}

// CarriedRuns returns the arrival times of the runs that a person's earlier teams,
// other than this one, sent to a phase while the person was in them.
func (r Reader) CarriedRuns(phaseID, userID, teamID int64) ([]time.Time, error) {
	// CROSS JOIN makes SQLite start from the few memberships.
	return arrivals(r.db.Raw(`SELECT DISTINCT runs.id, runs.created_at FROM memberships m CROSS JOIN runs
		WHERE m.user_id = ? AND m.team_id <> ? AND runs.team_id = m.team_id AND runs.phase_id = ?
			AND runs.id > m.joined_after_run AND runs.id <= m.left_after_run`, userID, teamID, phaseID))
}

// Refusals lists where a team was shut out when the person left it.
func (r Reader) Refusals(userID int64) ([]contest.Scope, error) {
	var scopes []contest.Scope
	err := r.db.Raw(`SELECT DISTINCT campaign_id, coalesce(task_id, 0) AS task_id
		FROM refusals JOIN memberships m ON m.id = refusals.membership_id
		WHERE m.user_id = ?`, userID).Scan(&scopes).Error
	return scopes, err
}

// LiftRefusals forgets a scope's refusals of those who are in a team, and of those who left it.
func (tx *Tx) LiftRefusals(scope contest.Scope, teamID int64) error {
	return tx.db.Exec(`DELETE FROM refusals WHERE campaign_id = ? AND coalesce(task_id, 0) = ? AND membership_id IN (
		SELECT id FROM memberships WHERE team_id = ? OR user_id IN (SELECT user_id FROM places WHERE team_id = ?))`,
		scope.CampaignID, scope.TaskID, teamID, teamID).Error
}
