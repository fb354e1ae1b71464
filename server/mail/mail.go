// Package mail queues what the server has to tell people, and sends it by SMTP.
//
// A service queues a mail in the transaction of what it tells, with this package's functions. Those work in
// any process, since the database says whether some server sends mail. Who gets it, and any secret in it,
// is settled when it is sent. The package knows none of the other services, and never sees a score.
package mail

import (
	"context"
	"crypto/rand"
	"log/slog"
	"sync"
	"time"

	"github.com/ddiboard/ddiboard/server/state"
	"github.com/ddiboard/ddiboard/server/store"
)

// patience is how long a mail waits for a sender, for the mail server, or for room under a limit.
const patience = 5 * 24 * time.Hour

// A killed server counts as a sender for presenceLasts. The margin over
// presenceRenewal is for a database that was away, and for clocks that differ.
const presenceLasts, presenceRenewal = 5 * time.Minute, 15 * time.Second

// A Service has the mail of one database.
type Service struct {
	state *state.Shared
	// sender is nil in a process that has no mail server.
	sender *Sender
}

// New returns the service. The sender may be nil.
func New(shared *state.Shared, sender *Sender) *Service {
	return &Service{state: shared, sender: sender}
}

// Sends reports whether this process works on the queue of mail.
func (s *Service) Sends() bool { return s.sender != nil }

// On reports whether any running server of the database sends mail.
func On(db store.Reader) (bool, error) {
	sender, err := runningSender(db)
	return sender != nil, err
}

// On is the function of that name, for a page.
func (s *Service) On(ctx context.Context) (bool, error) { return On(s.state.Store.Read(ctx)) }

// runningSender goes by the real clock, since it is about processes and not about the contest.
func runningSender(db store.Reader) (*store.MailSender, error) {
	return db.MailSender(time.Now().UTC())
}

// sentOfLate is On that also counts a server which is stopped for a while.
func sentOfLate(db store.Reader) (bool, error) {
	sender, err := db.MailSender(time.Now().UTC().Add(-patience))
	return sender != nil, err
}

// SwitchOn tells all processes that this one sends mail, if it does, until switchOff is called.
func (s *Service) SwitchOn(ctx context.Context) (switchOff func(), err error) {
	if !s.Sends() {
		return func() {}, nil
	}
	id := rand.Text()
	if err := s.stay(ctx, id, presenceLasts); err != nil {
		return nil, err
	}
	lasting := context.WithoutCancel(ctx)
	running, stop := context.WithCancel(lasting)
	var renewing sync.WaitGroup
	renewing.Go(func() { s.renew(running, id) })
	return func() {
		stop()
		renewing.Wait()
		brief, cancel := context.WithTimeout(lasting, 2*time.Second)
		defer cancel()
		if err := s.stay(brief, id, 0); err != nil {
			slog.Warn("could not record that this server has stopped sending mail", "error", err)
		}
	}, nil
}

func (s *Service) renew(ctx context.Context, id string) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(presenceRenewal):
		}
		if err := s.stay(ctx, id, presenceLasts); err != nil && ctx.Err() == nil {
			slog.Warn("could not record that this server sends mail", "error", err)
		}
	}
}

func (s *Service) stay(ctx context.Context, id string, lasting time.Duration) error {
	now := time.Now().UTC().Truncate(time.Second)
	sender := store.MailSender{ID: id, PublicURL: s.sender.publicURL, ExpiresAt: now.Add(lasting)}
	return s.state.Store.SaveMailSender(ctx, sender, now.Add(-patience))
}

// givenUp reports whether a mail that was queued at this time has waited too long, and logs that.
func (s *Service) givenUp(queued time.Time, about string) bool {
	if s.state.Now().Sub(queued) <= patience {
		return false
	}
	slog.Error("gave up a mail that could not be sent in five days", "about", about)
	return true
}
