package contest

import (
	"context"
	"errors"
	"time"

	"github.com/ddiboard/ddiboard/server/auth"
	"github.com/ddiboard/ddiboard/server/store"
	"github.com/ddiboard/ddiboard/server/typed"
)

const (
	loginLife    = 30 * 24 * time.Hour
	apiTokenLife = 365 * 24 * time.Hour
)

// A Token is a JWT as it is handed out, once.
type Token struct {
	Token     string    `json:"token"`
	ExpiresAt time.Time `json:"expires_at"`
}

func (s *scene) issueLogin(tx *store.Tx, userID int64) (Token, error) {
	return s.issue(tx, store.Token{ID: auth.NewSecret(), UserID: userID}, loginLife)
}

func (s *scene) issue(tx *store.Tx, row store.Token, life time.Duration) (Token, error) {
	row.CreatedAt, row.ExpiresAt = s.now, s.now.Add(life).Truncate(time.Second)
	if err := tx.AddToken(&row); err != nil {
		return Token{}, err
	}
	return s.sign(row)
}

func (c *Contest) sign(row store.Token) (Token, error) {
	signed, err := c.key.Sign(row.ID, row.ExpiresAt)
	return Token{signed, row.ExpiresAt.UTC()}, err
}

func (c *Contest) throttle(throttle *auth.Throttle, key string) error {
	if !throttle.Allow(key, c.Now()) {
		return Errorf(Throttled, "Too many attempts. Wait a minute, and try again.")
	}
	return nil
}

// checkPassword returns the user with this address and password, or nil. Wrong
// guesses are throttled under key.
func (c *Contest) checkPassword(ctx context.Context, key, email, password string) (*store.User, error) {
	if err := c.throttle(c.byAccount, key); err != nil {
		return nil, err
	}
	user, err := c.store.Read(ctx).UserByEmail(email)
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
	c.byAccount.Forgive(key)
	return user, nil
}

// LogIn trades an email address and a password for a token. Guesses are counted
// by client and account together, so a rival cannot lock a team out on deadline night.
func (c *Contest) LogIn(ctx context.Context, address, email, password string) (login Token, err error) {
	if err := c.throttle(c.byAddress, address); err != nil {
		return login, err
	}
	wrong := Errorf(Unauthenticated, "The email address or the password is wrong.")
	if tidyEmail(&email) != nil {
		return login, wrong
	}
	user, err := c.checkPassword(ctx, address+" "+email, email, password)
	if err != nil {
		return login, err
	}
	if user == nil {
		return login, wrong
	}
	err = c.change(ctx, Viewer{UserID: user.ID}, func(s *scene, tx *store.Tx) (err error) {
		login, err = s.issueLogin(tx, user.ID)
		return err
	})
	return login, err
}

// Authenticate returns the viewer that a token stands for.
func (c *Contest) Authenticate(ctx context.Context, token string) (Viewer, error) {
	stale := &Error{Code: Unauthenticated, Message: "This token is not valid: it has expired, was revoked, or is another server's. Log in again."}
	id, err := c.key.Verify(token, c.Now())
	if err != nil {
		return Viewer{}, stale
	}
	user, err := c.store.UserByToken(ctx, id)
	if err != nil {
		return Viewer{}, err
	}
	if user == nil {
		return Viewer{}, stale
	}
	return Viewer{UserID: user.ID, Name: user.Name, Email: user.Email, TeamID: user.TeamID, Organizer: user.Organizer, tokenID: id}, nil
}

// Preview returns a viewer who sees what a member of the team sees.
func (c *Contest) Preview(ctx context.Context, v Viewer, teamID int64) (Viewer, error) {
	s, err := c.lookAsOrganizer(ctx, v)
	if err != nil {
		return v, err
	}
	team, err := s.team(teamID)
	if err != nil {
		return v, err
	}
	v.Organizer, v.TeamID, v.Previewing = false, team.ID, team.Name
	return v, nil
}

// asPerson is change for calls that need a login.
func (c *Contest) asPerson(ctx context.Context, v Viewer, do func(*scene, *store.Tx) error) error {
	if err := v.RequireLogin(); err != nil {
		return err
	}
	return c.change(ctx, v, do)
}

// NewAPIToken makes a long-lived token for a script. A form that is sent again gets the same token.
func (c *Contest) NewAPIToken(ctx context.Context, v Viewer, name string) (token Token, err error) {
	id := c.newSecret(v)
	err = c.asPerson(ctx, v, func(s *scene, tx *store.Tx) (err error) {
		if err := typed.Line("token's name", &name, 1, 60); err != nil {
			return AsInvalid(err)
		}
		token, err = s.issue(tx, store.Token{ID: id, UserID: v.UserID, Name: name}, apiTokenLife)
		return err
	})
	if !errors.Is(err, ErrRepeat) {
		return token, err
	}
	row, err := c.store.Read(ctx).Token(id)
	if err != nil {
		return Token{}, err
	}
	if row == nil {
		return Token{}, Errorf(Conflict, "The token that this form made has been revoked. Make another.")
	}
	return c.sign(*row)
}

// A TokenRecord describes a token without giving it away. A login has no name.
type TokenRecord struct {
	ID        string    `json:"id"`
	Name      string    `json:"name,omitempty"`
	CreatedAt time.Time `json:"created_at"`
	ExpiresAt time.Time `json:"expires_at"`
	InUse     bool      `json:"in_use"`
}

// Tokens lists the viewer's logins and API tokens.
func (c *Contest) Tokens(ctx context.Context, v Viewer) ([]TokenRecord, error) {
	if err := v.RequireLogin(); err != nil {
		return nil, err
	}
	rows, err := c.store.Read(ctx).Tokens(v.UserID, c.Now())
	records := make([]TokenRecord, len(rows))
	for i, row := range rows {
		records[i] = TokenRecord{row.ID, row.Name, row.CreatedAt.UTC(), row.ExpiresAt.UTC(), row.ID == v.tokenID}
	}
	return records, err
}

// RevokeToken ends one of the viewer's logins or API tokens.
func (c *Contest) RevokeToken(ctx context.Context, v Viewer, id string) error {
	return c.asPerson(ctx, v, func(_ *scene, tx *store.Tx) error {
		if err := typed.Line("token's id", &id, 1, 100); err != nil {
			return AsInvalid(err)
		}
		return tx.DeleteToken(v.UserID, id)
	})
}

// RevokeOtherTokens ends all the viewer's logins and API tokens but the one in use.
func (c *Contest) RevokeOtherTokens(ctx context.Context, v Viewer) error {
	return c.asPerson(ctx, v, func(_ *scene, tx *store.Tx) error { return tx.DeleteTokens(v.UserID, v.tokenID) })
}

// LogOut revokes the token in use. It works in a preview too.
func (c *Contest) LogOut(ctx context.Context, v Viewer) error {
	v.Previewing = ""
	return c.RevokeToken(ctx, v, v.tokenID)
}
