package store

import "time"

// A SentForm records that a form was carried out. Nothing of what it held can be read from it.
type SentForm struct {
	Digest string `gorm:"primaryKey"`
	SentAt time.Time
}

// SentForm returns the record with this digest, or nil.
func (r Reader) SentForm(digest string) (*SentForm, error) {
	return one[SentForm](r.db.Where("digest = ?", digest))
}

// AddSentForm stores a record, and forgets those from before a time.
func (tx *Tx) AddSentForm(form *SentForm, forgetBefore time.Time) error {
	if err := tx.db.Delete(&SentForm{}, "sent_at < ?", forgetBefore).Error; err != nil {
		return err
	}
	return tx.db.Create(form).Error
}
