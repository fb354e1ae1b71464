package store

import (
	"strings"
	"time"

	"gorm.io/gorm"
)

// A User is a person's account.
type User struct {
	ID int64
	// Email is in lower case.
	Email        string
	Name         string
	PasswordHash string
	Organizer    bool
	TeamID       int64 `gorm:"default:null"`
	CreatedAt    time.Time
}

// User returns the user with this id, or nil.
func (r Reader) User(id int64) (*User, error) { return one[User](r.db.Where("id = ?", id)) }

// UserByEmail returns the user with this address, or nil.
func (r Reader) UserByEmail(email string) (*User, error) {
	return one[User](r.db.Where("email = ?", email))
}

// Users lists the people whose name or address holds search, organizers first, and counts them.
func (r Reader) Users(search string, page Page) ([]User, int, error) {
	pattern := "%" + strings.NewReplacer(`\`, `\\`, "%", `\%`, "_", `\_`).Replace(search) + "%"
	query := r.db.Model(&User{}).
		Where(`lower(name) LIKE lower(?) ESCAPE '\' OR email LIKE lower(?) ESCAPE '\'`, pattern, pattern).
		Session(&gorm.Session{})
	total, err := count(query)
	if err != nil {
		return nil, 0, err
	}
	users, err := all[User](page.of(query).Order("organizer DESC, email"))
	return users, total, err
}

// Members lists the people in these teams.
func (r Reader) Members(teamIDs ...int64) ([]User, error) {
	return all[User](r.db.Where("team_id IN ?", teamIDs).Order("id"))
}

// CountOrganizers counts the organizers.
func (r Reader) CountOrganizers() (int, error) {
	return count(r.db.Model(&User{}).Where("organizer"))
}

// AddUser stores a new user and sets its id.
func (tx *Tx) AddUser(user *User) error { return tx.db.Create(user).Error }

// SetPassword replaces a user's password hash.
func (tx *Tx) SetPassword(userID int64, hash string) error {
	return tx.db.Model(&User{ID: userID}).Update("password_hash", hash).Error
}

// SetOrganizer gives or takes the organizer's role.
func (tx *Tx) SetOrganizer(userID int64, organizer bool) error {
	return tx.touchCatalog(tx.db.Model(&User{ID: userID}).Update("organizer", organizer))
}

// DeleteUser removes a person with their tokens and links.
func (tx *Tx) DeleteUser(id int64) error { return tx.touchCatalog(tx.db.Delete(&User{ID: id})) }
