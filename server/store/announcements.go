package store

import (
	"time"

	"github.com/ddiboard/ddiboard/server/contest"
)

// An Announcement is a message in Markdown on a task's page, or on a campaign's and those of all its tasks.
type Announcement struct {
	ID int64
	Scope
	Body      string
	CreatedAt time.Time
}

// Announcements lists those of a campaign as a whole and, if the scope is a task's, of that task. The newest is first.
func (r Reader) Announcements(scope contest.Scope) ([]Announcement, error) {
	const shown = "campaign_id = ? AND (task_id IS NULL OR task_id = ?)"
	return all[Announcement](r.db.Where(shown, scope.CampaignID, scope.TaskID).Order("id DESC"))
}

// HasAnnouncement reports whether an announcement is still there.
func (r Reader) HasAnnouncement(id int64) (bool, error) {
	found, err := count(r.db.Model(&Announcement{}).Where("id = ?", id))
	return found > 0, err
}

// AddAnnouncement stores an announcement.
func (tx *Tx) AddAnnouncement(a *Announcement) error { return tx.db.Create(a).Error }

// DeleteAnnouncement removes one of a scope's own announcements, if it is still there.
func (tx *Tx) DeleteAnnouncement(scope contest.Scope, id int64) (found bool, err error) {
	deleted := inScope(tx.db, scope).Delete(&Announcement{}, "id = ?", id)
	return deleted.RowsAffected > 0, deleted.Error
}
