package server_test

import (
	"bytes"
	"fmt"
	"log"
	"log/slog"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/ddiboard/ddiboard/server"
	"github.com/ddiboard/ddiboard/server/servertest"
	"github.com/ddiboard/ddiboard/server/store/storetest"
)

func TestCookiesAndForwardedHeaders(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		name   string
		config server.Config
		secure bool
	}{
		{"unnamed proxy", server.Config{}, false},
		{"another proxy", server.Config{TrustedProxies: []string{"10.0.0.0/8"}}, false},
		{"named proxy", server.Config{TrustedProxies: []string{"127.0.0.1"}}, true},
		{"public URL", server.Config{PublicURL: "https://tasks.example.org/"}, true},
	} {
		t.Run(c.name, func(t *testing.T) {
			visitor := servertest.Start(t, storetest.SQLite(t), func(config *server.Config) {
				config.TrustedProxies, config.PublicURL = c.config.TrustedProxies, c.config.PublicURL
			}).Visitor()
			visitor.Header.Set("X-Forwarded-Proto", "https")
			reply := visitor.Submit("/register", "name", "Reader", "email", "reader@example.org", "password",
				servertest.Password).
				Expect(303)
			if cookie := cookieOf(
				t,
				reply,
				"ddiboard_login",
			); cookie.Secure != c.secure || !cookie.HttpOnly ||
				cookie.SameSite != http.SameSiteLaxMode {
				t.Errorf("cookie: secure %t, HttpOnly %t, SameSite %v", cookie.Secure, cookie.HttpOnly, cookie.SameSite)
			}
		})
	}
}

func TestOtherSitesCannotActForAPerson(t *testing.T) {
	t.Parallel()
	s := servertest.Start(t, storetest.SQLite(t))
	member := s.Team("Alpha")
	member.Header.Set("Sec-Fetch-Site", "cross-site")
	member.Submit("/team/leave").Expect(403).Has("another site")
	member.Get("/team").Expect(200).Has("Alpha")

	browser := s.Visitor()
	browser.Header.Set("Cookie", "ddiboard_login="+member.Token)
	browser.Get("/api/v1/me").Expect(401)

	for next, want := range map[string]string{
		"/tasks/sample": "/tasks/sample", "//example.org": "/", "https://example.org": "/",
		"/%5Cexample.org": "/", "/%09/example.org": "/",
	} {
		reply := s.Visitor().
			Submit("/login?next="+next, "email", servertest.Email("Member of Alpha"), "password", servertest.Password).
			Expect(303)
		if got := reply.Header.Get("Location"); got != want {
			t.Errorf("next=%s leads to %s, want %s", next, got, want)
		}
	}
}

func TestGuessingIsThrottledByClient(t *testing.T) {
	t.Parallel()
	s := servertest.Start(
		t,
		storetest.SQLite(t),
		func(config *server.Config) { config.TrustedProxies = []string{"127.0.0.1"} },
	)
	s.Person("Reader")
	logIn := func(address, password string) *servertest.Reply {
		visitor := s.Visitor()
		visitor.Header.Set("X-Forwarded-For", address)
		return visitor.Submit("/login", "email", servertest.Email("Reader"), "password", password)
	}
	for range 10 {
		logIn("192.0.2.1", "a guess").Expect(401)
	}
	logIn("192.0.2.1", servertest.Password).Expect(429)
	logIn("192.0.2.2", servertest.Password).Expect(303)
	s.Clock.Advance(2 * time.Minute)
	logIn("192.0.2.1", servertest.Password).Expect(303)

	// Forms that fail before any hashing still count against their address.
	classroom := s.Visitor()
	for range 300 {
		classroom.Submit("/register").Expect(422)
	}
	classroom.Submit("/register").Expect(429)
}

// It is not parallel, since it listens to the process's log.
func TestNoSecretIsLogged(t *testing.T) {
	s := servertest.Start(t, storetest.SQLite(t))
	path := filepath.Join(t.TempDir(), "log")
	file, err := os.Create(path)
	servertest.Check(t, err)
	defer file.Close()
	log.SetOutput(file)
	defer log.SetOutput(os.Stderr)
	defer slog.SetLogLoggerLevel(slog.SetLogLoggerLevel(slog.LevelDebug))

	member := s.Team("Alpha")
	invitation := found(t, member.Get("/team"), `/join/(\w+)`)
	reset := found(
		t,
		s.Organizer().Submit("/organize/reset-link", "email", servertest.Email("Member of Alpha")),
		`/reset/(\w+)`,
	)
	s.Visitor().Get("/join/" + invitation).Expect(200)
	s.Visitor().Get("/login?next=/join/" + invitation).Expect(200)
	s.Visitor().Get("/reset/" + reset + "/mistyped").Expect(404)
	last := s.Visitor().Submit("/reset/"+reset, "password", "a new password").Expect(303)
	s.Stop()

	logged, err := os.ReadFile(path)
	servertest.Check(t, err)
	if !bytes.Contains(logged, []byte(last.Header.Get("X-Request-Id"))) {
		t.Errorf("the log lacks a request's id:\n%s", logged)
	}
	for _, secret := range []string{member.Token, invitation, reset, servertest.Password, "a new password"} {
		if bytes.Contains(logged, []byte(secret)) {
			t.Errorf("the log holds %s", secret)
		}
	}
}

