package signon_test

import (
	"strings"
	"testing"
	"time"

	"github.com/oauth2-proxy/mockoidc"

	"github.com/ddiboard/ddiboard/server/auth"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/servertest"
	"github.com/ddiboard/ddiboard/server/store"
	"github.com/ddiboard/ddiboard/server/store/storetest"
)

const passwordField = `type="password"`

func startOnly(t *testing.T) (*provider, *servertest.Server) {
	t.Helper()
	p := startProvider(t)
	return p, servertest.Start(t, storetest.SQLite(t), p.only)
}

func TestAFreshLoginStandsInForAPassword(t *testing.T) {
	t.Parallel()
	p, s := start(t)
	ada := p.signedOn(t, s, named("Ada"))
	ada.Get("/account").Has("only way in").Lacks("Undo the join", `name="current"`)
	ada.Submit("/account/sign-on/undo").Expect(409).Has("only way to log in")

	s.Clock.Advance(11 * time.Minute)
	ada.Get("/account").Has("Log in again with Campus").Lacks("Delete my account", passwordField)
	token := servertest.Decode[contest.Token](ada.Post("/api/v1/tokens", `{"name": "new"}`).Expect(201))
	for _, stale := range []*servertest.Client{ada.Client, s.As(token.Token)} {
		for _, form := range []string{"/account/delete", "/account/password", "/account/sign-on"} {
			stale.Submit(form, "current", "", "password", "a thief's choice").Expect(403).Has("Log in again")
		}
	}

	ada.signOn(named("Ada")).Expect(303)
	ada.Get("/account").Press("Set a password", "password", servertest.Password).Expect(303)
	ada.Submit("/account/delete").Expect(422).Has("not your current password")
	ada.Get("/account").Press("Stop logging in with Campus", "current", servertest.Password).Expect(303)
	s.Visitor().Submit("/login", "email", "ada@example.org", "password", servertest.Password).Expect(303)
}

func TestAnAccountWithoutAPasswordIsDeletedWithItsIdentity(t *testing.T) {
	t.Parallel()
	storetest.OnBoth(t, func(t *testing.T, at store.Location) {
		p := startProvider(t)
		s := servertest.Start(t, at, p.only)
		ada := p.signedOn(t, s, named("Ada"))
		ada.Get("/account").Press("Delete my account").Expect(303)
		ada.Get("/api/v1/me").Expect(401)
		identity, err := s.State.Store.Read(t.Context()).Identity(p.Issuer(), named("Ada").ID())
		if err != nil || identity != nil {
			t.Errorf("the identity is still %+v: %v", identity, err)
		}
		leadsTo(t, p.browser(t, s.Visitor()).signOn(named("Ada")), "/team")
	})
}

func TestInPlaceOfPasswordsNoneIsTaken(t *testing.T) {
	t.Parallel()
	at := storetest.SQLite(t)
	p, before := startOn(t, at)
	bob := before.Person("Bob")
	s := servertest.Start(t, at, p.only)
	setup, err := s.Accounts.SetupLink(t.Context())
	servertest.Check(t, err)
	const refusal = "takes no passwords"

	visitor := s.Visitor()
	for _, page := range []string{"/login", "/register", "/setup/" + setup} {
		visitor.Get(page).Expect(200).Has("Continue with Campus").Lacks(passwordField, `type="email"`)
	}
	for _, form := range []string{"/login", "/login?resend=/team", "/register", "/forgot", "/setup/" + setup} {
		visitor.Submit(form, "name", "Bob", "email", "bob@example.org", "password", servertest.Password,
			"login_email", "bob@example.org", "login_password", servertest.Password).Expect(403).Has(refusal)
	}
	credentials := `"email": "bob@example.org", "password": "` + servertest.Password + `"`
	visitor.Post("/api/v1/auth/login", "{"+credentials+"}").Expect(403).Has(refusal, "--with-token")
	visitor.Post("/api/v1/auth/register", `{"name": "Bob", `+credentials+"}").Expect(403).Has(refusal)

	// Links that were mailed while there were passwords are no way in either.
	id := before.Viewer(bob).UserID
	mailed := map[string]store.LinkPurpose{"reset": store.LinkRecover, "register": store.LinkRegister}
	for path, purpose := range mailed {
		link := store.Link{
			Digest: auth.Digest(path), Purpose: purpose, UserID: id, Email: "new@example.org",
			ExpiresAt: s.Clock.Now().Add(time.Hour),
		}
		add := func(tx *store.Tx) error { return tx.AddLink(&link, s.Clock.Now()) }
		servertest.Check(t, s.State.Store.Write(t.Context(), add))
	}
	visitor.Submit("/reset/reset", "password", servertest.Password).Expect(404)
	visitor.Submit("/register/register", "name", "New", "password", servertest.Password).Expect(403)

	// Bob is still logged in, and needs his password once more, to join.
	b := p.browser(t, s.As(bob.Token))
	b.Submit("/account/password", "current", servertest.Password, "password", "a newer secret").Expect(403)
	b.Get("/account").Has("Join your account to Campus now")
	b.join(named("Robert")).Expect(303)
	b.Get("/account").Has("only way in").Lacks(passwordField)
	b.Submit("/account/sign-on/undo", "current", servertest.Password).Expect(409)
}

