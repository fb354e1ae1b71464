package contest

import (
	"context"
	"errors"
	"fmt"
	"net/mail"
	"strings"
	"unicode/utf8"

	"github.com/ddiboard/ddiboard/server/auth"
	"github.com/ddiboard/ddiboard/server/store"
	"github.com/ddiboard/ddiboard/server/typed"
)

// The limits on a password's length, in characters.
const (
	MinPassword = 8
	maxPassword = 1000
)

// An Account is what a person gives to register.
type Account struct {
	Email, Name, Password string
}

// user checks the account and hashes its password.
func (a Account) user(ctx context.Context) (*store.User, error) {
	if err := errors.Join(tidyEmail(&a.Email), typed.Line("name", &a.Name, 1, 100)); err != nil {
		return nil, AsInvalid(err)
	}
	hash, err := hashNewPassword(ctx, a.Password)
	return &store.User{Email: a.Email, Name: a.Name, PasswordHash: hash}, err
}

func tidyEmail(email *string) error {
	if err := typed.Line("email address", email, 1, 254); err != nil {
		return err
	}
	*email = strings.ToLower(*email)
	if parsed, err := mail.ParseAddress(*email); err != nil || parsed.Address != *email {
		return fmt.Errorf("%q is not an email address", *email)
	}
	return nil
}

func hashNewPassword(ctx context.Context, password string) (string, error) {
	if length := utf8.RuneCountInString(password); length < MinPassword || length > maxPassword {
		return "", Errorf(Invalid, "A password has from %d to %d characters.", MinPassword, maxPassword)
	}
	return auth.HashPassword(ctx, password)
}

func (s *scene) addUser(tx *store.Tx, user *store.User) error {
	taken, err := tx.UserByEmail(user.Email)
	if err != nil {
		return err
	}
	if taken != nil {
		return Errorf(Conflict, "There is already an account for %s.", user.Email)
	}
	user.CreatedAt = s.now
	if user.Organizer {
		if err := tx.DeleteLinks(0); err != nil {
			return err
		}
	}
	if err := tx.AddUser(user); err != nil {
		return err
	}
	return tx.AttachMemberships(user.ID, s.addressDigest(user.Email))
}

// addressDigest is all that stays of a deleted account's address: enough to know it again, and not to read it.
func (c *Contest) addressDigest(email string) string { return c.key.DeriveSecret("address " + email) }

// Register makes an account and logs it in. Attempts are throttled by the client's address.
func (c *Contest) Register(ctx context.Context, address string, a Account) (login Token, err error) {
	if err := c.throttle(c.byAddress, address); err != nil {
		return login, err
	}
	user, err := a.user(ctx)
	if err != nil {
		return login, err
	}
	err = c.change(ctx, Viewer{}, func(s *scene, tx *store.Tx) (err error) {
		if err = s.addUser(tx, user); err == nil {
			login, err = s.issueLogin(tx, user.ID)
		}
		return err
	})
	return login, err
}

// AddUser makes an account for someone else.
func (c *Contest) AddUser(ctx context.Context, v Viewer, a Account, organizer bool) error {
	user, err := a.user(ctx)
	if err != nil {
		return err
	}
	user.Organizer = organizer
	return c.organize(ctx, v, func(s *scene, tx *store.Tx) (string, error) {
		if err := s.addUser(tx, user); err != nil {
			return "", err
		}
		did := fmt.Sprintf("Added account %d", user.ID)
		if organizer {
			did += " as an organizer"
		}
		return did, nil
	})
}

// confirmPassword makes sure that the person at the keyboard is the account's owner.
func (c *Contest) confirmPassword(ctx context.Context, v Viewer, password string) error {
	if err := v.RequireLogin(); err != nil {
		return err
	}
	user, err := c.checkPassword(ctx, fmt.Sprint("account ", v.UserID), v.Email, password)
	if err == nil && user == nil {
		return Errorf(Invalid, "That is not your current password.")
	}
	return err
}

// ChangePassword sets a new password, and revokes every login and API token but the one in use.
func (c *Contest) ChangePassword(ctx context.Context, v Viewer, current, next string) error {
	// At a second sending, the current password is the new one.
	if err := v.requireFirstSending(c.store.Read(ctx)); err != nil {
		return err
	}
	if err := c.confirmPassword(ctx, v, current); err != nil {
		return err
	}
	hash, err := hashNewPassword(ctx, next)
	if err != nil {
		return err
	}
	return c.change(ctx, v, func(_ *scene, tx *store.Tx) error { return setPassword(tx, v.UserID, hash, v.tokenID) })
}

func setPassword(tx *store.Tx, userID int64, hash, keepToken string) error {
	if err := tx.SetPassword(userID, hash); err != nil {
		return err
	}
	if err := tx.DeleteLinks(userID); err != nil {
		return err
	}
	return tx.DeleteTokens(userID, keepToken)
}

// DeleteAccount removes the viewer. Their team keeps its runs.
func (c *Contest) DeleteAccount(ctx context.Context, v Viewer, password string) error {
	if err := c.confirmPassword(ctx, v, password); err != nil {
		return err
	}
	return c.change(ctx, v, func(s *scene, tx *store.Tx) error {
		user, err := s.user(v.UserID)
		if err != nil {
			return err
		}
		if err := s.requireWarned(); err != nil {
			return err
		}
		return s.deleteUser(tx, user)
	})
}

func (s *scene) deleteUser(tx *store.Tx, user *store.User) error {
	if err := s.keepAnOrganizer(user); err != nil {
		return err
	}
	if user.TeamID != 0 {
		if err := leave(tx, user.ID, user.TeamID); err != nil {
			return err
		}
	}
	if err := tx.DetachMemberships(user.ID, s.addressDigest(user.Email)); err != nil {
		return err
	}
	return tx.DeleteUser(user.ID)
}

func (s *scene) user(id int64) (*store.User, error) {
	user, err := s.db.User(id)
	if err == nil && user == nil {
		err = Errorf(NotFound, "There is no such person.")
	}
	return user, err
}

// keepAnOrganizer refuses to let the last organizer go.
func (s *scene) keepAnOrganizer(leaving *store.User) error {
	organizers, err := s.db.CountOrganizers()
	if err == nil && leaving.Organizer && organizers == 1 {
		return Errorf(Conflict, "This is the only organizer. Name another one first.")
	}
	return err
}
