package accounts

import (
	"context"
	"errors"
	"time"

	"github.com/ddiboard/ddiboard/server/auth"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/state"
	"github.com/ddiboard/ddiboard/server/store"
	"github.com/ddiboard/ddiboard/server/validate"
)

const (
	loginLife    = 30 * 24 * time.Hour
	apiTokenLife = 365 * 24 * time.Hour
)

func (s *Service) issueLogin(req *state.Request, tx *store.Tx, userID int64) (contest.Token, error) {
	return s.issueToken(req, tx, store.Token{ID: auth.NewSecret(), UserID: userID}, loginLife)
}

func (s *Service) issueToken(
	req *state.Request, tx *store.Tx, row store.Token, life time.Duration,
) (contest.Token, error) {
	row.CreatedAt = req.Now
	row.ExpiresAt = req.Now.Add(life).Truncate(time.Second)
	if err := tx.AddToken(&row); err != nil {
		return contest.Token{}, err
	}
	return s.sign(row)
}

func (s *Service) sign(row store.Token) (contest.Token, error) {
	signed, err := s.state.Key.Sign(row.ID, row.ExpiresAt)
	return contest.Token{Token: signed, ExpiresAt: row.ExpiresAt.UTC()}, err
}

// checkPassword returns the user with this address and password, or nil. Wrong
// guesses are throttled under key.
func (s *Service) checkPassword(ctx context.Context, key, email, password string) (*store.User, error) {
	if err := s.state.Throttle(s.byAccount, key); err != nil {
		return nil, err
	}
	user, err := s.state.Store.Read(ctx).UserByEmail(email)
	if err != nil {
		return nil, err
	}
	hash := ""
	if user != nil {
		hash = user.PasswordHash
	}
	if match, err := auth.CheckPassword(ctx, password, hash); err != nil || !match {
		return nil, err
	}
	s.byAccount.Forgive(key)
	return user, nil
}

// LogIn trades an email address and a password for a token. Guesses are counted
// by client and account together, so a rival cannot lock a team out on deadline night.
func (s *Service) LogIn(ctx context.Context, address, email, password string) (login contest.Token, err error) {
	if err := s.RequirePasswords(); err != nil {
		return login, err
	}
	if err := s.state.Throttle(s.byAddress, address); err != nil {
		return login, err
	}
	wrong := contest.Errorf(contest.Unauthenticated, "The email address or the password is wrong.")
	if name := s.SignOn().Name; name != "" {
		wrong.Message += " An account that was made with " + name + " has no password until you set one. " + tokenAdvice
	}
	if tidyEmail(&email) != nil {
		return login, wrong
	}
	user, err := s.checkPassword(ctx, address+" "+email, email, password)
	if err != nil {
		return login, err
	}
	if user == nil {
		return login, wrong
	}
	err = s.state.Write(ctx, contest.Viewer{UserID: user.ID}, func(req *state.Request, tx *store.Tx) error {
		// A reset may have replaced the password while it was being checked.
		current, err := findUser(req, user.ID)
		if err != nil {
			return err
		}
		if current.PasswordHash != user.PasswordHash {
			return wrong
		}
		login, err = s.issueLogin(req, tx, user.ID)
		return err
	})
	return login, err
}

var errInvalidToken = contest.Errorf(contest.Unauthenticated,
	"This token is not valid: it has expired, was revoked, or is another server's. Log in again.")

// requireLiveToken refuses a call whose token was revoked while it waited. Every transaction that gives
// a way into the account calls it, or a reset would not put out whoever held the account.
func requireLiveToken(req *state.Request) error {
	if req.Viewer.TokenID == "" {
		return nil
	}
	token, err := req.DB.Token(req.Viewer.TokenID)
	if err == nil && token == nil {
		return errInvalidToken
	}
	return err
}

// Authenticate returns the viewer that a token stands for.
func (s *Service) Authenticate(ctx context.Context, token string) (contest.Viewer, error) {
	id, err := s.state.Key.Verify(token, s.state.Now())
	if err != nil {
		return contest.Viewer{}, errInvalidToken
	}
	user, err := s.state.Store.UserByToken(ctx, id)
	if err != nil {
		return contest.Viewer{}, err
	}
	if user == nil {
		return contest.Viewer{}, errInvalidToken
	}
	return contest.Viewer{
		UserID: user.ID, Name: user.Name, Email: user.Email, Verified: user.Verified, Admin: user.Admin, TokenID: id,
	}, nil
}

