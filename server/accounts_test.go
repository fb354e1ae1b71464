package server_test

import (
	"net/http"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/servertest"
	"github.com/ddiboard/ddiboard/server/store"
	"github.com/ddiboard/ddiboard/server/store/storetest"
)

// onBoth runs a test on a new server on each database.
func onBoth(t *testing.T, test func(t *testing.T, s *servertest.Server)) {
	t.Parallel()
	storetest.OnBoth(t, func(t *testing.T, at store.Location) { test(t, servertest.Start(t, at)) })
}

// found returns what the pattern's one group matches in a reply.
func found(t *testing.T, r *servertest.Reply, pattern string) string {
	t.Helper()
	match := regexp.MustCompile(pattern).FindStringSubmatch(r.Text())
	if match == nil {
		t.Fatalf("nothing matches %s in\n%s", pattern, r.Text())
	}
	return match[1]
}

func cookieOf(t *testing.T, r *servertest.Reply, name string) *http.Cookie {
	t.Helper()
	for _, cookie := range (&http.Response{Header: r.Header}).Cookies() {
		if cookie.Name == name {
			return cookie
		}
	}
	t.Fatalf("no cookie %s was set", name)
	return nil
}

func TestTokensExpireAndAreRevoked(t *testing.T) {
	onBoth(t, func(t *testing.T, s *servertest.Server) {
		const account = `{"email": "Reader@Example.org", "name": "Reader", "password": "long enough"}`
		s.Visitor().Post("/api/v1/auth/register", account).Expect(201)
		s.Visitor().Post("/api/v1/auth/register", strings.ToLower(account)).Expect(409)
		s.Visitor().
			Post("/api/v1/auth/register", `{"email": "x@example.org", "name": "X", "password": "short"}`).
			Expect(422).
			Has("from 8")
		s.Visitor().Post("/api/v1/auth/login", `{"email": "reader@example.org", "password": "not the one"}`).Expect(401)
		logIn := func() *servertest.Client {
			reply := s.Visitor().
				Post("/api/v1/auth/login", `{"email": " reader@example.org", "password": "long enough"}`).
				Expect(200)
			return s.As(servertest.Decode[contest.Token](reply).Token)
		}
		first, second := logIn(), logIn()
		script := s.As(found(t, first.Submit("/account/tokens", "name", "cluster").Expect(200), `value="(eyJ[^"]+)"`))
		first.Get("/account").Has("cluster").Lacks(script.Token)

		first.Post("/api/v1/auth/logout", "").Expect(204)
		first.Get("/api/v1/me").Expect(401)
		second.Get("/api/v1/me").Expect(200).Has("reader@example.org")

		s.Clock.Advance(31 * 24 * time.Hour)
		second.Get("/api/v1/me").Expect(401)
		second.Get("/account").Expect(303)
		script.Get("/api/v1/me").Expect(200)
		logIn().Submit("/account/tokens/revoke-others").Expect(303)
		script.Get("/api/v1/me").Expect(401)
	})
}

func TestSetupLinkWorksOnce(t *testing.T) {
	onBoth(t, func(t *testing.T, s *servertest.Server) {
		secret, err := s.Accounts.SetupLink(t.Context())
		servertest.Check(t, err)
		fields := []string{"name", "First", "email", "first@example.org", "password", servertest.Password}
		s.Visitor().Submit("/setup/guess", fields...).Expect(404)
		s.Visitor().Submit("/reset/"+secret, "password", servertest.Password).Expect(404)
		first := s.As(cookieOf(t, s.Visitor().Submit("/setup/"+secret, fields...).Expect(303), "ddiboard_login").Value)
		first.Get("/organize/log").Expect(200).Has("first organizer")
		s.Visitor().Submit("/setup/"+secret, fields...).Expect(404)
		if again, _ := s.Accounts.SetupLink(t.Context()); again != "" {
			t.Error("a server that has an organizer made a setup link")
		}
		first.Submit("/account/delete", "current", servertest.Password).Expect(409).Has("only organizer")
	})
}

func TestPasswordChangeAndReset(t *testing.T) {
	onBoth(t, func(t *testing.T, s *servertest.Server) {
		person, organizer := s.Person("Reader"), s.Organizer()
		script := s.As(
			servertest.Decode[contest.Token](person.Post("/api/v1/tokens", `{"name": "script"}`).Expect(201)).Token,
		)
		person.Submit("/account/password", "current", "a wrong one", "password", "the second one").
			Expect(422).
			Lacks("the second one")
		person.Submit("/account/password", "current", servertest.Password, "password", "the second one").Expect(303)
		person.Get("/account").Expect(200)
		script.Get("/api/v1/me").Expect(401)

		link := found(
			t,
			organizer.Submit("/organize/reset-link", "email", servertest.Email("Reader")).Expect(200),
			`(/reset/\w+)`,
		)
		s.Visitor().Submit(link, "password", "the third one").Expect(303)
		s.Visitor().Submit(link, "password", "the fourth one").Expect(404)
		person.Get("/api/v1/me").Expect(401)
		s.Visitor().
			Submit("/login", "email", servertest.Email("Reader"), "password", "the second one").
			Expect(401).
			Has(`value="reader@example.org"`)
		s.Visitor().Submit("/login", "email", servertest.Email("Reader"), "password", "the third one").Expect(303)
	})
}

func TestDeletingAnAccountKeepsItsTeamsRuns(t *testing.T) {
	onBoth(t, func(t *testing.T, s *servertest.Server) {
		member, organizer := s.Team("Alpha"), s.Organizer()
		member.Run("sample", servertest.SampleRun(t, "test", 1))
		member.Submit("/account/delete", "current", servertest.Password).Expect(303)
		member.Get("/api/v1/me").Expect(401)
		organizer.Get("/organize/people").Lacks("Member of Alpha")
		s.Visitor().Get("/tasks/sample/leaderboard").Has("Alpha")
	})
}

func TestTeams(t *testing.T) {
	onBoth(t, func(t *testing.T, s *servertest.Server) {
		founder, newcomer := s.Team("Alpha"), s.Person("Newcomer")
		newcomer.Post("/api/v1/teams", `{"name": " ALPHA "}`).Expect(409)
		newcomer.Upload("sample", servertest.SampleRun(t, "test", 0)).Expect(403).Has("Create a team")
		old := found(t, founder.Get("/team"), `(/join/\w+)`)
		founder.Submit("/team/invitation").Expect(303)
		newcomer.Submit(old).Expect(404)

		link := found(t, founder.Get("/team"), `(/join/\w+)`)
		s.Visitor().Get(link).Expect(200).Has("Join Alpha", "/register?next=%2Fjoin")
		newcomer.Submit(link).Expect(303)
		newcomer.Get(runPath(founder.Run("sample", servertest.SampleRun(t, "test", 0)).ID) + "/file").Expect(200)
		newcomer.Post("/api/v1/teams", `{"name": "Beta"}`).Expect(409).Has("one team")

		s.Organizer().Submit(pathOf("/organize/people/", s.Viewer(newcomer).UserID, "/leave")).Expect(303)
		newcomer.Submit(link).Expect(404)
		founder.Get("/team").Lacks("Newcomer")
	})
}
