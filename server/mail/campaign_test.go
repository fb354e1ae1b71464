package mail_test

import (
	"runtime"
	"strings"
	"testing"

	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/servertest"
	"github.com/ddiboard/ddiboard/server/store"
)

func TestACampaignMailsItsAdmissionsAndAnnouncements(t *testing.T) {
	onBoth(t, func(t *testing.T, s *site) {
		ctx, organizer := t.Context(), contest.Operator
		s.ApplyCampaign("slug: spring\ntitle: Spring\nregistration: approval")
		s.Apply(course("campaign: spring", "feedback: scores"))
		alpha, beta := s.TeamIn("spring", "Alpha"), s.TeamIn("spring", "Beta")
		s.verify(alpha, beta, s.TeamIn("spring", "Waiting"), s.Team("Home"))
		s.mails()
		inAlpha := []string{"Member of Alpha"}

		servertest.Check(t, s.Campaigns.DecideEnrolment(ctx, organizer, "spring", 1, true))
		s.expect(inAlpha, "Spring: Your team is admitted", "Alpha, to Spring", publicURL+"/campaigns/spring\n")
		servertest.Check(t, s.Campaigns.DecideEnrolment(ctx, organizer, "spring", 2, false))
		s.expect([]string{"Member of Beta"}, "not admitted")

		announce := func(body string) { servertest.Check(t, s.Campaigns.Announce(ctx, organizer, "spring", body)) }
		servertest.Check(t, s.Tasks.Announce(ctx, organizer, "course", "New data"))
		s.expect(inAlpha, "Course: New data")
		announce("Room 4")
		body := s.expect(inAlpha, "Spring: Room 4")[0].Body
		s.Visitor().Submit(pathIn(t, body[strings.Index(body, "To get no more"):])).Expect(200)
		announce("Room 5")
		s.expect(nil)
	})
}

func TestWithMailARosterGoesByVerifiedAddresses(t *testing.T) {
	onBoth(t, func(_ *testing.T, s *site) {
		admin := s.admin()
		s.mails()
		s.ApplyCampaign("slug: spring\ntitle: Spring\nroster: [ada@example.org, bob@example.org]")
		s.Apply(course("campaign: spring", "feedback: scores"))
		s.expect(nil)
		admin.Get("/campaigns/spring/organize/registration").Has(ada).Lacks("/join/roster/")
		admin.Get("/campaigns/spring/organize/roster.csv").Has(ada).Lacks("/join/roster/")

		person := s.Person("Ada")
		person.Get("/api/v1/tasks/course/splits/train").Expect(403)
		admin.Get("/organize/people?search=ada").Has("unverified")
		person.Submit(s.link("Ada")).Expect(303)
		person.Get("/api/v1/tasks/course/splits/train").Expect(200)
		admin.Get("/organize/people?search=ada").Has(ada).Lacks("unverified")

		person.Submit("/campaigns/spring/team", "name", "Alpha").Expect(303)
		admin.Submit("/campaigns/spring/organize/announcements", "body", "Room 4").Expect(303)
		s.expect([]string{"Ada"}, "Room 4")
	})
}

// waitsToWrite reports whether some call of a function is waiting for its transaction.
func waitsToWrite(function string) bool {
	stacks := make([]byte, 16<<20)
	for stack := range strings.SplitSeq(string(stacks[:runtime.Stack(stacks, true)]), "\n\n") {
		if strings.Contains(stack, function) && strings.Contains(stack, "store.(*Store).Write") {
			return true
		}
	}
	return false
}

func logInBehindAReset(t *testing.T, s *site, answer chan<- error) {
	_, err := s.Accounts.LogIn(t.Context(), "client", ada, servertest.Password)
	answer <- err
}

func TestALoginThatWaitedThroughAResetGivesNoWayIn(t *testing.T) {
	t.Parallel()
	s := start(t, store.Location{DataDir: t.TempDir()})
	id := s.Viewer(s.Person("Ada")).UserID
	answer := make(chan error, 1)
	servertest.Check(t, s.State.Store.Write(t.Context(), func(tx *store.Tx) error {
		go logInBehindAReset(t, s, answer)
		waiting := func() bool { return waitsToWrite(".logInBehindAReset(") }
		servertest.Eventually(t, "the old password has passed", waiting)
		return tx.SetPassword(id, "the hash of another")
	}))
	if err := <-answer; err == nil || !strings.Contains(err.Error(), "password is wrong") {
		t.Errorf("the old password gave %v", err)
	}
}
