package accounts

import (
	"context"

	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/signon"
	"github.com/ddiboard/ddiboard/server/state"
	"github.com/ddiboard/ddiboard/server/store"
)

var errOtherLogin = contest.Errorf(contest.Forbidden,
	"The login that began this has ended, so nothing was joined. Start again from your account page.")

// BeginJoin starts a visit to the provider that joins an identity to the viewer's account.
// A join outlasts every login, so a login alone is not enough to begin one.
func (s *Service) BeginJoin(ctx context.Context, v contest.Viewer, password string) (Departure, error) {
	if err := s.confirmJoining(ctx, v, password); err != nil {
		return Departure{}, err
	}
	return s.depart(ctx, signon.NewAttempt("", v.TokenID))
}

func (s *Service) confirmJoining(ctx context.Context, v contest.Viewer, password string) error {
	if s.provider == nil {
		return errNoSignOn
	}
	if v.Previewing() {
		return state.ErrPreview
	}
	return s.confirmOwner(ctx, v, password)
}

// FinishJoin joins whoever the provider names to the viewer's account, in the place of any earlier identity.
func (s *Service) FinishJoin(
	ctx context.Context, v contest.Viewer, attempt signon.Attempt, answer signon.Answer,
) error {
	if !v.LoggedIn() || v.TokenID != attempt.Login {
		return errOtherLogin
	}
	identity, err := s.identify(ctx, attempt, answer)
	if err != nil {
		return err
	}
	return s.writeOnce(ctx, v, attempt, func(req *state.Request, tx *store.Tx) error {
		// A reset may have ended the login while the provider was answering.
		login, err := tx.Token(v.TokenID)
		if err != nil {
			return err
		}
		if login == nil {
			return errOtherLogin
		}
		owner, err := ownerOf(req, identity)
		if err != nil {
			return err
		}
		if owner != nil && owner.ID != v.UserID {
			const words = "That login at %s is joined to another account here. " +
				"Log in to that one, and undo its join or delete it. Then try again."
			return contest.Errorf(contest.Conflict, words, s.SignOn().Name)
		}
		user, err := findUser(req, v.UserID)
		if err != nil {
			return err
		}
		return join(tx, user, identity)
	})
}

// UndoJoin parts the viewer's account from its identity, unless that is their only way in.
func (s *Service) UndoJoin(ctx context.Context, v contest.Viewer, password string) error {
	ways, err := s.WaysIn(ctx, v)
	if err != nil {
		return err
	}
	if ways.Joined && !ways.AsksPassword {
		return contest.Errorf(contest.Conflict, "%s is your only way to log in, so it stays joined.", s.SignOn().Name)
	}
	if err := s.confirmJoining(ctx, v, password); err != nil {
		return err
	}
	return s.state.Write(ctx, v, func(_ *state.Request, tx *store.Tx) error {
		return tx.DeleteIdentity(v.UserID, s.provider.Issuer())
	})
}
