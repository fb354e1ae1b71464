package store

import (
	"time"

	"github.com/ddiboard/ddiboard/server/contest"
)

// An Enrolment is a team's place in a task whose registration is not open.
type Enrolment struct {
	TaskID    int64 `gorm:"primaryKey"`
	TeamID    int64 `gorm:"primaryKey"`
	State     contest.EnrolmentState
	CreatedAt time.Time
}

// An Acceptance records which wording of a task's terms a person accepted.
type Acceptance struct {
	TaskID      int64 `gorm:"primaryKey"`
	UserID      int64 `gorm:"primaryKey"`
	TermsDigest string
	CreatedAt   time.Time
}

// Enrolment returns a team's enrolment in a task, or nil.
func (r Reader) Enrolment(taskID, teamID int64) (*Enrolment, error) {
	return one[Enrolment](r.db.Where("task_id = ? AND team_id = ?", taskID, teamID))
}

// Enrolments lists a task's enrolments, oldest first.
func (r Reader) Enrolments(taskID int64) ([]Enrolment, error) {
	return all[Enrolment](r.db.Where("task_id = ?", taskID).Order("created_at, team_id"))
}

// SaveEnrolment stores an enrolment.
func (tx *Tx) SaveEnrolment(e *Enrolment) error { return upsert(tx, e).Error }

// Acceptance returns a person's acceptance of a task's terms, or nil.
func (r Reader) Acceptance(taskID, userID int64) (*Acceptance, error) {
	return one[Acceptance](r.db.Where("task_id = ? AND user_id = ?", taskID, userID))
}

// SaveAcceptance stores an acceptance.
func (tx *Tx) SaveAcceptance(a *Acceptance) error { return upsert(tx, a).Error }

// Grant returns what a team was granted in a phase, or nil.
func (r Reader) Grant(phaseID, teamID int64) (*contest.Grant, error) {
	return oneAs[grantRow](r.db.Where("phase_id = ? AND team_id = ?", phaseID, teamID))
}

// Grants lists the grants in a phase.
func (r Reader) Grants(phaseID int64) ([]contest.Grant, error) {
	return allAs[grantRow](r.db.Where("phase_id = ?", phaseID).Order("team_id"))
}

// SaveGrant stores a grant, or removes one that gives nothing.
func (tx *Tx) SaveGrant(g *contest.Grant) error {
	if g.Runs == 0 && g.Closes == nil {
		return tx.touchCatalog(tx.db.Delete((*grantRow)(g)))
	}
	return tx.touchCatalog(upsert(tx, (*grantRow)(g)))
}
