package store

import (
	"context"
	"database/sql"
	"errors"
	"time"

	"gorm.io/gorm/clause"
)

// A Token records a JWT that was issued. Deleting the record revokes it.
type Token struct {
	ID     string
	UserID int64
	// Name is what its owner calls an API token. A login has none.
	Name      string
	CreatedAt time.Time
	ExpiresAt time.Time
}

// A LinkPurpose is what a link does.
type LinkPurpose string

// The purposes of links.
const (
	// LinkSetup makes the first admin, and LinkReset sets a password. Both are handed out, and so verify nothing.
	LinkSetup LinkPurpose = "setup"
	LinkReset LinkPurpose = "reset"
	// These are mailed. They make an account, set a password, or only verify the address.
	LinkRegister LinkPurpose = "register"
	LinkRecover  LinkPurpose = "recover"
	LinkVerify   LinkPurpose = "verify"
)

// A Link is a one-time address. Only the digest of its secret is kept.
type Link struct {
	Digest  string `gorm:"primaryKey"`
	Purpose LinkPurpose
	// UserID is 0 if the link makes an account.
	UserID int64 `gorm:"default:null"`
	// Email is where the link was mailed, if it was.
	Email     string
	ExpiresAt time.Time
}

// A Secret is a value that all servers share and nobody else sees.
type Secret struct {
	Name  string `gorm:"primaryKey"`
	Value []byte
}

// UserByToken returns the owner of a token, without a password hash, or nil if it was revoked.
func (s *Store) UserByToken(ctx context.Context, id string) (*User, error) {
	const query = `SELECT id, email, name, admin, verified
		FROM users WHERE id = (SELECT user_id FROM tokens WHERE id = $1)`
	var u User
	err := s.pool.QueryRowContext(ctx, query, id).Scan(&u.ID, &u.Email, &u.Name, &u.Admin, &u.Verified)
	if errors.Is(err, sql.ErrNoRows) {
		return nil, nil
	}
	return &u, err
}

// Tokens lists a user's tokens that have not expired, newest first.
func (r Reader) Tokens(userID int64, now time.Time) ([]Token, error) {
	return all[Token](r.db.Where("user_id = ? AND expires_at > ?", userID, now).Order("created_at DESC"))
}

// Token returns the token with this id, or nil if it was revoked.
func (r Reader) Token(id string) (*Token, error) { return one[Token](r.db.Where("id = ?", id)) }

// AddToken stores a token, and forgets its owner's expired ones.
func (tx *Tx) AddToken(token *Token) error {
	const expired = "user_id = ? AND expires_at <= ?"
	if err := tx.db.Delete(&Token{}, expired, token.UserID, token.CreatedAt).Error; err != nil {
		return err
	}
	return tx.db.Create(token).Error
}

// DeleteToken revokes one of a user's tokens.
func (tx *Tx) DeleteToken(userID int64, id string) error {
	return tx.db.Delete(&Token{}, "user_id = ? AND id = ?", userID, id).Error
}

// DeleteTokens revokes all of a user's tokens but the one named keep.
func (tx *Tx) DeleteTokens(userID int64, keep string) error {
	return tx.db.Delete(&Token{}, "user_id = ? AND id <> ?", userID, keep).Error
}

// Link returns the link with this digest, or nil if it is unknown, used or expired.
func (r Reader) Link(digest string, now time.Time) (*Link, error) {
	return one[Link](r.db.Where("digest = ? AND expires_at > ?", digest, now))
}

// AddLink stores a link, and forgets those that have expired.
func (tx *Tx) AddLink(link *Link, now time.Time) error {
	if err := tx.db.Delete(&Link{}, "expires_at <= ?", now).Error; err != nil {
		return err
	}
	return tx.db.Create(link).Error
}

// DeleteMailedLinks removes the links for one purpose that were mailed to an address.
func (tx *Tx) DeleteMailedLinks(purpose LinkPurpose, email string) error {
	return tx.db.Delete(&Link{}, "purpose = ? AND email = ?", purpose, email).Error
}

// DeleteLinks removes the links that set a user's password or, for user 0, those that make the first admin.
func (tx *Tx) DeleteLinks(userID int64) error {
	purposes := []LinkPurpose{LinkSetup, LinkReset, LinkRecover}
	return tx.db.Delete(&Link{}, "coalesce(user_id, 0) = ? AND purpose IN ?", userID, purposes).Error
}

// Secret returns the secret of this name, or nil.
func (r Reader) Secret(name string) (*Secret, error) {
	return one[Secret](r.db.Where("name = ?", name))
}

// AddSecret stores a secret, unless one of its name exists.
func (tx *Tx) AddSecret(secret *Secret) error {
	return tx.db.Clauses(clause.OnConflict{DoNothing: true}).Create(secret).Error
}
