// Package accounts has people and teams: registration, logins and tokens, memberships, the
// organizer's role, and the audit log. It knows no corpus and no score.
package accounts

import (
	"time"

	"github.com/ddiboard/ddiboard/server/auth"
	"github.com/ddiboard/ddiboard/server/mail"
	"github.com/ddiboard/ddiboard/server/signon"
	"github.com/ddiboard/ddiboard/server/state"
)

// A Service has the people and teams of one database.
type Service struct {
	state *state.Shared
	mail  *mail.Service
	// provider is nil without single sign-on.
	provider *signon.Provider

	byAddress, byAccount *auth.Throttle
	// mailByAddress throttles the calls by which a client has mail sent.
	mailByAddress *auth.Throttle
}

// New returns the service.
func New(shared *state.Shared, mailService *mail.Service, provider *signon.Provider) *Service {
	return &Service{
		state: shared, mail: mailService, provider: provider,
		// A classroom behind one address can all register and log in at once.
		byAddress:     auth.NewThrottle(300, time.Second),
		byAccount:     auth.NewThrottle(10, time.Minute),
		mailByAddress: auth.NewThrottle(300, time.Minute),
	}
}
