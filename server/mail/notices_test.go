package mail_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/mail/mailtest"
	"github.com/ddiboard/ddiboard/server/servertest"
	"github.com/ddiboard/ddiboard/server/store"
	"github.com/ddiboard/ddiboard/server/taskfile"
	"github.com/ddiboard/ddiboard/server/tasks"
)

var (
	onlyAlpha = []string{"Member of Alpha"}
	onlyBeta  = []string{"Member of Beta"}
	bothTeams = []string{"Member of Alpha", "Member of Beta"}
)

// teams makes Alpha and Beta, with a verified member each, and two people who should never hear anything.
func (s *site) teams() (alpha, beta *servertest.Client) {
	s.t.Helper()
	alpha, beta = s.Team("Alpha"), s.Team("Beta")
	s.verify(alpha, beta, s.Person("No team"))
	team, err := s.Accounts.MyTeam(s.t.Context(), s.Viewer(alpha), "")
	servertest.Check(s.t, err)
	s.Person("Unverified").Submit("/join/" + team.Invitation).Expect(303)
	s.mails()
	return alpha, beta
}

func (s *site) announce(task, body string) {
	s.t.Helper()
	servertest.Check(s.t, s.Tasks.Announce(s.t.Context(), contest.Operator, task, body))
}

func TestTeamsHearWhatOrganizersDecide(t *testing.T) {
	onBoth(t, func(t *testing.T, s *site) {
		ctx, organizer := t.Context(), contest.Operator
		const gated, blind = "registration: approval", "feedback: none, runs_total: 2, closes: "
		s.Apply(course(gated, blind+"2027-03-02 00:00 UTC"))
		alpha, beta := s.teams()

		for range 2 {
			servertest.Check(t, s.Tasks.DecideEnrolment(ctx, organizer, "course", s.TeamID(alpha), true))
		}
		s.expect(onlyAlpha, "Course: Your team is admitted", publicURL+"/tasks/course")
		servertest.Check(t, s.Tasks.DecideEnrolment(ctx, organizer, "course", s.TeamID(beta), false))
		s.expect(onlyBeta, "Your team is not admitted")
		s.announce("course", "# The data are out\n\nGo and *get* them.")
		s.expect(onlyAlpha, "Course: The data are out\n", "Go and *get* them.")
		servertest.Check(t, s.Tasks.DecideEnrolment(ctx, organizer, "course", s.TeamID(beta), true))
		s.expect(onlyBeta, "Your team is admitted")

		later := course(gated, blind+"2027-03-03 12:00 UTC")
		definition, err := taskfile.Parse([]byte(later))
		servertest.Check(t, err)
		_, err = s.Tasks.Apply(ctx, organizer, tasks.Edit{Definition: definition, DryRun: true})
		servertest.Check(t, err)
		s.Apply(later)
		s.Apply(later + "description: No deadline moves.")
		s.expect(bothTeams, "phase main is now 3 Mar 2027, 12:00 UTC. It was 2 Mar 2027, 00:00 UTC.")

		until := time.Date(2027, time.March, 4, 0, 0, 0, 0, time.UTC)
		grant := tasks.Grant{Phase: "main", TeamID: s.TeamID(beta), Runs: 2, Closes: &until}
		servertest.Check(t, s.Tasks.Grant(ctx, organizer, "course", grant))
		s.expect(onlyBeta, "2 extra runs", "time until 4 Mar 2027")
		servertest.Check(t, s.Tasks.RemoveGrant(ctx, organizer, "course", "main", s.TeamID(beta), tasks.ExtraTime))
		s.expect(onlyBeta, "extra time is taken back")

		run := alpha.Run("course", servertest.SampleRun(t, "test", 3), "name", "First try")
		servertest.Check(t, s.Runs.Judge(ctx, organizer, run.ID, contest.RunDisqualified, "Trained on test"))
		alpha.Get(s.link("Member of Alpha", "is disqualified", "First try", "Trained on test")).Expect(200)
		servertest.Check(t, s.Runs.Judge(ctx, organizer, run.ID, contest.RunScored, "For the log alone"))
		if m := s.expect(onlyAlpha, "is reinstated")[0]; strings.Contains(m.Body, "For the log") {
			t.Errorf("the mail tells more than the run's page:\n%s", m.Body)
		}

		s.Clock.Advance(3 * 24 * time.Hour)
		servertest.Check(t, s.Tasks.Publish(ctx, organizer, "course", "main"))
		results := s.expect(bothTeams, "The results are out")[0]
		beta.Get(pathIn(t, results.Body)).Expect(200).Has("Alpha")
	})
}

