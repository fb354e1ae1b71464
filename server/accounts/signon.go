package accounts

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"unicode"

	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/signon"
	"github.com/ddiboard/ddiboard/server/state"
	"github.com/ddiboard/ddiboard/server/store"
	"github.com/ddiboard/ddiboard/server/validate"
)

var errNoSignOn = contest.Errorf(contest.NotFound, "This server has no single sign-on.")

// SignOn says what the server offers beside passwords, or in their place.
func (s *Service) SignOn() signon.Offer { return s.provider.Offer() }

// CheckSignOn logs a warning if there is a provider and it does not answer.
func (s *Service) CheckSignOn(ctx context.Context) {
	if s.provider != nil {
		s.provider.WarnIfAway(ctx)
	}
}

// A Departure sends a browser to the provider.
type Departure struct {
	URL string
	// Sealed is the attempt, for the browser to keep until it comes back with State.
	State, Sealed string
}

// BeginSignOn starts a login at the provider. Attempts are throttled by the client's address.
func (s *Service) BeginSignOn(ctx context.Context, address, next string) (Departure, error) {
	if err := s.state.Throttle(s.byAddress, address); err != nil {
		return Departure{}, err
	}
	return s.depart(ctx, signon.NewAttempt(next, ""))
}

func (s *Service) depart(ctx context.Context, attempt signon.Attempt) (Departure, error) {
	if s.provider == nil {
		return Departure{}, errNoSignOn
	}
	url, err := s.provider.LoginURL(ctx, attempt)
	if err != nil {
		return Departure{}, err
	}
	sealed, err := attempt.Seal(s.state.Key, s.state.Now())
	return Departure{URL: url, State: attempt.State, Sealed: sealed}, err
}

// OpenAttempt returns the attempt that a browser kept, if it is the one with this state.
func (s *Service) OpenAttempt(sealed, state string) (signon.Attempt, error) {
	if s.provider == nil {
		return signon.Attempt{}, errNoSignOn
	}
	return signon.OpenAttempt(sealed, state, s.state.Key, s.state.Now())
}

// An Arrival is a login that came from the provider.
type Arrival struct {
	Login contest.Token
	// Registered says that the account is new, and Joined that an older one was found by its address.
	Registered, Joined bool
}

// FinishSignOn logs in to the account of whoever the provider names, and makes one if they have none.
// Who was logged in before plays no part.
func (s *Service) FinishSignOn(
	ctx context.Context, v contest.Viewer, address string, attempt signon.Attempt, answer signon.Answer,
) (arrival Arrival, err error) {
	if err := s.state.Throttle(s.byAddress, address); err != nil {
		return arrival, err
	}
	identity, err := s.identify(ctx, attempt, answer)
	if err != nil {
		return arrival, err
	}
	err = s.writeOnce(ctx, contest.Viewer{Preview: v.Preview}, attempt, func(req *state.Request, tx *store.Tx) error {
		user, err := ownerOf(req, identity)
		if err != nil {
			return err
		}
		if user == nil {
			user, arrival.Registered, err = s.admit(req, tx, identity)
			if err != nil {
				return err
			}
			arrival.Joined = !arrival.Registered
		}
		if err := join(tx, user, identity); err != nil {
			return err
		}
		arrival.Login, err = s.issueLogin(req, tx, user.ID)
		return err
	})
	return arrival, err
}

// writeOnce treats an attempt as a form that acts once, so a replay fails even if the provider takes a code twice.
func (s *Service) writeOnce(
	ctx context.Context, v contest.Viewer, attempt signon.Attempt, do func(*state.Request, *store.Tx) error,
) error {
	v.Form = contest.Form{ID: attempt.State}
	err := s.state.Write(ctx, v, do)
	if errors.Is(err, contest.ErrRepeat) {
		return signon.ErrNoAttempt
	}
	return err
}

// identify asks the provider, and tidies what it says. An address that no account could have counts as none.
func (s *Service) identify(ctx context.Context, attempt signon.Attempt, answer signon.Answer) (signon.Identity, error) {
	identity, err := s.provider.Identify(ctx, attempt, answer)
	if err != nil {
		return identity, err
	}
	// In lower case the Kelvin sign is a k, and so would spell someone else's address.
	foldsToASCII := func(r rune) bool { return r > unicode.MaxASCII && unicode.ToLower(r) <= unicode.MaxASCII }
	if strings.ContainsFunc(identity.Email, foldsToASCII) || tidyEmail(&identity.Email) != nil {
		identity.Email = ""
	}
	identity.Name = fmt.Sprintf("%.100s", identity.Name)
	if validate.Line("name", &identity.Name, 1, 100) != nil {
		mailbox, _, _ := strings.Cut(identity.Email, "@")
		identity.Name = fmt.Sprintf("%.100s", mailbox)
	}
	return identity, nil
}

// ownerOf returns the account that an identity is joined to, or nil.
func ownerOf(req *state.Request, identity signon.Identity) (*store.User, error) {
	joined, err := req.DB.Identity(identity.Issuer, identity.Subject)
	if err != nil || joined == nil {
		return nil, err
	}
	return findUser(req, joined.UserID)
}

// admit finds or makes the account of an identity that is joined to none.
func (s *Service) admit(
	req *state.Request, tx *store.Tx, identity signon.Identity,
) (user *store.User, made bool, err error) {
	if identity.Email == "" {
		const words = "An account needs an email address, and %s gave no usable one. " +
			"Add one there, or let this site see it, and try again."
		return nil, false, contest.Errorf(contest.Forbidden, words, s.SignOn().Name)
	}
	user, err = tx.UserByEmail(identity.Email)
	if err != nil {
		return nil, false, err
	}
	if user == nil {
		user = &store.User{Email: identity.Email, Name: identity.Name, Verified: identity.Verified}
		return user, true, s.addUser(req, tx, user)
	}
	// An address can pass to a new person, whom the provider tells apart by the subject.
	earlier, err := tx.IdentityOf(user.ID, identity.Issuer)
	if err != nil {
		return nil, false, err
	}
	if earlier != nil || !user.Verified || !identity.Verified {
		return nil, false, s.clash(identity.Email)
	}
	return user, false, nil
}

func (s *Service) clash(email string) error {
	offer := s.SignOn()
	way := "If it is yours, log in with its password, or have that reset. Then join %[2]s on your account page."
	if offer.Only {
		way = "If it is yours, ask an organizer for a login link. Then join %[2]s on your account page."
	}
	words := "There is already an account for %[1]s, and it is not joined to your login at %[2]s. " + way +
		" If someone else made it with your address, ask an organizer to delete it."
	return contest.Errorf(contest.Conflict, words, email, offer.Name)
}

// join lets an identity open an account. If the provider vouches for the account's address, that verifies it.
func join(tx *store.Tx, user *store.User, identity signon.Identity) error {
	vouched := identity.Verified && identity.Email == user.Email
	if vouched && !user.Verified {
		if err := markVerified(tx, user.ID, user.Email); err != nil {
			return err
		}
	}
	return tx.SetIdentity(&store.Identity{
		Issuer: identity.Issuer, Subject: identity.Subject, UserID: user.ID, Email: identity.Email, Vouched: vouched,
	})
}
