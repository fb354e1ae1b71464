package mail

import (
	"context"
	"crypto/rand"
	"fmt"
	"strings"
	"time"

	"github.com/ddiboard/ddiboard/server/auth"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/state"
	"github.com/ddiboard/ddiboard/server/store"
)

const (
	// LinksPerDay is how many links for one purpose an address is sent in a day.
	LinksPerDay = 3
	// linksPerMailbox bounds those to all the spellings of an address that may reach one mailbox.
	linksPerMailbox = 20
	// linkLife outlasts the day of those limits, so whoever is sent no more links has one that works.
	linkLife = 24 * time.Hour
)

// QueueLink has a one-time link mailed to an address, unless that has had enough for the day.
// It does the same whether or not the address has an account.
func (s *Service) QueueLink(
	req *state.Request, tx *store.Tx, purpose store.LinkPurpose, email string,
) (queued bool, err error) {
	user, err := tx.UserByEmail(email)
	if err != nil {
		return false, err
	}
	day := contest.DayOf(req.Now)
	// The counts' names tell nobody who asked.
	own := s.state.Key.DeriveSecret(fmt.Sprint("mail ", purpose, " ", email))
	shared := s.state.Key.DeriveSecret("mailbox " + mailbox(email))
	toAddress, err := tx.MailCount(day, own)
	if err != nil {
		return false, err
	}
	toMailbox, err := tx.MailCount(day, shared)
	if err != nil {
		return false, err
	}
	// Nobody can keep a person from their account by asking in other spellings.
	established := user != nil && !user.AwaitsVerification()
	if toAddress >= LinksPerDay || toMailbox >= linksPerMailbox && !established {
		return false, nil
	}
	for _, name := range []string{own, shared} {
		if err := tx.CountMails(day, name, 1); err != nil {
			return false, err
		}
	}
	_, err = tx.Enqueue(store.LinkMailJob{Purpose: purpose, Email: email, At: req.Now})
	return true, err
}

// mailbox leaves out what large providers ignore in an address: a +tag, and dots.
func mailbox(email string) string {
	local, domain, _ := strings.Cut(email, "@")
	local, _, _ = strings.Cut(local, "+")
	return strings.ReplaceAll(local, ".", "") + "@" + domain
}

// RequireVerified refuses the uploads of a viewer who has yet to verify their address, while mail is on.
func RequireVerified(req *state.Request) error {
	if req.Viewer.Verified || req.Viewer.Previewing() {
		return nil
	}
	sender, err := runningSender(req.DB)
	if err != nil || sender == nil {
		return err
	}
	user, err := req.DB.User(req.Viewer.UserID)
	if err != nil || user == nil || !user.AwaitsVerification() {
		return err
	}
	return contest.Errorf(contest.Forbidden, "Verify your address before your first upload: "+
		"open the link that was mailed to %s. You can have another sent at %s/account.", user.Email, sender.PublicURL)
}

// RequireOwnAddress refuses to make an organizer of an account that has yet to verify its address, while mail is on.
func RequireOwnAddress(req *state.Request, user *store.User) error {
	if !user.AwaitsVerification() {
		return nil
	}
	on, err := On(req.DB)
	if err != nil || !on {
		return err
	}
	const problem = "The account for %s may be anyone's. An organizer must verify their address first."
	return contest.Errorf(contest.Invalid, problem, user.Email)
}

// GivesWay reports whether an account ends when the owner of its address registers.
// Anyone can make one under another's address, and one that still awaits verification has sent no run.
func GivesWay(req *state.Request, user *store.User) bool {
	for _, c := range req.Campaigns {
		if c.Places[user.ID].Organizer {
			return false
		}
	}
	return user.AwaitsVerification() && !user.Admin
}

// A linkMail is the wording around a link. It has nothing that whoever asked for it could choose.
type linkMail struct {
	purpose store.LinkPurpose
	// path comes before the secret.
	path                   string
	subject, before, after string
}

const ifNotYou = "If you did not ask for this, you need do nothing."

var (
	registerMail = linkMail{
		store.LinkRegister, "/register/", "Finish registering",
		"Open this link to choose your name and password:", ifNotYou,
	}
	registerAnewMail = linkMail{
		store.LinkRegister, "/register/", "Finish registering",
		"Open this link to choose your name and password:",
		"An account was begun with this address, and never verified. Yours will replace it, without its team.\n" +
			ifNotYou,
	}
	registeredMail = linkMail{
		store.LinkRecover, "/reset/", "You have an account",
		"There is already an account for this address, so you need not register. " +
			"If you do not know its password, open this link to set a new one:", ifNotYou,
	}
	recoverMail = linkMail{
		store.LinkRecover, "/reset/", "Set a new password",
		"Open this link to set a new password:", ifNotYou + " Your password stays as it is.",
	}
	verifyMail = linkMail{
		store.LinkVerify, "/verify/", "Verify your address",
		"Open this link, and log in, to verify that this address is yours:",
		"If you made no account, you need do nothing: nobody else can verify your address.",
	}
)

// linkMailFor returns what to send to an address that has this account, or none. It is nil for nothing.
func linkMailFor(req *state.Request, asked store.LinkPurpose, user *store.User) *linkMail {
	switch {
	case asked == store.LinkRegister && user == nil:
		return &registerMail
	case asked == store.LinkRegister && GivesWay(req, user):
		return &registerAnewMail
	case asked == store.LinkRegister:
		return &registeredMail
	case asked == store.LinkRecover && user != nil:
		return &recoverMail
	case asked == store.LinkVerify && user != nil && !user.Verified:
		return &verifyMail
	}
	return nil
}

// SendLink makes a link and mails it. Only the digest of its secret is ever stored, so each attempt
// makes its own. That of a failed attempt stays good, since the mail may have got through.
func (s *Service) SendLink(ctx context.Context, job store.LinkMailJob) error {
	if s.givenUp(job.At, "a link to "+string(job.Purpose)) {
		return nil
	}
	secret := auth.NewSecret()
	var words *linkMail
	err := s.state.Write(ctx, contest.Viewer{}, func(req *state.Request, tx *store.Tx) error {
		user, err := tx.UserByEmail(job.Email)
		if err != nil {
			return err
		}
		if words = linkMailFor(req, job.Purpose, user); words == nil {
			return nil
		}
		link := store.Link{
			Digest: auth.Digest(secret), Purpose: words.purpose, Email: job.Email, ExpiresAt: req.Now.Add(linkLife),
		}
		if link.Purpose != store.LinkRegister {
			link.UserID = user.ID
		}
		return tx.AddLink(&link, req.Now)
	})
	if err != nil || words == nil {
		return err
	}
	link := s.sender.publicURL + words.path + secret
	return s.sender.send(ctx, message{
		id: rand.Text(), to: job.Email, at: s.state.Now(),
		subject: words.subject + " at " + s.sender.publicHost,
		body:    fmt.Sprintf("%s\n\n%s\n\nIt works once, within a day.\n%s\n", words.before, link, words.after),
	})
}
