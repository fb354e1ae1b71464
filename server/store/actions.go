package store

import "time"

// An Action is a line of the audit log.
type Action struct {
	ID int64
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

// Actions lists the audit log, newest first, and counts it.
func (r Reader) Actions(page Page) ([]SignedAction, int, error) {
	total, err := count(r.db.Model(&Action{}))
	if err != nil {
		return nil, 0, err
	}
	actions, err := all[SignedAction](page.of(r.db.Table("actions")).Select("actions.*, users.name AS user_name").
		Joins("LEFT JOIN users ON users.id = actions.user_id").Order("actions.id DESC"))
	return actions, total, err
}

// AddAction appends to the audit log.
func (tx *Tx) AddAction(a *Action) error { return tx.db.Create(a).Error }
