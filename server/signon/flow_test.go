package signon_test

import (
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/golang-jwt/jwt/v5"
	"github.com/oauth2-proxy/mockoidc"

	"github.com/ddiboard/ddiboard/server"
	"github.com/ddiboard/ddiboard/server/servertest"
	"github.com/ddiboard/ddiboard/server/signon"
	"github.com/ddiboard/ddiboard/server/store"
	"github.com/ddiboard/ddiboard/server/store/storetest"
)

// patient keeps a slow machine from looking like a provider that hangs.
const patient = 3 * time.Minute

func TestTheFirstLoginMakesAnAccountAndLaterOnesFindIt(t *testing.T) {
	t.Parallel()
	storetest.OnBoth(t, func(t *testing.T, at store.Location) {
		p, s := startOn(t, at)
		s.Visitor().Get("/login?next=/try").Has("Continue with Campus", `href="/sign-on?next=%2Ftry"`, "Password")
		first := p.browser(t, s.Visitor())
		leadsTo(t, first.signOn(named("Ada")), "/team")
		if v := s.Viewer(first.Client); v.Name != "Ada" || v.Email != "ada@example.org" || !v.Verified || v.Admin {
			t.Errorf("the account is %+v", v)
		}
		s.Visitor().Submit("/login", "email", "ada@example.org", "password", "").Expect(401).Has("no password")

		// The subject lasts, whatever becomes of the address.
		later := p.browser(t, s.Visitor())
		leadsTo(t, later.signOn(named("Ada").with("email", "lovelace@example.org")), "/")
		sameAccount(t, s, first.Client, later.Client)
		later.Get("/account").Has("Ada · ada@example.org", "as <strong>lovelace@example.org")
	})
}

func TestOneSubjectAtTwoIssuersIsTwoPeople(t *testing.T) {
	t.Parallel()
	at := storetest.SQLite(t)
	p, s := startOn(t, at)
	ada := p.signedOn(t, s, named("Ada"))
	other, moved := startOn(t, at)
	bob := other.signedOn(t, moved, named("Bob").with("sub", named("Ada").ID()))
	if s.Viewer(ada.Client).UserID == moved.Viewer(bob.Client).UserID {
		t.Error("another issuer's subject opened the account")
	}
	// Both sides have verified Ada's address, so she can follow a move to the other provider.
	sameAccount(t, s, ada.Client, other.signedOn(t, moved, named("Ada").with("sub", "new")).Client)
}

func TestTheRequestHasPKCEAndNothingOfTheNextPage(t *testing.T) {
	t.Parallel()
	p, s := start(t)
	reply := s.Visitor().Get("/sign-on?next=/join/hush").Expect(303)
	address := reply.Header.Get("Location")
	to, err := url.Parse(address)
	servertest.Check(t, err)
	query := to.Query()
	if query.Get("code_challenge_method") != "S256" || query.Get("code_challenge") == "" || query.Get("nonce") == "" ||
		query.Get("redirect_uri") != publicURL+"/sign-on/callback" ||
		strings.Contains(address, "hush") || strings.Contains(address, p.ClientSecret) {
		t.Errorf("the browser is sent to %s", address)
	}
	cookie := reply.Header.Get("Set-Cookie")
	if !strings.Contains(cookie, "HttpOnly") || reply.Header.Get("Cache-Control") != "no-store" {
		t.Errorf("the headers are %v", reply.Header)
	}
	sealed, _, _ := strings.Cut(cookie[strings.Index(cookie, "=")+1:], ";")
	if s.Accounts.Issued(sealed) {
		t.Error("an attempt passes for a login")
	}
}

func TestAWrongTokenLetsNobodyIn(t *testing.T) {
	t.Parallel()
	p, s := start(t)
	ada := named("Ada")
	for fault, who := range map[string]person{
		"wrong nonce":    ada.with("nonce", "another"),
		"empty nonce":    ada.with("nonce", ""),
		"wrong audience": ada.with("aud", "another-client"),
		"wrong party":    ada.with("aud", []string{p.ClientID, "another"}).with("azp", "another"),
		"wrong issuer":   ada.with("iss", p.Issuer()+"/another"),
		"expired":        ada.with("exp", time.Now().Add(-time.Minute).Unix()),
		"no subject":     ada.with("sub", ""),
	} {
		t.Run(fault, func(t *testing.T) {
			p.refused(t, s, who, 403).Has("could not be accepted", "Try Campus again", "quote request")
		})
	}
	s.Person("Ada") // no account was made
}

func TestATokenWithAnotherKeyLetsNobodyIn(t *testing.T) {
	t.Parallel()
	p, s := start(t)
	published := p.Keypair.PublicKey
	forged, err := mockoidc.RandomKeypair(2048)
	servertest.Check(t, err)
	forged.PublicKey = published
	p.Keypair = forged
	p.refused(t, s, named("Ada"), 403)
}

