package store

import "time"

// An Announcement is a message in Markdown on a task's page.
type Announcement struct {
	ID        int64
	TaskID    int64
	Body      string
	CreatedAt time.Time
}

// Announcements lists a task's announcements, newest first.
func (r Reader) Announcements(taskID int64) ([]Announcement, error) {
	return all[Announcement](r.db.Where("task_id = ?", taskID).Order("id DESC"))
}

// HasAnnouncement reports whether an announcement is still there.
func (r Reader) HasAnnouncement(id int64) (bool, error) {
	found, err := count(r.db.Model(&Announcement{}).Where("id = ?", id))
	return found > 0, err
}

// AddAnnouncement stores an announcement.
func (tx *Tx) AddAnnouncement(a *Announcement) error { return tx.db.Create(a).Error }

// DeleteAnnouncement removes one of a task's announcements, if it is still there.
func (tx *Tx) DeleteAnnouncement(taskID, id int64) (found bool, err error) {
	deleted := tx.db.Delete(&Announcement{}, "task_id = ? AND id = ?", taskID, id)
	return deleted.RowsAffected > 0, deleted.Error
}
