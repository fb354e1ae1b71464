package server_test

import (
	"testing"
	"time"

	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/servertest"
)

func moveClockTo(s *servertest.Server, moment time.Time) { s.Clock.Advance(moment.Sub(s.Clock.Now())) }

func TestLoginsLastThirtyDaysAndAPITokensAYear(t *testing.T) {
	onBoth(t, func(t *testing.T, s *servertest.Server) {
		login := s.Person("Reader")
		token := servertest.Decode[contest.Token](login.Post("/api/v1/tokens", `{"name": "script"}`).Expect(201))
		script := s.As(token.Token)
		loginEnds, tokenEnds := servertest.Epoch.AddDate(0, 0, 30), servertest.Epoch.AddDate(0, 0, 365)
		if !token.ExpiresAt.Equal(tokenEnds) {
			t.Errorf("the token is said to expire at %s", token.ExpiresAt)
		}

		moveClockTo(s, loginEnds.Add(-time.Second))
		login.Get("/account").Expect(200)
		moveClockTo(s, loginEnds)
		login.Get("/account").Expect(303)
		login.Get("/api/v1/me").Expect(401).Has("expired")
		if listed, err := s.Accounts.Tokens(t.Context(), s.Viewer(script)); err != nil || len(listed) != 1 {
			t.Errorf("the list of tokens is %+v (%v), and should lack the login", listed, err)
		}

		moveClockTo(s, tokenEnds.Add(-time.Second))
		script.Get("/api/v1/me").Expect(200)
		moveClockTo(s, tokenEnds)
		script.Get("/api/v1/me").Expect(401)
	})
}

func TestSetupAndResetLinksLastThreeDays(t *testing.T) {
	onBoth(t, func(t *testing.T, s *servertest.Server) {
		reader := s.Person("Reader")
		setup, err := s.Accounts.SetupLink(t.Context())
		servertest.Check(t, err)
		reset, err := s.Accounts.ResetLink(t.Context(), contest.Operator, servertest.Email("Reader"))
		servertest.Check(t, err)
		ends := servertest.Epoch.AddDate(0, 0, 3)
		fields := []string{"name", "First", "email", "first@example.org", "password", "a new password"}

		moveClockTo(s, ends.Add(-time.Second))
		s.Visitor().Get("/setup/" + setup).Expect(200)
		s.Visitor().Get("/reset/" + reset).Expect(200)

		moveClockTo(s, ends.Add(time.Second))
		for _, link := range []string{"/setup/" + setup, "/reset/" + reset} {
			s.Visitor().Get(link).Expect(404).Has("has expired")
			s.Visitor().Submit(link, fields...).Expect(404)
		}
		reader.Get("/api/v1/me").Expect(200)

		setup, err = s.Accounts.SetupLink(t.Context())
		servertest.Check(t, err)
		s.Visitor().Submit("/setup/"+setup, fields...).Expect(303)
	})
}