func TestAnAnswerCountsOnlyInItsOwnBrowserAndOnlyOnce(t *testing.T) {
	t.Parallel()
	p, s := start(t)
	const notWaiting = "not begun in this browser"
	ada, bob := p.browser(t, s.Visitor()), p.browser(t, s.Visitor())
	adas, bobs := ada.begin("", named("Ada")), bob.begin("", named("Bob"))
	adasState, bobsState := parameter(t, adas, "state"), parameter(t, bobs, "state")

	ada.open(strings.Replace(adas, adasState, "wrong", 1)).Expect(403).Has(notWaiting)
	ada.open(strings.Replace(adas, adasState, "", 1)).Expect(403).Has(notWaiting)
	bob.open(adas).Expect(403).Has(notWaiting)
	renamed := s.Visitor()
	renamed.Header.Set("Cookie", strings.Replace(bob.Header.Get("Cookie"), bobsState, adasState, 1))
	renamed.Get(adas).Expect(403).Has(notWaiting)

	// With his own state, Bob lacks the verifier of another's code.
	stolen := parameter(t, ada.begin("", named("Ada")), "code")
	bob.open("/sign-on/callback?state=" + bobsState + "&code=" + url.QueryEscape(stolen)).Expect(403)
	bob.Get("/api/v1/me").Expect(401)

	replayer := s.Visitor()
	replayer.Header = ada.Header.Clone()
	ada.open(adas).Expect(303)
	ada.open(adas).Expect(403).Has(notWaiting)
	replayer.Get(adas).Expect(403).Has("could not be accepted")
	// A provider that takes a code twice changes nothing.
	p.SessionStore.Store[parameter(t, adas, "code")].Granted = false
	replayer.Get(adas).Expect(403).Has(notWaiting)

	late := bob.begin("", named("Bob"))
	s.Clock.Advance(signon.AttemptLife + time.Second)
	bob.open(late).Expect(403).Has("took too long")
}

func parameter(t *testing.T, address, name string) string {
	t.Helper()
	parsed, err := url.Parse(address)
	servertest.Check(t, err)
	return parsed.Query().Get(name)
}

func TestAnotherServerFinishesALogin(t *testing.T) {
	t.Parallel()
	at := storetest.SQLite(t)
	p, first := startOn(t, at)
	second := servertest.Start(t, at, p.beside)
	b := p.browser(t, first.Visitor())
	back := b.begin("", named("Ada"))
	there := second.Visitor()
	there.Header = b.Header
	b.Client = there
	b.open(back).Expect(303)
	first.As(b.Token).Get("/account").Has("ada@example.org")
}

func TestTabsKeepTheirOwnNextPageOnThisSite(t *testing.T) {
	t.Parallel()
	p, s := start(t)
	b := p.signedOn(t, s, named("Ada"))
	one, two := b.begin("?next=/try", named("Ada")), b.begin("?next=/tasks/sample", named("Ada"))
	leadsTo(t, b.open(one), "/try")
	leadsTo(t, b.open(two), "/tasks/sample")

	tooLong := "/" + strings.Repeat("a", 4000)
	for _, next := range []string{"//example.org", "https://example.org", `/\example.org`, "/\t/example.org", tooLong} {
		leadsTo(t, b.open(b.begin("?next="+url.QueryEscape(next), named("Ada"))+"&next=//example.org"), "/")
	}
	leadsTo(t, b.open(b.begin("?next=/join/invitation", named("Bob"))), "/join/invitation")

	for range 20 {
		b.open("/sign-on")
	}
	if n := strings.Count(b.Header.Get("Cookie"), "ddiboard_signon_"); n != 4 {
		t.Errorf("the browser keeps %d attempts", n)
	}
}

func TestACancelledLoginRepeatsNoneOfTheProvidersWords(t *testing.T) {
	t.Parallel()
	p, s := start(t)
	b := p.browser(t, s.Visitor())
	for name, words := range map[string]string{"access_denied": "was cancelled", "phone_us": "could not be accepted"} {
		state := parameter(t, b.begin("?next=/try", named("Ada")), "state")
		b.open("/sign-on/callback?error_description=phone_us&error="+name+"&state="+state).
			Expect(403).Has(words, "/sign-on?next=%2ftry").Lacks("phone_us")
	}
}

