package store

// An Identity is a person at a sign-on provider, joined to an account. An account has at most one for each issuer.
type Identity struct {
	Issuer  string `gorm:"primaryKey"`
	Subject string `gorm:"primaryKey"`
	UserID  int64
	// Email is the address that the provider last gave, if any.
	Email string
	// Vouched says that this address was the account's, and that the provider had verified it.
	Vouched bool
}

// Identity returns the identity with this issuer and subject, or nil.
func (r Reader) Identity(issuer, subject string) (*Identity, error) {
	return one[Identity](r.db.Where("issuer = ? AND subject = ?", issuer, subject))
}

// IdentityOf returns a user's identity at an issuer, or nil.
func (r Reader) IdentityOf(userID int64, issuer string) (*Identity, error) {
	return one[Identity](r.db.Where("user_id = ? AND issuer = ?", userID, issuer))
}

// SetIdentity stores an identity in the place of any that its user had at its issuer.
func (tx *Tx) SetIdentity(identity *Identity) error {
	if err := tx.DeleteIdentity(identity.UserID, identity.Issuer); err != nil {
		return err
	}
	return tx.db.Create(identity).Error
}

// DeleteIdentity removes a user's identity at an issuer.
func (tx *Tx) DeleteIdentity(userID int64, issuer string) error {
	return tx.db.Delete(&Identity{}, "user_id = ? AND issuer = ?", userID, issuer).Error
}

// DeleteUnvouchedIdentities removes those of a user's identities that are not known to own the account's address.
func (tx *Tx) DeleteUnvouchedIdentities(userID int64) error {
	return tx.db.Delete(&Identity{}, "user_id = ? AND NOT vouched", userID).Error
}
