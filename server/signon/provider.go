// Package signon asks an OpenID Connect provider who a person is, by the authorization code flow with
// PKCE. It stores nothing and knows no accounts: which account an identity opens is for accounts to say.
package signon

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
	"sync/atomic"
	"time"

	"github.com/coreos/go-oidc/v3/oidc"
	"golang.org/x/oauth2"

	"github.com/ddiboard/ddiboard/server/contest"
)

// CallbackPath is the page to which the provider sends people back.
const CallbackPath = "/sign-on/callback"

const defaultTimeout = 10 * time.Second

// Config names a provider. The zero value means none.
type Config struct {
	Issuer, ClientID, ClientSecret string
	// Name is what pages call the provider. The default is the issuer's host.
	Name string
	// Only puts the provider in the place of passwords.
	Only bool
	// Timeout bounds each wait for the provider. Zero means defaultTimeout.
	Timeout time.Duration
}

// An Offer is what pages need to know of a server's sign-on.
type Offer struct {
	// Name is the provider's, and empty if there is none.
	Name string
	// Only says that there are no passwords.
	Only bool
}

// A Provider is one issuer, as this server's client sees it.
type Provider struct {
	config   Config
	callback string
	http     *http.Client
	// discovered is nil until the provider has answered once.
	discovered atomic.Pointer[endpoints]
}

type endpoints struct {
	provider *oidc.Provider
	oauth    *oauth2.Config
}

// New checks the settings, without calling the provider. It returns nil if they name none.
func New(config Config, publicURL string) (*Provider, error) {
	if config == (Config{}) {
		return nil, nil
	}
	if config.Issuer == "" || config.ClientID == "" {
		return nil, errors.New("single sign-on needs both --oidc-issuer and --oidc-client-id")
	}
	if publicURL == "" {
		return nil, errors.New("single sign-on needs --public-url, to which the provider sends people back")
	}
	issuer, err := url.Parse(config.Issuer)
	if err != nil || !isPrivateChannel(issuer) {
		const words = "the issuer %q must be an https URL, such as https://login.example.org; " +
			"plain http is only for this machine"
		return nil, fmt.Errorf(words, config.Issuer)
	}
	config.Name = cmp.Or(strings.TrimSpace(config.Name), issuer.Hostname())
	config.Timeout = cmp.Or(config.Timeout, defaultTimeout)
	return &Provider{
		config:   config,
		callback: strings.TrimRight(publicURL, "/") + CallbackPath,
		// The library fetches keys outside any request's context, so the client needs a limit of its own.
		http: &http.Client{Timeout: config.Timeout},
	}, nil
}

// isPrivateChannel reports whether nobody on the network could read the secret or replace the keys.
func isPrivateChannel(issuer *url.URL) bool {
	if issuer.Scheme == "https" {
		return issuer.Host != ""
	}
	address, _ := netip.ParseAddr(issuer.Hostname())
	return issuer.Scheme == "http" && (address.IsLoopback() || issuer.Hostname() == "localhost")
}

// Offer describes the provider, which may be nil.
func (p *Provider) Offer() Offer {
	if p == nil {
		return Offer{}
	}
	return Offer{Name: p.config.Name, Only: p.config.Only}
}

// Issuer is the first half of every identity from this provider.
func (p *Provider) Issuer() string { return p.config.Issuer }

// WarnIfAway lets an operator learn of a wrong issuer before the first person does.
func (p *Provider) WarnIfAway(ctx context.Context) {
	if _, err := p.discover(ctx); err != nil && ctx.Err() == nil {
		slog.Warn("no usable answer from the provider; each login will ask it again", "cause", forLog(err))
	}
}

// discover holds no lock, so that people do not queue behind a provider that hangs.
func (p *Provider) discover(ctx context.Context) (*endpoints, error) {
	if known := p.discovered.Load(); known != nil {
		return known, nil
	}
	provider, err := oidc.NewProvider(oidc.ClientContext(ctx, p.http), p.config.Issuer)
	if err != nil {
		return nil, err
	}
	found := &endpoints{provider: provider, oauth: &oauth2.Config{
		ClientID:     p.config.ClientID,
		ClientSecret: p.config.ClientSecret,
		Endpoint:     provider.Endpoint(),
		RedirectURL:  p.callback,
		Scopes:       []string{oidc.ScopeOpenID, oidc.ScopeEmail, oidc.ScopeProfile},
	}}
	p.discovered.Store(found)
	return found, nil
}

// LoginURL is the provider's page for an attempt.
func (p *Provider) LoginURL(ctx context.Context, attempt Attempt) (string, error) {
	found, err := p.discover(ctx)
	if err != nil {
		return "", p.away(err)
	}
	options := []oauth2.AuthCodeOption{oidc.Nonce(attempt.Nonce), oauth2.S256ChallengeOption(attempt.Verifier)}
	if attempt.Joins() {
		// On a shared computer, whoever is still logged in at the provider may be someone else.
		options = append(options, oauth2.SetAuthURLParam("prompt", "login"))
	}
	return found.oauth.AuthCodeURL(attempt.State, options...), nil
}

func (p *Provider) away(cause error) error {
	err := contest.Errorf(contest.Unavailable,
		"This server got no usable answer from %s. Try again in a moment, and tell the organizers if it lasts.",
		p.config.Name)
	err.Cause = forLog(cause)
	return err
}

func (p *Provider) refused(cause error) error {
	err := contest.Errorf(contest.Forbidden,
		"The answer from %s could not be accepted. Try again, and tell the organizers if it happens again.",
		p.config.Name)
	err.Cause = forLog(cause)
	return err
}

// forLog shortens an error, in which the library may quote a whole page of the provider's.
func forLog(cause error) error { return fmt.Errorf("sign-on: %.400s", cause.Error()) }
