package contest

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/ddiboard/ddiboard/server/auth"
	"github.com/ddiboard/ddiboard/server/store"
)

const linkLife = 3 * 24 * time.Hour

var errSpentLink = Errorf(NotFound, "This link has been used, or has expired.")

func (s *scene) addLink(tx *store.Tx, userID int64, secret string) error {
	return tx.AddLink(&store.Link{Digest: auth.Digest(secret), UserID: userID, ExpiresAt: s.now.Add(linkLife)})
}

// findLink returns a live link: one that resets a password, or else one that sets up the server.
func findLink(db store.Reader, secret string, now time.Time, reset bool) (*store.Link, error) {
	link, err := db.Link(auth.Digest(secret), now)
	if err == nil && (link == nil || (link.UserID != 0) != reset) {
		err = errSpentLink
	}
	return link, err
}

// SetupLink returns the secret of a link that makes the first organizer, or "" once there is one.
func (c *Contest) SetupLink(ctx context.Context) (secret string, err error) {
	err = c.change(ctx, Operator, func(s *scene, tx *store.Tx) error {
		organizers, err := tx.CountOrganizers()
		if err != nil || organizers > 0 {
			return err
		}
		secret = auth.NewSecret()
		return s.addLink(tx, 0, secret)
	})
	return secret, err
}

// CheckSetupLink says whether SetUp would take this secret.
func (c *Contest) CheckSetupLink(ctx context.Context, secret string) error {
	_, err := findLink(c.store.Read(ctx), secret, c.Now(), false)
	return err
}

// SetUp makes the first organizer and logs them in. Someone who has already
// registered gives their password, and their account is promoted.
func (c *Contest) SetUp(ctx context.Context, secret string, a Account) (login Token, err error) {
	if err := c.CheckSetupLink(ctx, secret); err != nil {
		return login, err
	}
	user, err := a.user(ctx)
	if err != nil {
		return login, err
	}
	registered, err := c.checkPassword(ctx, "setup", user.Email, a.Password)
	if err != nil {
		return login, err
	}
	err = c.organize(ctx, Operator, func(s *scene, tx *store.Tx) (string, error) {
		if _, err := findLink(tx.Reader, secret, s.now, false); err != nil {
			return "", err
		}
		if registered != nil {
			user = registered
		} else if err := s.addUser(tx, user); err != nil {
			return "", err
		}
		if err := tx.SetOrganizer(user.ID, true); err != nil {
			return "", err
		}
		if err := tx.DeleteLinks(0); err != nil {
			return "", err
		}
		s.viewer.UserID = user.ID // for the audit log
		login, err = s.issueLogin(tx, user.ID)
		return "Became the first organizer, by the setup link", err
	})
	return login, err
}

// ResetLink returns the secret of a link by which a person sets a new password. It replaces their earlier links.
// A form that is sent again gets the same link.
func (c *Contest) ResetLink(ctx context.Context, v Viewer, email string) (secret string, err error) {
	if err := tidyEmail(&email); err != nil {
		return "", AsInvalid(err)
	}
	secret = c.newSecret(v)
	err = c.organize(ctx, v, func(s *scene, tx *store.Tx) (string, error) {
		user, err := tx.UserByEmail(email)
		if err != nil {
			return "", err
		}
		if user == nil {
			return "", Errorf(NotFound, "There is no account for %s.", email)
		}
		if err := tx.DeleteLinks(user.ID); err != nil {
			return "", err
		}
		return fmt.Sprintf("Issued a password-reset link for account %d", user.ID), s.addLink(tx, user.ID, secret)
	})
	if errors.Is(err, ErrRepeat) {
		err = c.CheckResetLink(ctx, secret)
	}
	if errors.Is(err, errSpentLink) {
		return "", Errorf(Conflict, "The link that this form made has been used or replaced, or has expired. Issue another.")
	}
	if err != nil {
		return "", err
	}
	return secret, nil
}

// CheckResetLink says whether ResetPassword would take this secret.
func (c *Contest) CheckResetLink(ctx context.Context, secret string) error {
	_, err := findLink(c.store.Read(ctx), secret, c.Now(), true)
	return err
}

// ResetPassword sets the password of a link's owner, revokes their tokens, and logs them in.
func (c *Contest) ResetPassword(ctx context.Context, secret, password string) (login Token, err error) {
	if err := c.CheckResetLink(ctx, secret); err != nil {
		return login, err
	}
	hash, err := hashNewPassword(ctx, password)
	if err != nil {
		return login, err
	}
	err = c.change(ctx, Viewer{}, func(s *scene, tx *store.Tx) error {
		link, err := findLink(tx.Reader, secret, s.now, true)
		if err != nil {
			return err
		}
		if err := setPassword(tx, link.UserID, hash, ""); err != nil {
			return err
		}
		login, err = s.issueLogin(tx, link.UserID)
		return err
	})
	return login, err
}
