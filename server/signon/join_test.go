package signon_test

import (
	"fmt"
	"testing"

	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/servertest"
	"github.com/ddiboard/ddiboard/server/store"
	"github.com/ddiboard/ddiboard/server/store/storetest"
)

// verifiedPerson has a password and a verified address, and is not joined.
func verifiedPerson(t *testing.T, s *servertest.Server, name string) *servertest.Client {
	t.Helper()
	client := s.Person(name)
	id := s.Viewer(client).UserID
	servertest.Check(t, s.State.Store.Write(t.Context(), func(tx *store.Tx) error { return tx.SetVerified(id) }))
	return client
}

func resetLink(t *testing.T, s *servertest.Server, name string) string {
	t.Helper()
	secret, err := s.Accounts.ResetLink(t.Context(), contest.Operator, servertest.Email(name))
	servertest.Check(t, err)
	return "/reset/" + secret
}

func TestAnAddressJoinsOnlyIfBothSidesHaveVerifiedIt(t *testing.T) {
	t.Parallel()
	p, s := start(t)
	const clash = "log in with its password"
	bob := s.Person("Bob")
	p.refused(t, s, named("Bob"), 409).Has(clash, "/login?next=/account")
	p.refused(t, s, named("Bob").unverified(), 409).Has(clash)
	if s.Viewer(bob).Verified {
		t.Error("a clash verified the account")
	}

	ada := verifiedPerson(t, s, "Ada")
	p.refused(t, s, named("Ada").unverified(), 409).Has(clash)
	p.refused(t, s, named("Ada").with("email_verified", nil), 409).Has(clash)
	b := p.signedOn(t, s, named("Ada"))
	sameAccount(t, s, ada, b.Client)
	b.open("/").Has("Your account is joined to Campus")
	// The provider has given Ada's address to someone else.
	p.refused(t, s, named("Ada").with("sub", "a newcomer"), 409)
}

func TestBeingLoggedInJoinsNothingUnasked(t *testing.T) {
	t.Parallel()
	p, s := start(t)
	bob := s.Person("Bob")
	b := p.browser(t, s.As(bob.Token))
	b.signOn(named("Bob")).Expect(409)
	b.signOn(named("Eve")).Expect(303)
	b.Get("/account").Has("eve@example.org")
	bob.Get("/account").Has("Join your account to Campus")
}

func TestAnOwnerJoinsReplacesAndUndoes(t *testing.T) {
	t.Parallel()
	storetest.OnBoth(t, func(t *testing.T, at store.Location) {
		p, s := startOn(t, at)
		bob := p.browser(t, s.Person("Bob"))
		bob.Get("/account").Press("Join Campus", "current", "a wrong guess").Expect(422)
		leadsTo(t, bob.join(named("Robert")), "/account")
		sameAccount(t, s, bob.Client, p.signedOn(t, s, named("Robert")).Client)
		if s.Viewer(bob.Client).Verified {
			t.Error("the word on another address verified the account's")
		}

		p.browser(t, s.Person("Eve")).join(named("Robert")).Expect(409).Has("joined to another account")

		bob.join(named("Bob")).Expect(303)
		if !s.Viewer(bob.Client).Verified {
			t.Error("the provider vouches for the account's address, and that is not verified")
		}
		p.signedOn(t, s, named("Robert")).Get("/account").Has("Robert · robert@example.org")

		page := bob.Get("/account")
		page.Press("Stop logging in with Campus", "current", "a wrong guess").Expect(422)
		page.Press("Stop logging in with Campus", "current", servertest.Password).Expect(303)
		p.refused(t, s, named("Bob").unverified(), 409)
	})
}

func TestAJoinIsFinishedOnlyByTheLoginThatBeganIt(t *testing.T) {
	t.Parallel()
	p, s := start(t)
	b := p.browser(t, s.Person("Bob"))
	bob, eve := b.Token, s.Person("Eve").Token
	for _, token := range []string{eve, ""} {
		b.Token = bob
		back := b.beginJoin(named("Robert"), "current", servertest.Password)
		b.Token = token
		b.open(back).Expect(403).Has("nothing was joined")
	}
	for _, token := range []string{bob, eve} {
		s.As(token).Get("/account").Has("Join your account to Campus")
	}
	other := s.As(bob)
	other.Header.Set("Sec-Fetch-Site", "cross-site")
	other.Submit("/account/sign-on", "current", servertest.Password).Expect(403)
}

func TestAPreviewJoinsNothing(t *testing.T) {
	t.Parallel()
	p, s := start(t)
	team := s.TeamID(s.Team("Alpha"))
	ada := verifiedPerson(t, s, "Ada")
	b := p.browser(t, s.Organizer())
	back := b.beginJoin(named("Robert"), "current", servertest.Password)
	b.keep(b.Submit("/organize/preview", "team", fmt.Sprint(team))).Expect(303)

	const refusal = "A preview changes nothing"
	b.open(back).Expect(403).Has(refusal)
	b.Submit("/account/sign-on", "current", servertest.Password).Expect(403).Has(refusal)
	b.Submit("/account/sign-on/undo", "current", servertest.Password).Expect(403).Has(refusal)
	b.signOn(named("Ada")).Expect(403).Has(refusal)
	b.Get("/account").Has("Join your account to Campus")
	ada.Get("/account").Has("Join your account to Campus")
}

func TestAResetEndsAJoinThatDoesNotOwnTheAddress(t *testing.T) {
	t.Parallel()
	storetest.OnBoth(t, func(t *testing.T, at store.Location) {
		p, s := startOn(t, at)
		squatter := named("Eve").with("email", "ada@example.org").unverified()
		eve := p.signedOn(t, s, squatter)
		bob := named("Bob")
		p.signedOn(t, s, bob)
		for _, name := range []string{"Ada", "Bob"} {
			s.Visitor().Submit(resetLink(t, s, name), "password", servertest.Password).Expect(303)
		}
		eve.Get("/api/v1/me").Expect(401)
		p.refused(t, s, squatter, 409)
		p.signedOn(t, s, bob.unverified()) // by the join, since this address would not do
	})
}
