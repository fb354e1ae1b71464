package accounts

import (
	"context"
	"errors"

	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/mail"
	"github.com/ddiboard/ddiboard/server/state"
	"github.com/ddiboard/ddiboard/server/store"
)

// This file has what people do by a link that was mailed to them, which shows that an address is theirs.

func requireMail(db store.Reader) error {
	on, err := mail.On(db)
	if err == nil && !on {
		return contest.Errorf(contest.Conflict, "This server sends no mail. Ask an organizer.")
	}
	return err
}

// AskToRegister mails a link that makes an account. The owner of an address that has one is told so by mail alone.
func (s *Service) AskToRegister(ctx context.Context, v contest.Viewer, client, email string) error {
	return s.askForLink(ctx, v, client, store.LinkRegister, email)
}

// AskForReset mails a link that sets a new password, if the address has an account.
func (s *Service) AskForReset(ctx context.Context, v contest.Viewer, client, email string) error {
	return s.askForLink(ctx, v, client, store.LinkRecover, email)
}

// askForLink answers alike whether the address has an account, has none, or has had its day's mail.
func (s *Service) askForLink(
	ctx context.Context, v contest.Viewer, client string, purpose store.LinkPurpose, email string,
) error {
	if err := s.RequirePasswords(); err != nil {
		return err
	}
	if err := tidyEmail(&email); err != nil {
		return contest.AsInvalid(err)
	}
	if err := s.state.Throttle(s.mailByAddress, client); err != nil {
		return err
	}
	err := s.state.Write(ctx, v, func(req *state.Request, tx *store.Tx) error {
		if err := requireMail(tx.Reader); err != nil {
			return err
		}
		_, err := s.mail.QueueLink(req, tx, purpose, email)
		return err
	})
	if errors.Is(err, contest.ErrRepeat) {
		return nil
	}
	return err
}

// RegistrationAddress returns the address for which CompleteRegistration would take this secret.
func (s *Service) RegistrationAddress(ctx context.Context, secret string) (string, error) {
	if err := s.RequirePasswords(); err != nil {
		return "", err
	}
	link, err := findLink(s.state.Store.Read(ctx), secret, s.state.Now(), store.LinkRegister)
	if err != nil {
		return "", err
	}
	return link.Email, nil
}

// CompleteRegistration makes a verified account for the address to which a link was mailed, and logs it in.
func (s *Service) CompleteRegistration(
	ctx context.Context, secret, name, password string,
) (login contest.Token, err error) {
	email, err := s.RegistrationAddress(ctx, secret)
	if err != nil {
		return login, err
	}
	user, err := Account{Email: email, Name: name, Password: password}.user(ctx)
	if err != nil {
		return login, err
	}
	user.Verified = true
	err = s.state.Write(ctx, contest.Viewer{}, func(req *state.Request, tx *store.Tx) error {
		if _, err := findLink(tx.Reader, secret, req.Now, store.LinkRegister); err != nil {
			return err
		}
		if err := tx.DeleteMailedLinks(store.LinkRegister, email); err != nil {
			return err
		}
		if err := s.addUser(req, tx, user); err != nil {
			return err
		}
		login, err = s.issueLogin(req, tx, user.ID)
		return err
	})
	return login, err
}

// askNewUserToVerify mails a link to the address of an account that has just been stored, if it needs one.
func (s *Service) askNewUserToVerify(req *state.Request, tx *store.Tx, user *store.User) error {
	if !user.AwaitsVerification() {
		return nil
	}
	_, err := s.mail.QueueLink(req, tx, store.LinkVerify, user.Email)
	return err
}

// AskToVerify mails the viewer a link that verifies their address.
func (s *Service) AskToVerify(ctx context.Context, v contest.Viewer, client string) error {
	if err := v.RequireLogin(); err != nil {
		return err
	}
	if err := s.state.Throttle(s.mailByAddress, client); err != nil {
		return err
	}
	return s.state.Write(ctx, v, func(req *state.Request, tx *store.Tx) error {
		if err := requireMail(tx.Reader); err != nil {
			return err
		}
		if req.Viewer.Verified {
			return contest.Errorf(contest.Conflict, "Your address is verified already.")
		}
		queued, err := s.mail.QueueLink(req, tx, store.LinkVerify, v.Email)
		if err == nil && !queued {
			return contest.Errorf(contest.Throttled, "Your address has been sent all its links for today. "+
				"Look for them among your spam, or ask again tomorrow.")
		}
		return err
	})
}

// checkVerifyLink wants the account's login as well as the link. Otherwise someone could
// register another's address, and its owner would verify that account with one unwary click.
func checkVerifyLink(req *state.Request, secret string) error {
	link, err := findLink(req.DB, secret, req.Now, store.LinkVerify)
	if err != nil {
		return err
	}
	if err := req.Viewer.RequireLogin(); err != nil {
		return err
	}
	if link.UserID != req.Viewer.UserID {
		return contest.Errorf(contest.Forbidden, "This link is for another account. Log out, and open it again.")
	}
	return nil
}

// CheckVerifyLink says whether Verify would take this secret from the viewer.
func (s *Service) CheckVerifyLink(ctx context.Context, v contest.Viewer, secret string) error {
	req, err := s.state.Read(ctx, v)
	if err != nil {
		return err
	}
	return checkVerifyLink(req, secret)
}

// Verify records that the viewer's address is theirs.
func (s *Service) Verify(ctx context.Context, v contest.Viewer, secret string) error {
	return s.state.Write(ctx, v, func(req *state.Request, tx *store.Tx) error {
		if err := checkVerifyLink(req, secret); err != nil {
			return err
		}
		return markVerified(tx, v.UserID, v.Email)
	})
}

func markVerified(tx *store.Tx, userID int64, email string) error {
	if err := tx.DeleteMailedLinks(store.LinkVerify, email); err != nil {
		return err
	}
	return tx.SetVerified(userID)
}

// claimAddress gives an account to whoever has set its password by a mailed link.
func claimAddress(req *state.Request, tx *store.Tx, link *store.Link) error {
	user, err := findUser(req, link.UserID)
	if err != nil || user.Verified {
		return err
	}
	return markVerified(tx, user.ID, user.Email)
}
