package mail_test

import (
	"strings"
	"testing"

	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/mail"
	"github.com/ddiboard/ddiboard/server/servertest"
	"github.com/ddiboard/ddiboard/server/store/storetest"
)

func TestACallThatWaitedThroughAResetGivesNoWayIn(t *testing.T) {
	onBoth(t, func(t *testing.T, s *site) {
		holder := s.Viewer(s.Person("Ada"))
		secret, err := s.Accounts.ResetLink(t.Context(), contest.Operator, ada)
		servertest.Check(t, err)
		_, err = s.Accounts.ResetPassword(t.Context(), secret, newPassword)
		servertest.Check(t, err)

		if _, err := s.Accounts.NewAPIToken(t.Context(), holder, "kept"); err == nil {
			t.Error("a revoked login made a token")
		}
		if err := s.Accounts.ChangePassword(t.Context(), holder, newPassword, "another password"); err == nil {
			t.Error("a revoked login changed the password")
		}
	})
}

func TestAnUnverifiedAccountIsGivenNoRole(t *testing.T) {
	onBoth(t, func(t *testing.T, s *site) {
		id := s.Viewer(s.Person("Ada")).UserID
		for role, err := range map[string]error{
			"admin":     s.Accounts.SetAdmin(t.Context(), contest.Operator, id, true),
			"organizer": s.Accounts.SetOrganizer(t.Context(), contest.Operator, "", id, true),
		} {
			if err == nil || !strings.Contains(err.Error(), "must verify") {
				t.Errorf("%s: got %v", role, err)
			}
		}
	})
}

func TestAnAccountWithARunDoesNotGiveWay(t *testing.T) {
	t.Parallel()
	at := storetest.SQLite(t)
	withMail := start(t, at)
	token := withMail.Team("Alpha").Token
	withMail.Stop()

	s := servertest.Start(t, at)
	member := s.As(token)
	givesWay := func() bool {
		req, err := s.State.Read(t.Context(), s.Viewer(member))
		servertest.Check(t, err)
		user, err := req.DB.User(req.Viewer.UserID)
		servertest.Check(t, err)
		return mail.GivesWay(req, user)
	}
	if !givesWay() {
		t.Fatal("an unverified account with no run should give way")
	}
	member.Run("sample", servertest.SampleRun(t, "test", 1))
	if givesWay() {
		t.Error("an account with a run gives way")
	}
}
