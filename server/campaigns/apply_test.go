package campaigns_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/ddiboard/ddiboard/server/servertest"
)

func TestAServerWithOneCampaignDoesWithoutTheWord(t *testing.T) {
	onBoth(t, func(t *testing.T, s *servertest.Server) {
		admin, team := s.Organizer(), s.Team("Alpha")
		pages := []string{"/", "/team", "/account", "/privacy", "/tasks/sample", "/tasks/sample/leaderboard"}
		for _, path := range pages {
			team.Get(path).Expect(200).Lacks("campaign", "Campaign")
		}
		for _, path := range append(pages, "/organize", "/organize/people", "/organize/pages", "/organize/settings") {
			admin.Get(path).Expect(200).Lacks(" campaign", "Campaign", ">admin<", "an admin")
		}
		team.Get("/").Has("<h1>Shared tasks</h1>", "<title>Shared tasks · ddiboard</title>")

		admin.Get("/organize/settings").Press("Save", "title", "<NLP> lab", "contact", "lab@example.org").Expect(303)
		team.Get("/").Has("<h1><NLP> lab</h1>", `href="mailto:lab@example.org"`)
		board := team.Get("/tasks/sample/leaderboard").Has(`href="/"><NLP> lab</a>`)
		if strings.Contains(string(board.Body), "<NLP>") {
			t.Error("the server's name is not escaped")
		}
	})
}

func TestAnAdminMakesACampaignAndItsOrganizersEditIt(t *testing.T) {
	onBoth(t, func(t *testing.T, s *servertest.Server) {
		admin, lecturer := s.Organizer(), s.Person("Lecturer")
		form := admin.Get("/organize/new-campaign").Form("/organize/new-campaign")
		typed := []string{"slug", "spring", "title", "Text mining", "description", "Ten *weeks*.", "limit_tasks", "3"}
		form.Send(append(typed, "organizers", "lecturer@example.org, nobody@example.org")...).
			Expect(422).Has("no account for nobody@example.org", "Ten *weeks*.")
		admin.Get(spring).Expect(404)
		leadsTo(t, form.Send(append(typed, "organizers", " Lecturer@Example.org ")...), spring+"/organize/settings")
		form.Send(typed...).Expect(409).Has("already a campaign spring")

		s.Visitor().Get("/").Has(`<a href="/campaigns/spring">Text mining</a>`, "Ten <em>weeks</em>.")
		s.Visitor().Get("/api/v1/campaigns").Has(`"slug":"home"`, `"slug":"spring"`)
		s.Apply(taskIn("homework"))
		s.Visitor().Get("/api/v1/campaigns/spring").Has(`"title":"Text mining"`, `"slug":"homework"`).Lacks("lecturer@")
		s.Visitor().Get("/").Lacks("/tasks/homework")
		lecturer.Get("/tasks/homework/leaderboard").Has(`aria-label="Campaign"`, spring+"/organize", spring+"/team")

		settings := lecturer.Get(spring+"/organize/settings").Has("1 of 3").Lacks(`name="organizers"`, "limit_tasks\"")
		settings.Press("Save", "title", "Mining").Expect(303)
		settings.Press("Save", "contact", "Room 4").Expect(409).Has("changed while this page was open")
		lecturer.Get(spring+"/organize/campaign.yaml").Has("title: Mining", "[lecturer@example.org]", "tasks: 3")
		for _, fields := range [][]string{
			{"organizers", "lecturer@example.org organizer@example.org", "limit_tasks", "3"},
			{"organizers", "lecturer@example.org nobody@example.org", "limit_tasks", "3"},
			{"organizers", "lecturer@example.org", "limit_tasks", "4"},
		} {
			lecturer.Get(spring+"/organize/settings").Press("Save", fields...).
				Expect(403).Has("Only the server's admins")
		}
		role := fmt.Sprint(spring, "/organize/people/", s.Viewer(s.Person("Friend")).UserID, "/role")
		lecturer.Submit(role, "organizer", "true").Expect(403)
		lecturer.Get(spring+"/organize/log").Has("Created campaign spring", "spring: title").
			Has("Made Lecturer (lecturer@example.org) an organizer in spring")

		admin.Get(spring+"/organize/settings").Press("Save", "organizers", "").Expect(303)
		lecturer.Get(spring + "/organize").Expect(403)
	})
}

func TestTheHomePageOfPeopleSaysThatItMakesAdmins(t *testing.T) {
	onBoth(t, func(_ *testing.T, s *servertest.Server) {
		admin, lecturer := s.Organizer(), startSpring(s, "")
		asked := admin.Get("/organize/people?search=lecturer").Lacks("Make an organizer").Press("Make an admin")
		lecturer.Get("/organize").Expect(403)
		asked.Has("sees every campaign's gold").Confirm().Expect(303)
		lecturer.Get("/organize/log").Expect(200).Has("Made Lecturer (lecturer@example.org) an admin")
	})
}

func TestNamingAnOrganizerWarnsOfTheirTeam(t *testing.T) {
	onBoth(t, func(_ *testing.T, s *servertest.Server) {
		admin := s.Organizer()
		startSpring(s, "")
		s.TeamIn("spring", "Alpha")
		admin.Get(spring+"/organize/settings").Press("Save", "organizers", servertest.Email("Member of Alpha")).
			Has("Team Alpha will be unranked").Confirm().Expect(303)
	})
}
