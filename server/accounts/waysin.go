package accounts

import (
	"context"
	"time"

	"github.com/ddiboard/ddiboard/server/contest"
)

// freshLogin is how long a login stands in for the password of an account that has none.
const freshLogin = 10 * time.Minute

// WaysIn says how a person logs in, and how they show that they own their account.
type WaysIn struct {
	// Joined says that the account has an identity at the provider, and JoinedAs is its address there, if any.
	Joined   bool
	JoinedAs string
	// AsksPassword says that the owner confirms a grave change by password.
	AsksPassword bool
	// MustLogInAgain says that they confirm by a fresh login, and that this one is not.
	MustLogInAgain bool
}

// WaysIn describes the viewer's account.
func (s *Service) WaysIn(ctx context.Context, v contest.Viewer) (ways WaysIn, err error) {
	if err := v.RequireLogin(); err != nil {
		return ways, err
	}
	db := s.state.Store.Read(ctx)
	user, err := db.User(v.UserID)
	if err != nil {
		return ways, err
	}
	login, err := db.Token(v.TokenID)
	if err != nil {
		return ways, err
	}
	if user == nil || login == nil {
		return ways, contest.ErrLogIn
	}
	if s.provider != nil {
		identity, err := db.IdentityOf(user.ID, s.provider.Issuer())
		if err != nil {
			return ways, err
		}
		if identity != nil {
			ways.Joined, ways.JoinedAs = true, identity.Email
		}
	}
	// Where passwords have been turned off, someone who is still logged in needs theirs once more, to join.
	ways.AsksPassword = user.PasswordHash != "" && (!s.SignOn().Only || !ways.Joined)
	// An API token is never fresh, since any login can make one.
	fresh := login.Name == "" && s.state.Now().Sub(login.CreatedAt) < freshLogin
	ways.MustLogInAgain = !ways.AsksPassword && !fresh
	return ways, nil
}

// confirmOwner makes sure that the person at the keyboard owns the account.
func (s *Service) confirmOwner(ctx context.Context, v contest.Viewer, password string) error {
	ways, err := s.WaysIn(ctx, v)
	switch {
	case err != nil:
		return err
	case ways.AsksPassword:
		return s.confirmPassword(ctx, v, password)
	case ways.MustLogInAgain:
		const words = "This needs a login from the last %.0f minutes. Log in again, and then repeat it."
		return contest.Errorf(contest.Forbidden, words, freshLogin.Minutes())
	}
	return nil
}

const tokenAdvice = "For a script, make an API token on your account page, " +
	"and give it to \"ddiboard login --with-token\"."

// RequirePasswords refuses where the provider has taken their place.
func (s *Service) RequirePasswords() error {
	if offer := s.SignOn(); offer.Only {
		const words = "This server takes no passwords: log in with %s, in a browser. " + tokenAdvice
		return contest.Errorf(contest.Forbidden, words, offer.Name)
	}
	return nil
}
