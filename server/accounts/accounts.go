package accounts

import (
	"context"
	"errors"
	"fmt"
	netmail "net/mail"
	"strings"
	"unicode/utf8"

	"github.com/ddiboard/ddiboard/server/auth"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/mail"
	"github.com/ddiboard/ddiboard/server/state"
	"github.com/ddiboard/ddiboard/server/store"
	"github.com/ddiboard/ddiboard/server/validate"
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
	if err := errors.Join(tidyEmail(&a.Email), validate.Line("name", &a.Name, 1, 100)); err != nil {
		return nil, contest.AsInvalid(err)
	}
	hash, err := hashNewPassword(ctx, a.Password)
	return &store.User{Email: a.Email, Name: a.Name, PasswordHash: hash}, err
}

func tidyEmail(email *string) error {
	if err := validate.Line("email address", email, 1, 254); err != nil {
		return err
	}
	*email = strings.ToLower(*email)
	if parsed, err := netmail.ParseAddress(*email); err != nil || parsed.Address != *email {
		return fmt.Errorf("%q is not an email address", *email)
	}
	return nil
}

func hashNewPassword(ctx context.Context, password string) (string, error) {
	if length := utf8.RuneCountInString(password); length < MinPassword || length > maxPassword {
		return "", contest.Errorf(contest.Invalid, "A password has from %d to %d characters.", MinPassword, maxPassword)
	}
	return auth.HashPassword(ctx, password)
}

// freeAddress refuses an address that has an account, unless its owner has come to replace one that was never verified.
func (s *Service) freeAddress(req *state.Request, tx *store.Tx, newcomer *store.User) error {
	taken, err := tx.UserByEmail(newcomer.Email)
	if err != nil || taken == nil {
		return err
	}
	if newcomer.Verified && mail.GivesWay(req, taken) {
		return s.deleteUser(req, tx, taken)
	}
	return contest.Errorf(contest.Conflict, "There is already an account for %s.", newcomer.Email)
}

func (s *Service) addUser(req *state.Request, tx *store.Tx, user *store.User) (err error) {
	if err := s.freeAddress(req, tx, user); err != nil {
		return err
	}
	if user.MustVerify, err = mail.On(tx.Reader); err != nil {
		return err
	}
	user.CreatedAt = req.Now
	if user.Admin {
		if err := tx.DeleteLinks(0); err != nil {
			return err
		}
	}
	if err := tx.AddUser(user); err != nil {
		return err
	}
	if err := s.askNewUserToVerify(req, tx, user); err != nil {
		return err
	}
	return tx.AttachMemberships(user.ID, s.addressDigest(user.Email))
}

// addressDigest is all that stays of a deleted account's address: enough to know it again, and not to read it.
func (s *Service) addressDigest(email string) string {
	return s.state.Key.DeriveSecret("address " + email)
}

// Register makes an account and logs it in. Attempts are throttled by the client's address.
// It tells whether an address has an account, so pages and API call AskToRegister instead while mail is on.
func (s *Service) Register(ctx context.Context, address string, a Account) (login contest.Token, err error) {
	if err := s.RequirePasswords(); err != nil {
		return login, err
	}
	if err := s.state.Throttle(s.byAddress, address); err != nil {
		return login, err
	}
	user, err := a.user(ctx)
	if err != nil {
		return login, err
	}
	err = s.state.Write(ctx, contest.Viewer{}, func(req *state.Request, tx *store.Tx) (err error) {
		if err = s.addUser(req, tx, user); err == nil {
			login, err = s.issueLogin(req, tx, user.ID)
		}
		return err
	})
	return login, err
}

// AddUser makes an account for someone else.
func (s *Service) AddUser(ctx context.Context, v contest.Viewer, a Account, admin bool) error {
	if err := v.RequireAdmin(); err != nil {
		return err
	}
	user, err := a.user(ctx)
	if err != nil {
		return err
	}
	user.Admin = admin
	return s.state.WriteAsAdmin(ctx, v, func(req *state.Request, tx *store.Tx) (string, error) {
		if err := s.addUser(req, tx, user); err != nil {
			return "", err
		}
		did := fmt.Sprintf("Added account %d", user.ID)
		if admin {
			did += " as an organizer"
		}
		return did, nil
	})
}

func (s *Service) confirmPassword(ctx context.Context, v contest.Viewer, password string) error {
	user, err := s.checkPassword(ctx, fmt.Sprint("account ", v.UserID), v.Email, password)
	if err == nil && user == nil {
		return contest.Errorf(contest.Invalid, "That is not your current password.")
	}
	return err
}

// ChangePassword sets a new password, and revokes every login and API token but the one in use.
func (s *Service) ChangePassword(ctx context.Context, v contest.Viewer, current, next string) error {
	if err := v.RequireLogin(); err != nil {
		return err
	}
	if err := s.RequirePasswords(); err != nil {
		return err
	}
	// At a second sending, the current password is the new one.
	if err := state.RequireFirstSending(v, s.state.Store.Read(ctx)); err != nil {
		return err
	}
	if err := s.confirmOwner(ctx, v, current); err != nil {
		return err
	}
	hash, err := hashNewPassword(ctx, next)
	if err != nil {
		return err
	}
	return s.state.Write(ctx, v, func(req *state.Request, tx *store.Tx) error {
		if err := requireLiveToken(req); err != nil {
			return err
		}
		return setPassword(tx, v.UserID, hash, v.TokenID)
	})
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

// DeleteAccount removes the viewer. Their teams keep their runs.
func (s *Service) DeleteAccount(ctx context.Context, v contest.Viewer, password string) error {
	if err := v.RequireLogin(); err != nil {
		return err
	}
	if err := s.confirmOwner(ctx, v, password); err != nil {
		return err
	}
	return s.state.Write(ctx, v, func(req *state.Request, tx *store.Tx) error {
		user, err := findUser(req, v.UserID)
		if err != nil {
			return err
		}
		if err := requireWarned(req, req.TeamsOf(user.ID)...); err != nil {
			return err
		}
		return s.deleteUser(req, tx, user)
	})
}

func (s *Service) deleteUser(req *state.Request, tx *store.Tx, user *store.User) error {
	if err := keepAnAdmin(req, user); err != nil {
		return err
	}
	for _, teamID := range req.TeamsOf(user.ID) {
		if err := leave(tx, user.ID, teamID); err != nil {
			return err
		}
	}
	if err := tx.DetachMemberships(user.ID, s.addressDigest(user.Email)); err != nil {
		return err
	}
	return tx.DeleteUser(user.ID)
}

func findUser(req *state.Request, id int64) (*store.User, error) {
	user, err := req.DB.User(id)
	if err == nil && user == nil {
		err = contest.Errorf(contest.NotFound, "There is no such person.")
	}
	return user, err
}

// keepAnAdmin refuses to let the last admin go.
func keepAnAdmin(req *state.Request, leaving *store.User) error {
	admins, err := req.DB.CountAdmins()
	if err == nil && leaving.Admin && admins == 1 {
		return contest.Errorf(contest.Conflict, "This is the only organizer. Name another one first.")
	}
	return err
}
