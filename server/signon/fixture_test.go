package signon_test

import (
	"encoding/json"
	"maps"
	"net"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/golang-jwt/jwt/v5"
	"github.com/oauth2-proxy/mockoidc"

	"github.com/ddiboard/ddiboard/server"
	"github.com/ddiboard/ddiboard/server/servertest"
	"github.com/ddiboard/ddiboard/server/signon"
	"github.com/ddiboard/ddiboard/server/store"
	"github.com/ddiboard/ddiboard/server/store/storetest"
)

// publicURL is never called: a browser of these tests takes the provider's answer to its own server.
const publicURL = "http://localhost"

// A provider is a real one on loopback, whose faults a test can switch on.
type provider struct {
	*mockoidc.MockOIDC
	// down and hangs are the endpoints that drop the connection, and that never answer.
	down, hangs atomic.Value
}

func startProvider(t *testing.T) *provider {
	t.Helper()
	mock, err := mockoidc.NewServer(nil)
	servertest.Check(t, err)
	p := &provider{MockOIDC: mock}
	var sessions sync.Mutex // the mock has no lock on them
	servertest.Check(t, mock.AddMiddleware(func(next http.Handler) http.Handler {
		return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			switch r.URL.Path {
			case p.down.Load():
				panic(http.ErrAbortHandler)
			case p.hangs.Load():
				<-t.Context().Done()
			default:
				sessions.Lock()
				defer sessions.Unlock()
				next.ServeHTTP(w, r)
			}
		})
	}))
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	servertest.Check(t, err)
	servertest.Check(t, mock.Start(listener, nil))
	t.Cleanup(func() { _ = mock.Server.Close() })
	return p
}

func (p *provider) beside(config *server.Config) {
	config.PublicURL = publicURL
	config.SignOn = signon.Config{
		Issuer: p.Issuer(), ClientID: p.ClientID, ClientSecret: p.ClientSecret, Name: "Campus", Timeout: patient,
	}
}

func (p *provider) only(config *server.Config) {
	p.beside(config)
	config.SignOn.Only = true
}

// start gives a provider, and a server that has it beside passwords.
func start(t *testing.T) (*provider, *servertest.Server) {
	t.Helper()
	return startOn(t, storetest.SQLite(t))
}

func startOn(t *testing.T, at store.Location) (*provider, *servertest.Server) {
	t.Helper()
	p := startProvider(t)
	return p, servertest.Start(t, at, p.beside)
}

// A person is what the provider says of someone: claims for the ID token, and others for whoever asks.
type person struct {
	token, info jwt.MapClaims
}

// named is someone whose address the provider has verified.
func named(name string) person {
	claims := jwt.MapClaims{"sub": "id of " + name, "name": name, "email": servertest.Email(name)}
	return person{token: claims}.with("email_verified", true)
}

// with replaces one of the token's claims. Nil removes it.
func (p person) with(claim string, value any) person {
	p.token = maps.Clone(p.token)
	p.token[claim] = value
	if value == nil {
		delete(p.token, claim)
	}
	return p
}

func (p person) unverified() person { return p.with("email_verified", false) }

func (p person) ID() string { return p.token["sub"].(string) }

func (p person) Userinfo([]string) ([]byte, error) {
	info := jwt.MapClaims{"sub": p.ID()}
	maps.Copy(info, p.info)
	return json.Marshal(info)
}

func (p person) Claims(_ []string, base *mockoidc.IDTokenClaims) (jwt.Claims, error) {
	claims := jwt.MapClaims{"iss": base.Issuer, "aud": base.Audience, "exp": base.ExpiresAt, "nonce": base.Nonce}
	maps.Copy(claims, p.token)
	return claims, nil
}

// A browser keeps the cookies of the replies that pass through keep.
type browser struct {
	*servertest.Client
	t   *testing.T
	p   *provider
	jar *cookiejar.Jar
}

var site = &url.URL{Scheme: "http", Host: "localhost"}

func (p *provider) browser(t *testing.T, client *servertest.Client) *browser {
	jar, err := cookiejar.New(nil)
	servertest.Check(t, err)
	return &browser{Client: client, t: t, p: p, jar: jar}
}

func (b *browser) keep(reply *servertest.Reply) *servertest.Reply {
	for _, cookie := range (&http.Response{Header: reply.Header}).Cookies() {
		if cookie.Name == "ddiboard_login" {
			b.Token = cookie.Value
		} else {
			b.jar.SetCookies(site, []*http.Cookie{cookie})
		}
	}
	var cookies []string
	for _, cookie := range b.jar.Cookies(site) {
		cookies = append(cookies, cookie.String())
	}
	b.Header.Del("Cookie")
	if len(cookies) > 0 {
		b.Header.Set("Cookie", strings.Join(cookies, "; "))
	}
	return reply
}

func (b *browser) open(path string) *servertest.Reply {
	b.t.Helper()
	return b.keep(b.Get(path))
}

// logInAt visits the provider's page, and returns the path to which that sends the browser back.
func (b *browser) logInAt(address string, who person) string {
	b.t.Helper()
	if !strings.HasPrefix(address, b.p.AuthorizationEndpoint()+"?") {
		b.t.Fatalf("%q is not the provider's page", address)
	}
	b.p.QueueUser(who)
	request, err := http.NewRequest(http.MethodGet, address, nil)
	servertest.Check(b.t, err)
	response, err := http.DefaultTransport.RoundTrip(request)
	servertest.Check(b.t, err)
	defer response.Body.Close()
	back, found := strings.CutPrefix(response.Header.Get("Location"), publicURL)
	if !found {
		b.t.Fatalf("the provider answered %s, and led to %q", response.Status, back)
	}
	return back
}

// begin goes as far as the provider's answer.
func (b *browser) begin(query string, who person) (back string) {
	b.t.Helper()
	return b.logInAt(b.open("/sign-on"+query).Expect(303).Header.Get("Location"), who)
}

func (b *browser) signOn(who person) *servertest.Reply {
	b.t.Helper()
	return b.open(b.begin("", who))
}

func (b *browser) beginJoin(who person, fields ...string) (back string) {
	b.t.Helper()
	onward := b.keep(b.Get("/account").Press("Join Campus", fields...)).Expect(200)
	return b.logInAt(strings.TrimPrefix(onward.Header.Get("Refresh"), "0; url="), who)
}

func (b *browser) join(who person) *servertest.Reply {
	b.t.Helper()
	return b.open(b.beginJoin(who, "current", servertest.Password))
}

// signedOn is a new browser in which someone has logged in at the provider.
func (p *provider) signedOn(t *testing.T, s *servertest.Server, who person) *browser {
	t.Helper()
	b := p.browser(t, s.Visitor())
	b.signOn(who).Expect(303)
	return b
}

// refused is the answer to someone who must not get in.
func (p *provider) refused(t *testing.T, s *servertest.Server, who person, status int) *servertest.Reply {
	t.Helper()
	b := p.browser(t, s.Visitor())
	reply := b.signOn(who).Expect(status)
	b.Get("/api/v1/me").Expect(401)
	return reply
}

func leadsTo(t *testing.T, reply *servertest.Reply, want string) {
	t.Helper()
	if got := reply.Expect(303).Header.Get("Location"); got != want {
		t.Errorf("the answer leads to %q, want %q", got, want)
	}
}

func sameAccount(t *testing.T, s *servertest.Server, a, b *servertest.Client) {
	t.Helper()
	if first, second := s.Viewer(a), s.Viewer(b); first.UserID != second.UserID {
		t.Errorf("%s and %s are two accounts", first.Email, second.Email)
	}
}
