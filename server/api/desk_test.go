package api_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/ddiboard/ddiboard/server/api/wire"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/servertest"
)

const (
	closesAtTen = "closes: 2027-03-01 10:00 UTC"
	mainPhase   = course + "/phases/main"
)

func (s *site) desk() wire.Desk {
	return servertest.Decode[wire.Desk](s.host.Get(course + "/desk").Expect(200))
}

func TestAnnouncementsComeAndGo(t *testing.T) {
	s := newSite(t)
	s.addCourse("feedback: scores")
	s.host.Post(course+"/announcements", `{"body": " "}`).Expect(422)
	s.host.Post(course+"/announcements", `{"body": "The data is out."}`).Expect(204)
	s.Visitor().Get(course).Has("The data is out.")
	s.host.Delete(fmt.Sprint(course, "/announcements/", s.desk().Announcements[0].ID)).Expect(204)
	s.Visitor().Get(course).Lacks("The data is out.")
	s.host.Get(spring+"/log").Expect(200).Has("Posted announcement", "Removed announcement", `"who":"Host"`)
}

func TestTeamsAreAdmittedByCodeOrDecision(t *testing.T) {
	s := newSite(t)
	s.addCourse("feedback: scores", "registration: code")
	member, team := s.team("Alpha")
	old := s.desk().Code
	renewed := servertest.Decode[struct{ Code string }](s.host.Post(course+"/code", "").Expect(200)).Code
	member.Post(course+"/enrolment", fmt.Sprintf(`{"code": %q}`, old)).Expect(422)
	member.Post(course+"/enrolment", fmt.Sprintf(`{"code": %q}`, renewed)).Expect(204)
	member.Get(course + "/splits/train").Expect(200)

	enrolment := fmt.Sprint(course, "/enrolments/", team.ID)
	s.host.Put(enrolment, `{}`).Expect(422)
	s.host.Put(enrolment, `{"state": "refused"}`).Expect(204)
	member.Get(course + "/splits/train").Expect(403)
	if got := s.desk().Enrolments; len(got) != 1 || got[0].State != contest.EnrolmentRefused {
		t.Errorf("the desk has %+v", got)
	}
	s.host.Put(enrolment, `{"state": "approved"}`).Expect(204)
	member.Get(course + "/splits/train").Expect(200)
}

func TestAGrantHoldsUpThePublication(t *testing.T) {
	s := newSite(t)
	s.addCourse("feedback: none, runs_total: 1, " + closesAtTen)
	member, team := s.team("Alpha")
	member.Run("course", servertest.SampleRun(t, "test", 2))
	grant := func(keys string) string { return fmt.Sprintf(`{"team_id": %d, %s}`, team.ID, keys) }
	s.host.Post(mainPhase+"/grants", grant(`"closes": "2027-03-01 12:00"`)).Expect(422).Has("no time zone")
	s.host.Post(mainPhase+"/grants", grant(`"runs": 2, "closes": "2027-03-01T12:00:00Z"`)).Expect(204)
	confirmed(t, posting(s.host, grant(`"runs": 1`)), mainPhase+"/grants", "lowers them to 1").Expect(204)
	if got := s.desk().Grants; len(got) != 1 || got[0].Runs != 1 || got[0].Closes.Hour() != 12 {
		t.Errorf("the desk has %+v", got)
	}
	s.Clock.Advance(2 * time.Hour)
	member.Run("course", servertest.SampleRun(t, "test", 1))
	s.host.Post(mainPhase+"/publication", "").Expect(409).Has("Alpha")
	s.host.Put(course+"/gold/release?confirm=true", "").Expect(409)

	s.host.Delete(fmt.Sprint(mainPhase, "/grants/", team.ID, "/time")).Expect(204)
	s.Visitor().Get(course + "/leaderboard").Lacks(`"tp"`)
	s.host.Post(mainPhase+"/publication", "").Expect(204)
	s.Visitor().Get(course + "/leaderboard").Has(`"tp"`)

	const gold = course + "/splits/test?labels=true"
	member.Get(gold).Expect(403)
	confirmed(t, putting(s.host, ""), course+"/gold/release", "answers").Expect(204)
	member.Get(gold).Expect(200)
	s.host.Delete(course + "/gold/release").Expect(204)
	member.Get(gold).Expect(403)
}

func TestOrganizersSeeAndJudgeEveryRun(t *testing.T) {
	s := newSite(t)
	s.addCourse("feedback: none")
	alpha, team := s.team("Alpha")
	beta, _ := s.team("Beta")
	s.host.Get(course + "/hard-items").Expect(200).Has(`"items":[]`)
	run := fmt.Sprint(v1, "/runs/", alpha.Run("course", servertest.SampleRun(t, "test", 2)).ID)
	beta.Run("course", servertest.SampleRun(t, "test", 5))
	s.host.Get(course + "/hard-items").Expect(200).Has(`"total":2`)
	s.host.Get(run + "/errors.csv").Expect(200).Has("false-negative")
	all := servertest.Decode[wire.RunList](s.host.Get(course + "/all-runs").Expect(200))
	if len(all.Runs) != 2 || all.Runs[0].Score == nil {
		t.Errorf("all the runs are %+v", all)
	}

	asTeam := fmt.Sprint("?as_team=", team.ID)
	for _, path := range []string{run, course + "/runs", course + "/leaderboard"} {
		if previewed, own := s.host.Get(path+asTeam).Expect(200).Text(), alpha.Get(path).Text(); previewed != own {
			t.Errorf("the preview of %s is\n%s\nbut the team gets\n%s", path, previewed, own)
		}
	}
	beta.Get(run + asTeam).Expect(403)
	s.host.Post(run+"/withdrawal"+asTeam, "").Expect(403).Has("A preview changes nothing")

	s.host.Post(run+"/judgement", `{"state": "disqualified", "reason": "Trained on test"}`).Expect(204)
	alpha.Get(run).Has("disqualified", "Trained on test")
}