func TestTheFirstAdminNeedsNoPassword(t *testing.T) {
	t.Parallel()
	p, s := startOnly(t)
	secret, err := s.Accounts.SetupLink(t.Context())
	servertest.Check(t, err)
	setup := "/setup/" + secret
	b := p.browser(t, s.Visitor())
	b.Get(setup).Has("/sign-on?next=%2fsetup%2f" + secret)
	b.Submit(setup, "as_viewer", "on").Expect(401)
	leadsTo(t, b.open(b.begin("?next="+setup, named("Ada"))), setup)
	b.Submit("/setup/guess", "as_viewer", "on").Expect(404)
	leadsTo(t, b.Get(setup).Press("Make this account the organizer"), "/organize")
	b.Get("/organize/log").Expect(200).Has("Ada", "Became the first organizer")
	b.Get("/organize/people").Has("Issue a login link")

	eve := p.signedOn(t, s, named("Eve"))
	eve.Submit(setup, "as_viewer", "on").Expect(404)
	eve.Get("/organize").Expect(403)
}

func TestALinkLetsALockedOutAdminIn(t *testing.T) {
	t.Parallel()
	at := storetest.SQLite(t)
	p, before := startOn(t, at)
	old := before.Organizer()
	p.down.Store(mockoidc.DiscoveryEndpoint)
	s := servertest.Start(t, at, p.only)

	link := resetLink(t, s, "Organizer")
	b := p.browser(t, s.Visitor())
	leadsTo(t, b.keep(b.Get(link).Lacks(passwordField).Press("Log in")), "/account")
	b.Get("/organize").Expect(200)
	old.Get("/api/v1/me").Expect(401)
	s.Visitor().Submit(link).Expect(404)

	p.down.Store("")
	p.refused(t, s, named("Organizer"), 409).Has("ask an organizer for a login link")
	b.open(b.beginJoin(named("Organizer"))).Expect(303)
	p.signedOn(t, s, named("Organizer")).Get("/organize").Expect(200)
}

func TestAnExpiredLoginKeepsItsFormAndAnAPITokenGoesOn(t *testing.T) {
	t.Parallel()
	p, s := startOnly(t)
	ada := p.signedOn(t, s, named("Ada"))
	made := ada.Get("/account").Press("Make a token", "name", "cluster").Has("--with-token").Text()
	_, token, _ := strings.Cut(made, `readonly value="`)
	token, _, _ = strings.Cut(token, `"`)
	form := ada.Get("/team").Form("/team")
	s.Clock.Advance(31 * 24 * time.Hour)

	kept := form.Send("name", "Alpha & Omega").Expect(401).Has(`target="_blank"`).Lacks(passwordField)
	kept = kept.Press("Send the form").Expect(401)
	leadsTo(t, ada.open(ada.begin("?next=/sign-on/done", named("Ada"))), "/sign-on/done")
	ada.Get("/sign-on/done").Expect(200).Has("Send the form")
	kept.Press("Send the form").Expect(303)
	s.As(token).Get("/api/v1/me").Expect(200).Has("Omega")
}
