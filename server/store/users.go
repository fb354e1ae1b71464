package store

import "time"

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

// Users lists all accounts, without their password hashes.
func (r Reader) Users() ([]User, error) { return all[User](r.db.Omit("password_hash")) }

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
