package campaigns_test

import (
	"strings"
	"testing"

	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/servertest"
)

const desk = spring + "/organize/registration"

// expectData checks every way to a task's data and uploads. The client must have a team to be admitted.
func expectData(t *testing.T, c *servertest.Client, task string, admitted bool) {
	t.Helper()
	run := []servertest.File{{Field: "file", Name: "run.txt", Content: servertest.SampleRun(t, "test", 1)}}
	for way, reply := range map[string]*servertest.Reply{
		"page":         c.Get("/tasks/" + task + "/splits/train"),
		"API":          c.Get("/api/v1/tasks/" + task + "/splits/test"),
		"example":      c.Get("/api/v1/tasks/" + task + "/splits/test/example-run"),
		"check":        c.SubmitFiles("/api/v1/tasks/"+task+"/checks", run),
		"upload":       c.SubmitFiles("/api/v1/tasks/"+task+"/runs", run),
		"upload, page": c.SubmitFiles("/tasks/"+task+"/upload", run),
	} {
		if admitted && reply.Status >= 400 || !admitted && reply.Status != 403 {
			t.Errorf("%s of %s: status %d, though admitted is %t", way, task, reply.Status, admitted)
		}
	}
	if shown := strings.Contains(c.Get("/tasks/"+task).Text(), "From the training data"); shown != admitted {
		t.Errorf("the page of %s shows examples: %t", task, shown)
	}
}

func attachKit(t *testing.T, s *servertest.Server) {
	t.Helper()
	servertest.Check(t, s.Campaigns.Attach(t.Context(), contest.Operator, "spring", "kit.txt", []byte("A kit"), true))
}

func TestATeamMeetsEachGateOnce(t *testing.T) {
	onBoth(t, func(t *testing.T, s *servertest.Server) {
		lecturer := startSpring(s, "registration: code\nterms: Be fair.\n")
		s.Apply(taskIn("second"))
		s.Apply(taskIn("strict") + "registration: approval\nterms: Tell nobody.\n")
		attachKit(t, s)
		code := found(t, lecturer.Get(desk), `readonly value="(\w+)"`)
		alpha := s.TeamIn("spring", "Alpha")
		expectData(t, alpha, "homework", false)
		alpha.Get("/api/v1/campaigns/spring").Has(`"registration":"code"`, `"terms":"Be fair."`).Lacks(code)
		alpha.Get("/api/v1/tasks/strict").Has("Be fair.", "Tell nobody.").Lacks(code)

		leadsTo(t, alpha.Get(spring).Has("Be fair.").Press("I accept these terms"), spring)
		expectData(t, alpha, "homework", false)
		alpha.Get(spring + "/files/kit.txt").Expect(403)
		page := alpha.Get("/tasks/homework")
		page.Press("Enrol your team", "code", "guess").Expect(422).Has("not the code of Text mining")
		page.Press("Enrol your team", "code", " "+strings.ToLower(code)).Expect(303)
		expectData(t, alpha, "homework", true)
		expectData(t, alpha, "second", true)
		alpha.Get(spring + "/files/kit.txt").Expect(200)

		expectData(t, alpha, "strict", false)
		alpha.Get("/tasks/strict").Has("Tell nobody.").Lacks("Be fair.").Press("I accept these terms").Expect(303)
		alpha.Get("/tasks/strict").Press("Ask to take part").Expect(303)
		lecturer.Get("/organize/tasks/strict").Press("Admit Alpha").Expect(303)
		expectData(t, alpha, "strict", true)

		// The team's enrolment holds for a new member, but terms are each person's to accept.
		mate := s.Person("Mate")
		mate.Submit("/join/" + found(t, alpha.Get(spring+"/team"), `/join/(\w+)`)).Expect(303)
		expectData(t, mate, "second", false)
		digest := servertest.Decode[contest.Overview](mate.Get("/api/v1/tasks/strict")).TermsDigest
		mate.Post("/api/v1/tasks/second/terms", `{"terms_digest": "`+digest+`"}`).Expect(409)
		mate.Post("/api/v1/tasks/strict/terms", `{"terms_digest": "`+digest+`"}`).Expect(204)
		expectData(t, mate, "second", true)

		mate.Submit(spring + "/team/leave").Expect(303)
		mate.Submit(spring+"/team", "name", "Beta").Expect(303)
		expectData(t, mate, "second", false)
		lecturer.Get(desk).Press("Replace the code").Expect(303)
		mate.Submit(spring+"/enrolment", "code", code).Expect(422)
		expectData(t, alpha, "second", true)

		s.ApplyCampaign(springFile + "registration: code\nterms: Be very fair.\n")
		expectData(t, alpha, "strict", false)
		expectData(t, s.Team("Home"), "sample", true)
	})
}

