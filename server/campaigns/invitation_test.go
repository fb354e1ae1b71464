package campaigns_test

import (
	"fmt"
	"net/url"
	"testing"

	"github.com/ddiboard/ddiboard/server/servertest"
)

const teamLink = `(/join/[A-Z2-7]+)"`

func secretLink(t *testing.T, organizer *servertest.Client) string {
	t.Helper()
	return found(t, organizer.Get(spring+"/organize/settings"), `(/join/campaign/\w+)`)
}

func registerAt(s *servertest.Server, name, next string) *servertest.Reply {
	return s.Visitor().Submit("/register?next="+url.QueryEscape(next),
		"name", name, "email", servertest.Email(name), "password", servertest.Password)
}

func loginOf(s *servertest.Server, r *servertest.Reply) *servertest.Client {
	for _, line := range r.Header.Values("Set-Cookie") {
		var token string
		if _, err := fmt.Sscanf(line, "ddiboard_login=%s", &token); err == nil {
			return s.As(token[:len(token)-1])
		}
	}
	return s.Visitor()
}

func TestAVisitorComesInByTheSecretLink(t *testing.T) {
	onBoth(t, func(t *testing.T, s *servertest.Server) {
		lecturer := startSpring(s, private)
		link := secretLink(t, lecturer)
		s.Visitor().Get(link).Has("Text mining", "/register?next="+url.QueryEscape(link)).Lacks("homework")
		registered := registerAt(s, "Student", link)
		leadsTo(t, registered, link)
		student := loginOf(s, registered)
		student.Get("/tasks/homework").Expect(404)
		leadsTo(t, student.Get(link).Press("Join"), spring)
		student.Get("/").Has("Text mining")
		student.Get(spring).Has("/tasks/homework").Lacks(link)
		student.Get("/api/v1/campaigns/spring").Lacks(link[len("/join/campaign/"):])

		lecturer.Get(spring + "/organize/settings").Press("Replace the link").Expect(303)
		late := s.Person("Late")
		late.Submit(link).Expect(404)
		student.Get("/tasks/homework").Expect(200)
		late.Post("/api/v1/campaigns/join", `{"invitation": ""}`).Expect(404)
		secret := secretLink(t, lecturer)[len("/join/campaign/"):]
		late.Post("/api/v1/campaigns/join", `{"invitation": "`+secret+`"}`).Expect(200).Has("homework")

		asked := lecturer.Get(spring+"/organize/settings").Press("Save", "visibility", "public")
		s.Visitor().Get(spring).Expect(404)
		asked.Has("Anyone will be able to see").Confirm().Expect(303)
		s.Visitor().Get(spring).Expect(200)
	})
}

func TestWhoeverIsPutOutKnowsNoWayBack(t *testing.T) {
	onBoth(t, func(t *testing.T, s *servertest.Server) {
		lecturer := startSpring(s, private)
		known := []string{secretLink(t, lecturer)}
		stray := s.Person("Stray")
		for _, name := range []string{"Alpha", "Beta"} {
			stray.Submit(spring + "/team/leave")
			link := found(t, s.TeamIn("spring", name).Get(spring+"/team"), teamLink)
			leadsTo(t, stray.Submit(link), spring+"/team")
			known = append(known, link)
		}
		known = append(known, found(t, s.TeamIn("spring", "Gamma").Get(spring+"/team"), teamLink))
		run := stray.Run("homework", servertest.SampleRun(t, "test", 1))

		lecturer.Get(spring + "/organize/people?search=stray").Press("Put out of the campaign…").Confirm().Expect(303)
		for _, path := range append(known, spring, "/tasks/homework", fmt.Sprint("/runs/", run.ID)) {
			stray.Get(path).Expect(404)
		}
		lecturer.Get(fmt.Sprint("/runs/", run.ID)).Expect(200)
		lecturer.Get(spring + "/organize/people").Lacks("Stray")
		lecturer.Get(spring + "/organize/log").Has("Removed Stray (stray@example.org) from campaign spring")
		lecturer.Submit(fmt.Sprint(spring, "/organize/people/", s.Viewer(lecturer).UserID, "/out")).Expect(409)
	})
}

func TestAFullTeamTakesNobody(t *testing.T) {
	onBoth(t, func(t *testing.T, s *servertest.Server) {
		startSpring(s, "team_size: 2\n")
		founder, second, third := s.TeamIn("spring", "Alpha"), s.Person("Second"), s.Person("Third")
		link := found(t, founder.Get(spring+"/team"), teamLink)
		second.Submit(link).Expect(303)
		second.Submit(link).Expect(303)
		third.Get(link).Has("The team is full").Lacks("Join the team")
		third.Submit(link).Expect(409).Has("at most 2")
		third.Post("/api/v1/teams/join", `{"invitation": "`+link[len("/join/"):]+`"}`).Expect(409)
		founder.Get(spring + "/team").Has("yours is full").Lacks(link)
		second.Submit(spring + "/team/leave").Expect(303)
		third.Submit(link).Expect(303)

		applied := s.ApplyCampaign(springFile + "team_size: 1\n")
		const want = "[Team Alpha has 2 members. They stay, but nobody can join.]"
		if got := fmt.Sprint(applied.Consequences); got != want {
			t.Errorf("the consequences are %s", got)
		}
	})
}

func TestPeopleAreLedToATeamInTheRightCampaign(t *testing.T) {
	onBoth(t, func(t *testing.T, s *servertest.Server) {
		lecturer := startSpring(s, "")
		s.Visitor().Get(spring).Has("/register?next=" + url.QueryEscape(spring))
		for i, next := range []string{spring, "/tasks/homework/upload?phase=main"} {
			registered := registerAt(s, fmt.Sprint("Student ", i), next)
			student, teamPage := loginOf(s, registered), spring+"/team?next="+url.QueryEscape(next)
			leadsTo(t, student.Get(registered.Header.Get("Location")), teamPage)
			leadsTo(t, student.Get(teamPage).Press("Create the team", "name", fmt.Sprint("Team ", i)), next)
			student.Get("/api/v1/me").Has(fmt.Sprintf(`"campaign_teams":[{"campaign":"spring","team":"Team %d"}]`, i))
		}
		s.Team("At home").Upload("homework", servertest.SampleRun(t, "test", 1)).Expect(403).Has(spring + "/team")

		preview := lecturer.Get(spring + "/organize/teams").Press("See the site as this team")
		lecturer.Header.Set("Cookie", preview.Header.Get("Set-Cookie"))
		leadsTo(t, lecturer.Get("/").Press("End the preview"), spring+"/organize")
	})
}
