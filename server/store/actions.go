package store

import (
	"time"

	"gorm.io/gorm"
)

// An Action is a line of the audit log.
type Action struct {
	ID int64
	// CampaignID is 0 for what concerns the whole server.
	CampaignID int64 `gorm:"default:null"`
	// UserID is 0 for the command line, and once the account is deleted.
	UserID      int64 `gorm:"default:null"`
	CommandLine bool
	Text        string
	CreatedAt   time.Time
}

// A SignedAction is an action with the name of who took it.
type SignedAction struct {
	Action
	UserName string
}

// Actions lists a campaign's audit log, or for campaign 0 the whole, newest first. It also counts it.
func (r Reader) Actions(campaignID int64, page Page) ([]SignedAction, int, error) {
	log := func() *gorm.DB {
		if campaignID == 0 {
			return r.db.Table("actions")
		}
		return r.db.Table("actions").Where("campaign_id = ?", campaignID)
	}
	total, err := count(log())
	if err != nil {
		return nil, 0, err
	}
	actions, err := all[SignedAction](page.of(log()).Select("actions.*, users.name AS user_name").
		Joins("LEFT JOIN users ON users.id = actions.user_id").Order("actions.id DESC"))
	return actions, total, err
}

// AddAction appends to the audit log.
func (tx *Tx) AddAction(a *Action) error { return tx.db.Create(a).Error }
