package server_test

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"slices"
	"testing"
	"time"

	"github.com/ddiboard/ddiboard/server/api/wire"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/servertest"
	"github.com/ddiboard/ddiboard/server/store"
	"github.com/ddiboard/ddiboard/server/store/storetest"
)

func invitationOf(t *testing.T, member *servertest.Client) string {
	t.Helper()
	return found(t, member.Get("/team"), `(/join/\w+)`)
}

// spendRuns sends runs to the task course. Each number makes other bytes.
func spendRuns(t *testing.T, member *servertest.Client, numbers ...int) {
	t.Helper()
	for _, number := range numbers {
		member.Run("course", numberedRun(t, number))
	}
}

func numberedRun(t *testing.T, number int) []byte {
	return distinct(servertest.SampleRun(t, "test", 1), number)
}

func expectRunsLeft(t *testing.T, member *servertest.Client, own, forOthers int) {
	t.Helper()
	got := servertest.Decode[contest.Overview](member.Get("/api/v1/tasks/course")).Allowances["main"]
	if *got.RunsLeft != own || got.RunsForOthers != forOthers {
		t.Errorf("%d runs are left and %d for others, want %d and %d", *got.RunsLeft, got.RunsForOthers, own, forOthers)
	}
}

func TestCarriedRunsCountAgainstThePersonAndNotTheNewTeam(t *testing.T) {
	onBoth(t, func(t *testing.T, s *servertest.Server) {
		s.Apply(course("runs_total: 5", "feedback: scores"))
		mover, host := s.Team("Alpha"), s.Team("Beta")
		spendRuns(t, mover, 1, 2, 3)
		spendRuns(t, host, 1)
		mover.Submit("/team/leave").Expect(303)

		link := invitationOf(t, host)
		mover.Get(link).Has("3 runs in phase main")
		mover.Get("/team").Has("3 runs in phase main")
		carried := servertest.Decode[wire.Me](mover.Get("/api/v1/me")).Carried
		if !slices.Equal(carried, []contest.CarriedRuns{{Task: "course", Phase: "main", Runs: 3}}) {
			t.Errorf("before the join, the API says that %+v are carried", carried)
		}

		mover.Submit(link).Expect(303)
		expectRunsLeft(t, host, 4, 0)
		expectRunsLeft(t, mover, 1, 3)
		host.Get("/tasks/course").Has("Your team has 4 runs left.")
		mover.Get("/tasks/course").Has("You have 1 run left.", "3 more for its other members")

		spendRuns(t, mover, 2)
		mover.Upload("course", numberedRun(t, 3)).Expect(429).Has("earlier team", "3 more").Lacks("Your team has used")
		spendRuns(t, host, 3, 4, 5)
		host.Upload("course", numberedRun(t, 6)).Expect(429).Has("Your team has used all its runs")
	})
}

func TestOnlyRunsSentDuringAMembershipAreCarried(t *testing.T) {
	onBoth(t, func(t *testing.T, s *servertest.Server) {
		s.Apply(course("runs_total: 5", "feedback: scores"))
		founder, guest := s.Team("Alpha"), s.Person("Guest")
		link := invitationOf(t, founder)
		spendRuns(t, founder, 1, 2)
		guest.Submit(link).Expect(303)
		spendRuns(t, founder, 3)
		guest.Submit("/team/leave").Expect(303)
		spendRuns(t, founder, 4)

		guest.Submit("/team", "name", "Beta").Expect(303)
		expectRunsLeft(t, guest, 4, 1)

		// Back in the first team, its runs count once.
		guest.Submit("/team/leave").Expect(303)
		guest.Get(link).Lacks("earlier team")
		guest.Submit(link).Expect(303)
		expectRunsLeft(t, guest, 1, 0)
	})
}

func TestRegisteringAgainGivesNoNewQuota(t *testing.T) {
	t.Parallel()
	storetest.OnBoth(t, func(t *testing.T, at store.Location) {
		s := servertest.Start(t, at)
		s.Apply(course("runs_total: 2", "feedback: scores"))
		organizer, person := s.Organizer(), s.Person("Quentin Vanish")
		person.Submit("/team", "name", "Alpha").Expect(303)
		spendRuns(t, person, 1, 2)
		organizer.Submit("/organize/reset-link", "email", servertest.Email("Quentin Vanish")).Expect(200)
		person.Submit("/account/delete", "current", servertest.Password).Expect(303)

		var backup bytes.Buffer
		_, err := store.Backup(t.Context(), at, &backup)
		servertest.Check(t, err)
		unpacked, err := gzip.NewReader(&backup)
		servertest.Check(t, err)
		rows, err := io.ReadAll(unpacked)
		servertest.Check(t, err)
		if !bytes.Contains(rows, []byte("organizer@")) || bytes.Contains(bytes.ToLower(rows), []byte("quentin")) {
			t.Error("the database should hold the organizer's address, and not the deleted name or address")
		}

		for round := range 2 {
			again := s.Person("QUENTIN VANISH")
			again.Submit("/team", "name", fmt.Sprint("Fresh start ", round)).Expect(303)
			again.Upload("course", numberedRun(t, 3)).Expect(429).Has("earlier team")
			again.Submit("/account/delete", "current", servertest.Password).Expect(303)
		}
		expectRunsLeft(t, s.Team("Strangers"), 2, 0)
	})
}