func TestMetricsAreNotPublic(t *testing.T) {
	t.Parallel()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	servertest.Check(t, err)
	s := servertest.Start(t, storetest.SQLite(t), func(config *server.Config) { config.Metrics = listener })
	s.Visitor().Get("/metrics").Expect(404)
	s.Visitor().Get("/tasks/sample").Expect(200)
	s.URL = "http://" + listener.Addr().String()
	servertest.Eventually(t, "the request is counted", func() bool {
		return strings.Contains(
			s.Visitor().Get("/metrics").Text(),
			`ddiboard_request_seconds_count{route="GET /tasks/:task",status="200"} 1`,
		)
	})
}

func TestUsersTextStaysText(t *testing.T) {
	onBoth(t, func(t *testing.T, s *servertest.Server) {
		const markup = `=<script>"'%_\</script>`
		member, organizer := s.Person("Reader"), s.Organizer()
		member.Submit("/team", "name", markup, "affiliation", markup).Expect(303)
		member.Run("sample", servertest.SampleRun(t, "test", 3))
		files := []servertest.File{
			{Field: "file", Name: "a\";b=<script>.txt", Content: servertest.SampleRun(t, "test", 1)},
		}
		member.SubmitFiles("/api/v1/tasks/sample/runs", files, "description", markup, "outside_data", markup).
			Expect(201)
		organizer.Submit("/organize/tasks/sample/announcements", "body", markup+" [link](javascript:alert(1))").
			Expect(303)

		for _, path := range []string{
			"/tasks/sample", "/tasks/sample/leaderboard", "/runs/2", "/compare?a=1&b=2", "/organize/teams",
			"/organize/people",
			"/organize/tasks/sample", "/organize/tasks/sample/runs", "/organize/log",
			"/runs/2/errors?word=%22%3E%3Cscript%3E",
		} {
			reply := organizer.Get(path).Expect(200)
			if page := string(
				reply.Body,
			); strings.Contains(page, "<script>") ||
				strings.Contains(page, `="javascript:`) {
				t.Errorf("%s holds markup that a user typed", path)
			}
			if policy := reply.Header.Get(
				"Content-Security-Policy",
			); !strings.HasPrefix(policy, "default-src 'none'") ||
				strings.Contains(policy, "unsafe") {
				t.Errorf("%s has the policy %q", path, policy)
			}
		}
		s.Visitor().Get("/tasks/sample/leaderboard").Has(markup)
		s.Visitor().Get("/tasks/sample/leaderboard.csv").Has(`"'=<script>`).Lacks(`,"=`, ",=")
		organizer.Get("/organize/people?search=%25").Lacks("reader@example.org")
		if got := member.Get(
			"/runs/2/file",
		).Header.Get(
			"Content-Disposition",
		); got != `attachment; filename="a\";b=<script>.txt"` {
			t.Errorf("Content-Disposition: %s", got)
		}
		member.Submit("/team/edit", "name", "nul\x00").Expect(422)
		for _, path := range []string{"/tasks/%00", "/join/%00%ff", "/reset/%00%ff", "/runs/99999999999999999999",
			"/tasks/sample/leaderboard?phase=%ff"} {
			member.Get(path).Expect(404)
		}
		member.Get(fmt.Sprint("/tasks/sample/leaderboard?page=", 1<<62)).Expect(200).Has("past the end")
	})
}

func TestRefusedJSONIsNotQuoted(t *testing.T) {
	t.Parallel()
	visitor := servertest.Start(t, storetest.SQLite(t)).Visitor()
	visitor.Post("/api/v1/auth/login", `{"password": "hush hush"}`).
		Expect(422).
		Has("email", `"code":"invalid"`).
		Lacks("hush")
	visitor.Post("/api/v1/auth/login", `{"password": "hush hush"`).Expect(400).Lacks("hush")
}
