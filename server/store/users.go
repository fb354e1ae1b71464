package store

import "time"

// A User is a person's account.
type User struct {
	ID int64
	// Email is in lower case.
	Email        string
	Name         string
	PasswordHash string
	Admin        bool
	// Verified says that the person has shown the address to be theirs.
	Verified bool
	// MustVerify says that the account was made while the server sent mail.
	MustVerify bool
	CreatedAt  time.Time
}

// AwaitsVerification reports whether nobody who could have shown the address to be theirs has done so yet.
func (u *User) AwaitsVerification() bool { return u.MustVerify && !u.Verified }

// User returns the user with this id, or nil.
func (r Reader) User(id int64) (*User, error) { return one[User](r.db.Where("id = ?", id)) }

// UserByEmail returns the user with this address, or nil.
func (r Reader) UserByEmail(email string) (*User, error) {
	return one[User](r.db.Where("email = ?", email))
}

// Users lists all accounts, without their password hashes.
func (r Reader) Users() ([]User, error) { return all[User](r.db.Omit("password_hash")) }

// UsersIn is Users for those who have a place in a campaign.
func (r Reader) UsersIn(campaignID int64) ([]User, error) {
	const hasPlace = "id IN (SELECT user_id FROM places WHERE campaign_id = ?)"
	return all[User](r.db.Omit("password_hash").Where(hasPlace, campaignID))
}

// CountAdmins counts the admins.
func (r Reader) CountAdmins() (int, error) {
	return count(r.db.Model(&User{}).Where("admin"))
}

// AddUser stores a new user and sets its id.
func (tx *Tx) AddUser(user *User) error { return tx.db.Create(user).Error }

// SetPassword replaces a user's password hash.
func (tx *Tx) SetPassword(userID int64, hash string) error {
	return tx.db.Model(&User{ID: userID}).Update("password_hash", hash).Error
}

// SetVerified records that a user's address is theirs.
func (tx *Tx) SetVerified(userID int64) error {
	return tx.db.Model(&User{ID: userID}).Update("verified", true).Error
}

// WaiveVerification makes an account count as one that was made while the server sent no mail.
func (tx *Tx) WaiveVerification(userID int64) error {
	return tx.db.Model(&User{ID: userID}).Update("must_verify", false).Error
}

// SetAdmin gives or takes the admin's role.
func (tx *Tx) SetAdmin(userID int64, admin bool) error {
	return tx.touchCatalog(tx.db.Model(&User{ID: userID}).Update("admin", admin))
}

// DeleteUser removes a person with their tokens and links.
func (tx *Tx) DeleteUser(id int64) error { return tx.touchCatalog(tx.db.Delete(&User{ID: id})) }