func TestARefusalFollowsThoseWhoLeave(t *testing.T) {
	onBoth(t, func(t *testing.T, s *servertest.Server) {
		s.Apply("registration: code\n" + course("feedback: scores"))
		desk, err := s.Tasks.Desk(t.Context(), contest.Operator, "course")
		servertest.Check(t, err)
		enrol := func(member *servertest.Client) *servertest.Reply {
			return member.Post("/api/v1/tasks/course/enrolment", `{"code": "`+desk.Code+`"}`)
		}
		decide := func(member *servertest.Client, approve bool) {
			teamID := s.TeamID(member)
			servertest.Check(t, s.Tasks.DecideEnrolment(t.Context(), contest.Operator, "course", teamID, approve))
		}
		const data = "/api/v1/tasks/course/splits/train"

		founder, second, early := s.Team("Alpha"), s.Person("Second"), s.Person("Early")
		second.Submit(invitationOf(t, founder)).Expect(303)
		early.Submit(invitationOf(t, founder)).Expect(303)
		enrol(founder).Expect(204)
		early.Submit("/team/leave").Expect(303)
		decide(founder, false)

		// Whoever left before the refusal is free of it.
		early.Submit("/team", "name", "Beta").Expect(303)
		enrol(early).Expect(204)

		// Joining a team that has the code lets in nobody new, and shuts out nobody else.
		second.Submit("/team/leave").Expect(303)
		second.Submit(invitationOf(t, early)).Expect(303)
		second.Get(data).Expect(403).Has("earlier team")
		early.Get(data).Expect(200)

		founder.Submit("/account/delete", "current", servertest.Password).Expect(303)
		founder = s.Person("Member of Alpha")
		founder.Submit("/team", "name", "Alpha again").Expect(303)
		enrol(founder).Expect(403).Has("earlier team")
		founder.Get("/tasks/course").Has("did not admit your earlier team")
		s.Organizer().Get("/organize/tasks/course").Has("Admit<span class=\"unseen\"> Alpha again")

		decide(founder, true)
		founder.Get(data).Expect(200)
		second.Get(data).Expect(403)
		decide(second, true)
		second.Get(data).Expect(200)
	})
}

func TestATeamRemovesThoseWhoJoinedLater(t *testing.T) {
	onBoth(t, func(t *testing.T, s *servertest.Server) {
		// The order is that of joining, not of registering.
		stranger, founder, rival := s.Person("Stranger"), s.Team("Alpha"), s.Team("Beta")
		link := invitationOf(t, founder)
		stranger.Submit(link).Expect(303)
		remove := func(by, whom *servertest.Client) *servertest.Reply {
			return by.Delete(pathOf("/api/v1/teams/members/", s.Viewer(whom).UserID, "?confirm=true"))
		}
		stranger.Get("/team").Lacks(">Remove<")
		remove(stranger, founder).Expect(403)
		remove(rival, stranger).Expect(404)
		remove(founder, founder).Expect(409)

		asked := founder.Get("/team").Press("Remove Stranger").Expect(422).Has("new invitation link")
		asked.Confirm().Expect(303)
		founder.Get("/team").Lacks("Stranger")
		stranger.Submit(link).Expect(404)

		stranger.Submit(invitationOf(t, founder)).Expect(303)
		remove(founder, stranger).Expect(204)
		stranger.Get("/team").Has("Create a team")
	})
}

func TestTheDaysQuotaRenewsAtMidnightUTC(t *testing.T) {
	onBoth(t, func(t *testing.T, s *servertest.Server) {
		s.Apply(course("runs_per_day: 2", "feedback: scores"))
		team, mover := s.Team("Alpha"), s.Team("Beta")
		spendRuns(t, team, 1, 2)
		spendRuns(t, mover, 1, 2)
		mover.Submit("/team/leave").Expect(303)
		mover.Submit("/team", "name", "Gamma").Expect(303)

		midnight := time.Date(2027, time.March, 2, 0, 0, 0, 0, time.UTC)
		moveClockTo(s, midnight.Add(-time.Second))
		team.Upload("course", numberedRun(t, 3)).Expect(429).Has("It gets more on 2 Mar 2027, 00:00 UTC")
		mover.Upload("course", numberedRun(t, 3)).Expect(429).Has("You get more on 2 Mar 2027, 00:00 UTC")
		team.Get("/tasks/course").Has("Your team has 0 runs left today.")

		moveClockTo(s, midnight)
		expectRunsLeft(t, mover, 2, 0)
		mover.Get("/team").Lacks("earlier team")
		spendRuns(t, team, 3, 4)
		team.Upload("course", numberedRun(t, 5)).Expect(429).Has("3 Mar 2027, 00:00 UTC")

		// Days without a run save nothing up.
		s.Clock.Advance(3 * 24 * time.Hour)
		expectRunsLeft(t, team, 2, 0)
	})
}
