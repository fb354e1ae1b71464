package store

import (
	"context"
	"time"

	"gorm.io/gorm/clause"
)

// A MailSender is a server that sends mail, or did. Like a Trainer, it does without the lock of Write.
type MailSender struct {
	ID        string
	PublicURL string
	// ExpiresAt is when it counts as gone, unless it has been saved again.
	ExpiresAt time.Time
}

// SaveMailSender records a sender, and forgets those that expired before a time.
func (s *Store) SaveMailSender(ctx context.Context, sender MailSender, forgetBefore time.Time) error {
	db := s.db.WithContext(ctx)
	if err := db.Clauses(clause.OnConflict{UpdateAll: true}).Create(&sender).Error; err != nil {
		return err
	}
	return db.Delete(&MailSender{}, "expires_at < ?", forgetBefore).Error
}

// MailSender returns a sender that was still there after a time, or nil.
func (r Reader) MailSender(after time.Time) (*MailSender, error) {
	return one[MailSender](r.db.Where("expires_at > ?", after))
}

// MailCount returns how many mails were counted under a name on a day.
func (r Reader) MailCount(day time.Time, name string) (mails int, err error) {
	const query = "SELECT coalesce(max(mails), 0) FROM mail_counts WHERE day = ? AND name = ?"
	err = r.db.Raw(query, day, name).Scan(&mails).Error
	return mails, err
}

// CountMails adds to a day's count, and forgets earlier days.
func (tx *Tx) CountMails(day time.Time, name string, mails int) error {
	if err := tx.db.Exec("DELETE FROM mail_counts WHERE day < ?", day).Error; err != nil {
		return err
	}
	return tx.db.Exec(`INSERT INTO mail_counts (day, name, mails) VALUES (?, ?, ?)
		ON CONFLICT (day, name) DO UPDATE SET mails = mail_counts.mails + excluded.mails`, day, name, mails).Error
}

// An unsubscription keeps a campaign's announcements from a person's mail.
type unsubscription struct {
	UserID     int64 `gorm:"primaryKey"`
	CampaignID int64 `gorm:"primaryKey"`
}

// Subscribed reports whether a person takes a campaign's announcements by mail, as all do at first.
func (r Reader) Subscribed(userID, campaignID int64) (bool, error) {
	found, err := count(r.db.Model(&unsubscription{}).Where("user_id = ? AND campaign_id = ?", userID, campaignID))
	return found == 0, err
}

// SetSubscribed stores that choice.
func (tx *Tx) SetSubscribed(userID, campaignID int64, subscribed bool) error {
	if subscribed {
		return tx.db.Delete(&unsubscription{}, "user_id = ? AND campaign_id = ?", userID, campaignID).Error
	}
	row := &unsubscription{UserID: userID, CampaignID: campaignID}
	return tx.db.Clauses(clause.OnConflict{DoNothing: true}).Create(row).Error
}