func TestWhatTheProviderSaysOfAPerson(t *testing.T) {
	t.Parallel()
	p, s := start(t)
	asked := func(subject string, info jwt.MapClaims) person {
		return person{token: jwt.MapClaims{"sub": subject}, info: info}
	}
	// The word on another address says nothing of the token's.
	mixed := named("Gus").with("email_verified", nil)
	mixed.info = jwt.MapClaims{"email_verified": true}
	for _, c := range []struct {
		who         person
		name, email string
		verified    bool
	}{
		{named("Ada").unverified(), "Ada", "ada@example.org", false},
		{named("Bob").with("email_verified", nil), "Bob", "bob@example.org", false},
		{named("Cy").with("email_verified", "true").with("email", "CY@Example.org"), "Cy", "cy@example.org", true},
		{named("Di").with("email_verified", "false").with("name", "\u202e"), "di", "di@example.org", false},
		{named("Ed").with("name", strings.Repeat("é", 300)), strings.Repeat("é", 100), "ed@example.org", true},
		{asked("f", named("Flo").with("sub", "f").token), "Flo", "flo@example.org", true},
		{mixed, "Gus", "gus@example.org", false},
	} {
		v := s.Viewer(p.signedOn(t, s, c.who).Client)
		if v.Name != c.name || v.Email != c.email || v.Verified != c.verified {
			t.Errorf("%v became %+v", c.who, v)
		}
	}
	for _, email := range []any{nil, "no address", "\u212aim@example.org"} {
		p.refused(t, s, named("Kim").with("email", email), 403).Has("no usable one")
	}
	p.refused(t, s, asked("h", named("Someone Else").token), 503)

	if !s.Viewer(p.signedOn(t, s, named("Ada")).Client).Verified {
		t.Error("the provider has verified the address since, and the account does not show it")
	}
}

func TestAProviderThatIsDownStopsOnlyItsOwnLogins(t *testing.T) {
	t.Parallel()
	p := startProvider(t)
	p.down.Store(mockoidc.DiscoveryEndpoint)
	s := servertest.Start(t, storetest.SQLite(t), p.beside)
	s.Person("Bob")
	s.Visitor().Get("/sign-on").Expect(503).Has("no usable answer from Campus", "Log in with a password")
	s.Visitor().Submit("/login", "email", "bob@example.org", "password", servertest.Password).Expect(303)

	p.down.Store(mockoidc.TokenEndpoint)
	p.refused(t, s, named("Ada"), 503).Has("no usable answer from Campus")
	p.down.Store(mockoidc.JWKSEndpoint)
	p.refused(t, s, named("Ada"), 403)
	p.down.Store("")
	p.signedOn(t, s, named("Ada"))
}

func TestAProviderThatHangsIsGivenUpOn(t *testing.T) {
	t.Parallel()
	at := storetest.SQLite(t)
	p, s := startOn(t, at)
	s.Person("Bob")
	b := p.browser(t, s.Visitor())
	b.open("/sign-on").Expect(303)
	p.hangs.Store(mockoidc.DiscoveryEndpoint)
	// This server would wait for longer than the test does, and still starts and takes passwords.
	waiting := servertest.Start(t, at, p.beside, func(config *server.Config) { config.SignOn.Timeout = time.Hour })
	waiting.Visitor().Submit("/login", "email", "bob@example.org", "password", servertest.Password).Expect(303)

	hasty := servertest.Start(t, at, p.beside, func(config *server.Config) { config.SignOn.Timeout = time.Second })
	hasty.Visitor().Get("/sign-on").Expect(503).Has("no usable answer from Campus")
	for _, endpoint := range []string{mockoidc.TokenEndpoint, mockoidc.JWKSEndpoint} {
		p.hangs.Store(endpoint)
		back := b.begin("", named("Ada"))
		there := hasty.Visitor()
		there.Header = b.Header
		there.Get(back).Expect(503).Has("no usable answer from Campus").Lacks("database")
	}
}

func TestSettingsAreCheckedAtTheStart(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		config            signon.Config
		publicURL, refuse string
	}{
		{signon.Config{Only: true}, publicURL, "--oidc-issuer"},
		{signon.Config{Issuer: "https://login.example.org"}, publicURL, "--oidc-client-id"},
		{signon.Config{Issuer: "https://login.example.org", ClientID: "id"}, "", "--public-url"},
		{signon.Config{Issuer: "http://login.example.org", ClientID: "id"}, publicURL, "https"},
		{signon.Config{Issuer: "login.example.org", ClientID: "id"}, publicURL, "https"},
	} {
		if _, err := signon.New(c.config, c.publicURL); err == nil || !strings.Contains(err.Error(), c.refuse) {
			t.Errorf("%+v: the error is %v, want one about %s", c.config, err, c.refuse)
		}
	}
	p, err := signon.New(signon.Config{Issuer: "https://login.example.org/realm", ClientID: "id"}, publicURL)
	servertest.Check(t, err)
	if name := p.Offer().Name; name != "login.example.org" {
		t.Errorf("the button says %q", name)
	}
}

func TestAServerWithoutAProviderShowsNone(t *testing.T) {
	t.Parallel()
	s := servertest.Start(t, storetest.SQLite(t))
	bob := s.Person("Bob")
	for _, page := range []string{"/login", "/register", "/account"} {
		bob.Get(page).Expect(200).Lacks("sign-on")
	}
	bob.Get("/sign-on").Expect(404)
	bob.Get("/sign-on/callback?state=a&code=b").Expect(404)
	bob.Submit("/account/sign-on", "current", servertest.Password).Expect(404)
	bob.Submit("/account/sign-on/undo", "current", servertest.Password).Expect(404)
}
