package accounts

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/ddiboard/ddiboard/server/auth"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/state"
	"github.com/ddiboard/ddiboard/server/store"
)

const linkLife = 3 * 24 * time.Hour

var errSpentLink = contest.Errorf(contest.NotFound, "This link has been used, or has expired.")

func addLink(req *state.Request, tx *store.Tx, purpose store.LinkPurpose, userID int64, secret string) error {
	link := store.Link{Digest: auth.Digest(secret), Purpose: purpose, UserID: userID, ExpiresAt: req.Now.Add(linkLife)}
	return tx.AddLink(&link, req.Now)
}

// findLink returns a live link that has one of these purposes.
func findLink(db store.Reader, secret string, now time.Time, purposes ...store.LinkPurpose) (*store.Link, error) {
	link, err := db.Link(auth.Digest(secret), now)
	if err == nil && (link == nil || !slices.Contains(purposes, link.Purpose)) {
		err = errSpentLink
	}
	return link, err
}

// SetupLink returns the secret of a link that makes the first admin, or "" once there is one.
func (s *Service) SetupLink(ctx context.Context) (secret string, err error) {
	err = s.state.Write(ctx, contest.Operator, func(req *state.Request, tx *store.Tx) error {
		admins, err := tx.CountAdmins()
		if err != nil || admins > 0 {
			return err
		}
		secret = auth.NewSecret()
		return addLink(req, tx, store.LinkSetup, 0, secret)
	})
	return secret, err
}

// CheckSetupLink says whether SetUp would take this secret.
func (s *Service) CheckSetupLink(ctx context.Context, secret string) error {
	_, err := findLink(s.state.Store.Read(ctx), secret, s.state.Now(), store.LinkSetup)
	return err
}

// SetUp makes the first admin and logs them in. Someone who has already
// registered gives their password, and their account is promoted.
func (s *Service) SetUp(ctx context.Context, secret string, a Account) (login contest.Token, err error) {
	if err := s.RequirePasswords(); err != nil {
		return login, err
	}
	if err := s.CheckSetupLink(ctx, secret); err != nil {
		return login, err
	}
	user, err := a.user(ctx)
	if err != nil {
		return login, err
	}
	registered, err := s.checkPassword(ctx, "setup", user.Email, a.Password)
	if err != nil {
		return login, err
	}
	err = s.state.WriteAsAdmin(ctx, contest.Operator, func(req *state.Request, tx *store.Tx) (string, error) {
		if _, err := findLink(tx.Reader, secret, req.Now, store.LinkSetup); err != nil {
			return "", err
		}
		if registered != nil {
			user = registered
		} else if err := s.addUser(req, tx, user); err != nil {
			return "", err
		}
		if login, err = s.issueLogin(req, tx, user.ID); err != nil {
			return "", err
		}
		return makeFirstAdmin(req, tx, user.ID)
	})
	return login, err
}

// SetUpAs is SetUp for someone who has logged in, and so needs no password.
func (s *Service) SetUpAs(ctx context.Context, v contest.Viewer, secret string) error {
	if err := v.RequireLogin(); err != nil {
		return err
	}
	return s.state.WriteAsAdmin(ctx, contest.Operator, func(req *state.Request, tx *store.Tx) (string, error) {
		if _, err := findLink(tx.Reader, secret, req.Now, store.LinkSetup); err != nil {
			return "", err
		}
		return makeFirstAdmin(req, tx, v.UserID)
	})
}

func makeFirstAdmin(req *state.Request, tx *store.Tx, userID int64) (did string, err error) {
	if err := tx.SetAdmin(userID, true); err != nil {
		return "", err
	}
	req.Viewer.UserID = userID // for the audit log
	return "Became the first organizer, by the setup link", tx.DeleteLinks(0)
}

// ResetLink returns the secret of a link by which a person sets a new password. It replaces their earlier links.
// A form that is sent again gets the same link.
func (s *Service) ResetLink(ctx context.Context, v contest.Viewer, email string) (secret string, err error) {
	if err := v.RequireAdmin(); err != nil {
		return "", err
	}
	if err := tidyEmail(&email); err != nil {
		return "", contest.AsInvalid(err)
	}
	secret = s.state.NewSecret(v)
	err = s.state.WriteAsAdmin(ctx, v, func(req *state.Request, tx *store.Tx) (string, error) {
		user, err := tx.UserByEmail(email)
		if err != nil {
			return "", err
		}
		if user == nil {
			return "", contest.Errorf(contest.NotFound, "There is no account for %s.", email)
		}
		if err := tx.DeleteLinks(user.ID); err != nil {
			return "", err
		}
		did := fmt.Sprintf("Issued a password-reset link for account %d", user.ID)
		return did, addLink(req, tx, store.LinkReset, user.ID, secret)
	})
	if errors.Is(err, contest.ErrRepeat) {
		err = s.CheckResetLink(ctx, secret)
	}
	if errors.Is(err, errSpentLink) {
		const words = "The link that this form made has been used or replaced, or has expired. Issue another."
		return "", contest.Errorf(contest.Conflict, words)
	}
	if err != nil {
		return "", err
	}
	return secret, nil
}

// CheckResetLink says whether ResetPassword would take this secret.
func (s *Service) CheckResetLink(ctx context.Context, secret string) error {
	_, err := s.findResetLink(s.state.Store.Read(ctx), secret)
	return err
}

// findResetLink takes no mailed link where there are no passwords: a mailbox must not be a way round the provider.
func (s *Service) findResetLink(db store.Reader, secret string) (*store.Link, error) {
	if s.SignOn().Only {
		return findLink(db, secret, s.state.Now(), store.LinkReset)
	}
	return findLink(db, secret, s.state.Now(), store.LinkReset, store.LinkRecover)
}

// ResetPassword sets the password of a link's owner, revokes their tokens, and logs them in.
// A link that was mailed also verifies their address.
// Where there are no passwords, it removes theirs, and so is a way in that does not need the provider.
func (s *Service) ResetPassword(ctx context.Context, secret, password string) (login contest.Token, err error) {
	if err := s.CheckResetLink(ctx, secret); err != nil {
		return login, err
	}
	hash := ""
	if !s.SignOn().Only {
		if hash, err = hashNewPassword(ctx, password); err != nil {
			return login, err
		}
	}
	err = s.state.Write(ctx, contest.Viewer{}, func(req *state.Request, tx *store.Tx) error {
		link, err := s.findResetLink(tx.Reader, secret)
		if err != nil {
			return err
		}
		if err := setPassword(tx, link.UserID, hash, ""); err != nil {
			return err
		}
		// Whoever had the account before must keep no way into it.
		if err := tx.DeleteUnvouchedIdentities(link.UserID); err != nil {
			return err
		}
		if link.Purpose == store.LinkRecover {
			if err := claimAddress(req, tx, link); err != nil {
				return err
			}
		}
		login, err = s.issueLogin(req, tx, link.UserID)
		return err
	})
	return login, err
}
