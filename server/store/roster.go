package store

import (
	"slices"

	"github.com/ddiboard/ddiboard/server/contest"
)

type rosterRow struct {
	ID         int64
	CampaignID int64
	Address    string
	Name       string
	Secret     string
	UserID     int64 `gorm:"<-:false"`
}

func (rosterRow) TableName() string { return "roster_entries" }

func (row rosterRow) domain() contest.RosterEntry { return contest.RosterEntry(row) }

// rosterBatch keeps a statement within both databases' limits on parameters.
const rosterBatch = 500

// Roster returns a campaign's, in the order in which its entries were added.
func (r Reader) Roster(campaignID int64) (contest.Roster, error) {
	return allAs[rosterRow](r.db.Where("campaign_id = ?", campaignID).Order("id"))
}

// RosterFor returns those entries of a campaign's roster that may concern an account.
func (r Reader) RosterFor(campaignID int64, user *User) (contest.Roster, error) {
	addresses := []string{user.Email, contest.DomainOf(user.Email)}
	const concerns = "campaign_id = ? AND (user_id = ? OR address IN ?)"
	return allAs[rosterRow](r.db.Where(concerns, campaignID, user.ID, addresses))
}

// RosterEntryBySecret returns the entry whose one-time link has this secret, or nil.
func (r Reader) RosterEntryBySecret(secret string) (*contest.RosterEntry, error) {
	return oneAs[rosterRow](r.db.Where("secret = ?", secret))
}

// AddRosterEntries stores new entries, whose links nobody has used.
func (tx *Tx) AddRosterEntries(entries []contest.RosterEntry) error {
	rows := make([]rosterRow, len(entries))
	for i, entry := range entries {
		rows[i] = rosterRow(entry)
	}
	for batch := range slices.Chunk(rows, rosterBatch) {
		if err := tx.db.Create(&batch).Error; err != nil {
			return err
		}
	}
	return nil
}

// UpdateRosterEntry stores an entry's name, its secret, and who has used its link.
func (tx *Tx) UpdateRosterEntry(e contest.RosterEntry) error {
	const update = "UPDATE roster_entries SET name = ?, secret = ?, user_id = nullif(CAST(? AS BIGINT), 0) WHERE id = ?"
	return tx.db.Exec(update, e.Name, e.Secret, e.UserID, e.ID).Error
}

// DeleteRosterEntries removes entries by their ids.
func (tx *Tx) DeleteRosterEntries(ids []int64) error {
	for batch := range slices.Chunk(ids, rosterBatch) {
		if err := tx.db.Delete(&rosterRow{}, "id IN ?", batch).Error; err != nil {
			return err
		}
	}
	return nil
}
