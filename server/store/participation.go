package store

import (
	"time"

	"gorm.io/gorm"

	"github.com/ddiboard/ddiboard/server/contest"
)

// inScope narrows a query to the rows of one task, or to those of a campaign as a whole.
func inScope(db *gorm.DB, scope contest.Scope) *gorm.DB {
	return db.Where("campaign_id = ? AND coalesce(task_id, 0) = ?", scope.CampaignID, scope.TaskID)
}

// A Scope is a contest.Scope in a row.
type Scope struct {
	CampaignID int64
	TaskID     int64 `gorm:"default:null"`
}

// An Enrolment is a team's place in a task or a campaign that enrols teams.
type Enrolment struct {
	Scope
	TeamID    int64
	State     contest.EnrolmentState
	CreatedAt time.Time
}

// An acceptance records which wording of some terms a person accepted.
type acceptance struct {
	Scope
	UserID      int64
	TermsDigest string
	CreatedAt   time.Time
}

// Enrolment returns the state of a team's enrolment, which is empty if it has none.
func (r Reader) Enrolment(scope contest.Scope, teamID int64) (contest.EnrolmentState, error) {
	row, err := one[Enrolment](inScope(r.db, scope).Where("team_id = ?", teamID))
	if row == nil {
		return "", err
	}
	return row.State, nil
}

// Enrolments lists those of a scope, oldest first.
func (r Reader) Enrolments(scope contest.Scope) ([]Enrolment, error) {
	return all[Enrolment](inScope(r.db, scope).Order("created_at, team_id"))
}

// SetEnrolment stores the state of a team's enrolment.
func (tx *Tx) SetEnrolment(scope contest.Scope, teamID int64, state contest.EnrolmentState, at time.Time) error {
	if err := inScope(tx.db, scope).Delete(&Enrolment{}, "team_id = ?", teamID).Error; err != nil {
		return err
	}
	return tx.db.Create(&Enrolment{Scope(scope), teamID, state, at}).Error
}

// AcceptedTerms returns the digest of the terms that a person accepted last, which is empty if they never did.
func (r Reader) AcceptedTerms(scope contest.Scope, userID int64) (string, error) {
	row, err := one[acceptance](inScope(r.db, scope).Where("user_id = ?", userID))
	if row == nil {
		return "", err
	}
	return row.TermsDigest, nil
}

// AcceptTerms stores that digest.
func (tx *Tx) AcceptTerms(scope contest.Scope, userID int64, termsDigest string, at time.Time) error {
	if err := inScope(tx.db, scope).Delete(&acceptance{}, "user_id = ?", userID).Error; err != nil {
		return err
	}
	return tx.db.Create(&acceptance{Scope(scope), userID, termsDigest, at}).Error
}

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