// Preview returns a viewer who sees what a member of the team sees. The viewer must organize its campaign.
func (s *Service) Preview(ctx context.Context, v contest.Viewer, teamID int64) (contest.Viewer, error) {
	if err := v.RequireLogin(); err != nil {
		return v, err
	}
	req, err := s.state.Read(ctx, v)
	if err != nil {
		return v, err
	}
	team, err := req.OrganizedTeam(teamID)
	if err != nil {
		return v, err
	}
	v.Admin = false
	v.Preview = contest.Preview{CampaignID: team.CampaignID, TeamID: team.ID, TeamName: team.Name}
	return v, nil
}

// NewAPIToken makes a long-lived token for a script. A form that is sent again gets the same token.
func (s *Service) NewAPIToken(ctx context.Context, v contest.Viewer, name string) (token contest.Token, err error) {
	if err := v.RequireLogin(); err != nil {
		return contest.Token{}, err
	}
	id := s.state.NewSecret(v)
	err = s.state.Write(ctx, v, func(req *state.Request, tx *store.Tx) (err error) {
		if err := requireLiveToken(req); err != nil {
			return err
		}
		if err := validate.Line("token's name", &name, 1, 60); err != nil {
			return contest.AsInvalid(err)
		}
		token, err = s.issueToken(req, tx, store.Token{ID: id, UserID: v.UserID, Name: name}, apiTokenLife)
		return err
	})
	if !errors.Is(err, contest.ErrRepeat) {
		return token, err
	}
	row, err := s.state.Store.Read(ctx).Token(id)
	if err != nil {
		return contest.Token{}, err
	}
	if row == nil {
		const words = "The token that this form made has been revoked. Make another."
		return contest.Token{}, contest.Errorf(contest.Conflict, words)
	}
	return s.sign(*row)
}

// Tokens lists the viewer's logins and API tokens.
func (s *Service) Tokens(ctx context.Context, v contest.Viewer) ([]contest.TokenRecord, error) {
	if err := v.RequireLogin(); err != nil {
		return nil, err
	}
	rows, err := s.state.Store.Read(ctx).Tokens(v.UserID, s.state.Now())
	records := make([]contest.TokenRecord, len(rows))
	for i, row := range rows {
		records[i] = contest.TokenRecord{
			ID: row.ID, Name: row.Name, CreatedAt: row.CreatedAt.UTC(), ExpiresAt: row.ExpiresAt.UTC(),
			InUse: row.ID == v.TokenID,
		}
	}
	return records, err
}

// RevokeToken ends one of the viewer's logins or API tokens.
func (s *Service) RevokeToken(ctx context.Context, v contest.Viewer, id string) error {
	if err := v.RequireLogin(); err != nil {
		return err
	}
	return s.state.Write(ctx, v, func(_ *state.Request, tx *store.Tx) error {
		if err := validate.Line("token's id", &id, 1, 100); err != nil {
			return contest.AsInvalid(err)
		}
		return tx.DeleteToken(v.UserID, id)
	})
}

// RevokeOtherTokens ends all the viewer's logins and API tokens but the one in use.
func (s *Service) RevokeOtherTokens(ctx context.Context, v contest.Viewer) error {
	if err := v.RequireLogin(); err != nil {
		return err
	}
	return s.state.Write(ctx, v, func(_ *state.Request, tx *store.Tx) error {
		return tx.DeleteTokens(v.UserID, v.TokenID)
	})
}

// LogOut revokes the token in use. It works in a preview too.
func (s *Service) LogOut(ctx context.Context, v contest.Viewer) error {
	v.Preview = contest.Preview{}
	return s.RevokeToken(ctx, v, v.TokenID)
}

// Issued reports whether a token was signed with this database's key, and has not expired.
// It does not wait for the database, so it cannot tell whether it was revoked.
func (s *Service) Issued(token string) bool {
	_, err := s.state.Key.Verify(token, s.state.Now())
	return err == nil
}