func TestACampaignsRefusalFollowsAPerson(t *testing.T) {
	onBoth(t, func(t *testing.T, s *servertest.Server) {
		lecturer := startSpring(s, "registration: approval\n")
		s.Apply(taskIn("second"))
		member := s.TeamIn("spring", "Alpha")
		member.Get(spring).Press("Ask to take part").Expect(303)
		member.Get("/tasks/second").Has("waiting for an organizer")
		lecturer.Get(spring+"/organize").Has("1 team", "waiting for your approval")
		lecturer.Submit("/organize/tasks/second/enrolments/1", "approve", "true").
			Expect(409).Has("Decide on them there")
		lecturer.Get(desk).Press("Refuse Alpha").Expect(303)
		expectData(t, member, "homework", false)

		member.Submit(spring + "/team/leave").Expect(303)
		member.Submit(spring+"/team", "name", "Beta").Expect(303)
		member.Post("/api/v1/tasks/second/enrolment", "{}").Expect(403).Has("your earlier team to Text mining")
		lecturer.Get(desk).Press("Admit Beta").Expect(303)
		expectData(t, member, "homework", true)
		expectData(t, member, "second", true)
	})
}

func TestClosingRegistrationKeepsTheTeamsThatHaveRuns(t *testing.T) {
	onBoth(t, func(t *testing.T, s *servertest.Server) {
		lecturer := startSpring(s, "")
		s.Apply(taskIn("second"))
		active, idle := s.TeamIn("spring", "Active"), s.TeamIn("spring", "Idle")
		active.Run("second", servertest.SampleRun(t, "test", 2))
		settings := spring + "/organize/settings"
		lecturer.Get(settings).Press("Save", "registration", "code").Has("stay in").Confirm().Expect(303)
		expectData(t, active, "homework", true)
		expectData(t, idle, "homework", false)

		lecturer.Get(settings).Press("Save", "title", "Mining").Expect(303)
		expectData(t, idle, "homework", false)
		lecturer.Get(settings).Press("Save", "registration", "open").Has("can download its data").Confirm().Expect(303)
		expectData(t, idle, "homework", true)
	})
}

func TestThoseAdmittedGetTheFilesBeforeThereIsATask(t *testing.T) {
	onBoth(t, func(t *testing.T, s *servertest.Server) {
		s.Person("Lecturer")
		code := s.ApplyCampaign(springFile + "registration: code\n").Code
		attachKit(t, s)
		member := s.TeamIn("spring", "Alpha")
		member.Get(spring + "/files/kit.txt").Expect(403)
		member.Get(spring).Press("Enrol your team", "code", code).Expect(303)
		member.Get(spring + "/files/kit.txt").Expect(200)
	})
}

func TestACampaignsAnnouncementShowsOnEachOfItsTasks(t *testing.T) {
	onBoth(t, func(_ *testing.T, s *servertest.Server) {
		lecturer := startSpring(s, "")
		s.Apply(taskIn("second"))
		lecturer.Get(spring+"/organize").Press("Announce", "body", "Room 4 today").Expect(303)
		lecturer.Get("/organize/tasks/second").Lacks("Room 4").Press("Announce", "body", "New data").Expect(303)
		lecturer.Submit("/organize/tasks/second/announcements/1/remove").Expect(303)
		lecturer.Submit(spring + "/organize/announcements/2/remove").Expect(303)

		visitor := s.Visitor()
		for _, path := range []string{spring, "/tasks/homework", "/api/v1" + spring, "/api/v1/tasks/homework"} {
			visitor.Get(path).Has("Room 4 today").Lacks("New data")
		}
		visitor.Get("/tasks/second").Has("Room 4 today", "New data")
		visitor.Get("/").Lacks("Room 4")
		visitor.Get("/tasks/sample").Lacks("Room 4")
		lecturer.Get(spring + "/organize").Press("Remove").Expect(303)
		visitor.Get("/tasks/second").Has("New data").Lacks("Room 4")
	})
}

func TestAnAdminDeletesACampaignThatHasNoTasks(t *testing.T) {
	onBoth(t, func(t *testing.T, s *servertest.Server) {
		admin, lecturer := s.Organizer(), startSpring(s, "registration: approval\nterms: Be fair.\n")
		member := s.TeamIn("spring", "Alpha")
		member.Submit(spring + "/terms").Expect(303)
		member.Submit(spring + "/enrolment").Expect(303)
		lecturer.Submit(spring+"/organize/announcements", "body", "Hello").Expect(303)
		attachKit(t, s)
		const button = "Delete the campaign…"
		settings := spring + "/organize/settings"
		lecturer.Get(settings).Lacks(button)
		admin.Submit("/campaigns/home/organize/delete").Expect(409)
		admin.Get(settings).Press(button).Expect(409).Has("still has a task, homework")
		servertest.Check(t, s.Tasks.Delete(t.Context(), contest.Operator, "homework"))
		lecturer.Submit(spring + "/organize/delete").Expect(403)

		asked := admin.Get(settings).Press(button).Has("deleted for good, with its teams (1)")
		member.Get(spring).Expect(200)
		leadsTo(t, asked.Confirm(), "/organize/campaigns")
		member.Get(spring).Expect(404)
		member.Get("/api/v1/me").Expect(200).Lacks("campaign_teams")
		admin.Get("/organize/log").Has("Deleted campaign spring", "Created campaign spring")
		s.ApplyCampaign(springFile)
		member.Get(spring).Lacks("Hello", "kit.txt")
	})
}