func TestNoticesTellNothingThatIsHidden(t *testing.T) {
	onBoth(t, func(t *testing.T, s *site) {
		const phase = "feedback: scores, closes: "
		s.Apply(course("draft: true", phase+"2027-03-02 00:00 UTC"))
		_, beta := s.teams()
		s.announce("course", "A secret plan")
		s.Apply(course("draft: true", phase+"2027-03-03 00:00 UTC"))
		s.Apply(course("", phase+"2027-03-04 00:00 UTC"))
		s.expect(nil)

		// What changes while the mail server is away counts too.
		whileAway := func(change func()) {
			t.Helper()
			s.smtp.Fail(mailtest.Hello, 421)
			s.announce("course", "News")
			servertest.Eventually(t, "both mails have failed", func() bool {
				jobs := s.unfinishedJobs()
				return len(jobs) == 2 && len(jobs[0].Errors) > 0 && len(jobs[1].Errors) > 0
			})
			change()
			// An attempt that began before the change must fail too.
			servertest.Eventually(t, "no attempt is under way", func() bool { return !s.isSending() })
			s.smtp.Mend()
		}
		whileAway(func() {
			servertest.Check(t, s.Tasks.RemoveAnnouncement(t.Context(), contest.Operator, "course", 2))
		})
		s.expect(nil)
		whileAway(func() { s.Apply(course("draft: true", phase+"2027-03-05 00:00 UTC")) })
		s.expect(nil)
		s.Apply(course("", phase+"2027-03-05 00:00 UTC"))
		whileAway(func() { servertest.Check(t, s.Accounts.DeleteTeam(t.Context(), contest.Operator, s.TeamID(beta))) })
		s.expect(onlyAlpha, "News")
	})
}

const spring = "slug: spring\ntitle: Spring term\nvisibility: private\n"

// campaign makes a private one, with more lines for its file, the task course, and a team for each of these people.
func (s *site) campaign(more string, people ...*servertest.Client) {
	s.t.Helper()
	s.ApplyCampaign(spring + more)
	s.Apply(course("campaign: spring", "feedback: scores"))
	_, c, err := s.State.ReadCampaign(s.t.Context(), contest.Operator, "spring")
	servertest.Check(s.t, err)
	for _, person := range people {
		id := s.Viewer(person).UserID
		servertest.Check(s.t, s.store.Write(s.t.Context(), func(tx *store.Tx) error { return tx.AddPlace(c.ID, id) }))
		person.Submit("/campaigns/spring/team", "name", fmt.Sprint("Class ", id)).Expect(303)
	}
}

func TestAnnouncementsCanBeUnsubscribedFromByCampaign(t *testing.T) {
	onBoth(t, func(t *testing.T, s *site) {
		alpha, beta := s.teams()
		s.campaign("", alpha)
		s.announce("course", "For the class")
		m := s.expect(onlyAlpha)[0]
		link := pathIn(t, m.Header.Get("List-Unsubscribe"))
		if m.Header.Get("List-Unsubscribe-Post") != "List-Unsubscribe=One-Click" || !strings.Contains(m.Body, link) {
			t.Errorf("the mail is %+v", m)
		}

		s.Visitor().Get(link).Expect(200).Has("Stop mailing me")
		s.Visitor().Submit(strings.Replace(link, "/1-", "/2-", 1)).Expect(404)
		s.announce("course", "Still for the class")
		s.expect(onlyAlpha)

		s.Visitor().SubmitFiles(link, nil, "List-Unsubscribe", "One-Click").Expect(200)
		s.Visitor().Submit(link, "List-Unsubscribe", "One-Click").Expect(200)
		s.announce("course", "For nobody")
		s.announce("sample", "For everyone")
		s.expect(bothTeams, "For everyone")
		s.Apply(course("campaign: spring", "feedback: scores, closes: 2027-03-09 00:00 UTC"))
		if m := s.expect(onlyAlpha, "It was not set")[0]; m.Header.Get("List-Unsubscribe") != "" {
			t.Error("a deadline offers to unsubscribe")
		}

		alpha.Get("/account").Has("of Spring term are not mailed").Press("Subscribe").Expect(303)
		beta.Get("/account").Lacks("Spring term").Press("Unsubscribe").Expect(303)
		beta.Submit("/account/subscriptions", "campaign", "spring").Expect(404)
		s.announce("course", "Again")
		s.announce("sample", "Again")
		s.expect([]string{"Member of Alpha", "Member of Alpha"})
	})
}

func TestNoticesWaitAtTheirCampaignsLimit(t *testing.T) {
	onBoth(t, func(t *testing.T, s *site) {
		alpha, beta := s.teams()
		s.campaign("limits: {mails_per_day: 1}", alpha, beta)
		// Only a job that has found the limit reached is put off.
		sentUntilTheLimit := func() []mailtest.Mail {
			servertest.Eventually(t, "a notice waits", func() bool {
				jobs := s.unfinishedJobs()
				return len(jobs) == 1 && strings.Contains(string(jobs[0].Metadata), "snoozes")
			})
			return s.smtp.Take()
		}
		s.announce("course", "First")
		if sent := sentUntilTheLimit(); len(sent) != 1 || sent[0].To != servertest.Email(onlyAlpha[0]) {
			t.Fatalf("sent %+v", sent)
		}
		s.announce("sample", "Another campaign's")
		s.Visitor().Submit("/forgot", "email", servertest.Email(onlyAlpha[0])).Expect(200)
		if sent := sentUntilTheLimit(); len(sent) != 3 {
			t.Fatalf("sent %+v", sent)
		}
		s.Clock.Advance(24 * time.Hour)
		s.expect(onlyBeta, "First")

		s.announce("course", "Second")
		if sent := sentUntilTheLimit(); len(sent) != 0 {
			t.Fatalf("sent %+v", sent)
		}
		s.ApplyCampaign(spring + "limits: {mails_per_day: 3}")
		s.expect(bothTeams, "Second")
		s.admin().Get("/campaigns/spring/organize/settings").Expect(200).Has("<dt>Mails a day</dt><dd>3 of 3")
	})
}
