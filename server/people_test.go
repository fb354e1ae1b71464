package server_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/ddiboard/ddiboard/server/accounts"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/servertest"
	"github.com/ddiboard/ddiboard/server/tasks"
)

func TestATeamOutlastsItsOnlyMember(t *testing.T) {
	onBoth(t, func(t *testing.T, s *servertest.Server) {
		s.Apply("registration: approval\n" + course("runs_total: 2", "feedback: scores"))
		admitted, granted, organizer := s.Team("Alpha"), s.Team("Beta"), s.Organizer()
		grantedID := s.TeamID(granted)
		servertest.Check(
			t,
			s.Tasks.DecideEnrolment(t.Context(), contest.Operator, "course", s.TeamID(admitted), true),
		)
		grant := tasks.Grant{Phase: "main", TeamID: grantedID, Runs: 3}
		servertest.Check(t, s.Tasks.Grant(t.Context(), contest.Operator, "course", grant))

		link := invitationOf(t, admitted)
		admitted.Get("/team").
			Has("only member", "It keeps its runs, enrolments and grants").
			Press("Leave it").
			Expect(303)
		admitted.Submit(link).Expect(303)
		spendRuns(t, admitted, 1)

		asked := organizer.Submit(pathOf("/organize/people/", s.Viewer(granted).UserID, "/leave"))
		asked.Expect(422).Has("Member of Beta is the only member of team Beta").Confirm().Expect(303)
		granted.Submit(found(t, organizer.Get("/organize/teams?search=beta"), `(/join/\w+)`)).Expect(303)
		expectRunsLeft(t, granted, 2+3, 0)
	})
}

func TestATeamThatHasNothingGoesWithItsOnlyMember(t *testing.T) {
	onBoth(t, func(_ *testing.T, s *servertest.Server) {
		member := s.Team("Alpha")
		form := member.Get("/team").Has("it will be deleted").Form("/team/leave")
		form.Send().Expect(303)
		form.Send().Expect(303)
		s.Person("Other").Submit("/team", "name", "Alpha").Expect(303)
	})
}

func TestDeletingALastMembersAccountWarnsFirst(t *testing.T) {
	onBoth(t, func(t *testing.T, s *servertest.Server) {
		founder, second := s.Team("Alpha"), s.Person("Second")
		founder.Run("sample", servertest.SampleRun(t, "test", 1))
		second.Submit(invitationOf(t, founder)).Expect(303)
		unwarned := founder.Get("/account").Lacks("only member")
		second.Submit("/team/leave").Expect(303)

		warned := unwarned.Press("Delete my account", "current", servertest.Password)
		warned.Expect(409).Has("You are the only member of team Alpha")
		founder.Get("/account").Expect(200).Has("You are the only member of team Alpha")
		warned.Press("Delete my account", "current", servertest.Password).Expect(303)
		founder.Get("/api/v1/me").Expect(401)

		last := s.Team("Beta")
		asked := s.Organizer().Submit(pathOf("/organize/people/", s.Viewer(last).UserID, "/delete"))
		asked.Expect(422).Has("the only member of team Beta")
		last.Get("/api/v1/me").Expect(200)
		asked.Confirm().Expect(303)
		last.Get("/api/v1/me").Expect(401)
	})
}

func TestMakingAnOrganizerShowsThatItUnranksTheirTeam(t *testing.T) {
	onBoth(t, func(t *testing.T, s *servertest.Server) {
		member, loner, organizer := s.Team("Alpha"), s.Person("Loner"), s.Organizer()
		promote := func(person *servertest.Client) *servertest.Reply {
			return organizer.Submit(pathOf("/organize/people/", s.Viewer(person).UserID, "/role"), "organizer", "true")
		}
		promote(loner).Expect(303)
		loner.Get(invitationOf(t, member)).Has("unranked in blind phases")
		asked := promote(member).Expect(422).Has("Team Alpha will be unranked")
		member.Get("/organize").Expect(403)
		asked.Confirm().Expect(303)
		member.Get("/organize").Expect(200)
	})
}

func TestTermsAreAcceptedOnlyAsTheyWereRead(t *testing.T) {
	onBoth(t, func(_ *testing.T, s *servertest.Server) {
		const task, data = "/api/v1/tasks/course", "/api/v1/tasks/course/splits/train"
		s.Apply("terms: For research.\n" + course("feedback: scores"))
		reader, program := s.Person("Reader"), s.Person("Program")
		acceptance := func() string {
			return fmt.Sprintf(
				`{"terms_digest": %q}`,
				servertest.Decode[contest.Overview](program.Get(task)).TermsDigest,
			)
		}
		oldPage, oldAcceptance := reader.Get("/tasks/course"), acceptance()
		s.Apply("terms: Cite us.\n" + course("feedback: scores"))

		newPage := oldPage.Press("I accept these terms").Expect(409).Has("Cite us.")
		reader.Get(data).Expect(403)
		newPage.Press("I accept these terms").Expect(303)
		reader.Get(data).Expect(200)

		program.Post(task+"/terms", oldAcceptance).Expect(409)
		program.Get(data).Expect(403)
		program.Post(task+"/terms", acceptance()).Expect(204)
		program.Get(data).Expect(200)

		plain := s.Person("Plain")
		plain.Do("POST", task+"/terms", "", nil).Expect(204)
		plain.Get(data).Expect(200)
	})
}

func TestEditingATeamKeepsAColleaguesEdit(t *testing.T) {
	onBoth(t, func(t *testing.T, s *servertest.Server) {
		member, organizer := s.Team("Alpha"), s.Organizer()
		s.Team("Beta")
		rename := pathOf("/organize/teams/", s.TeamID(member), "")
		expectTeam := func(name, affiliation string) {
			t.Helper()
			team, err := s.Accounts.MyTeam(t.Context(), s.Viewer(member), "")
			servertest.Check(t, err)
			if team.Name != name || team.Affiliation != affiliation {
				t.Errorf("the team is %s (%s), want %s (%s)", team.Name, team.Affiliation, name, affiliation)
			}
		}
		members, organizers := member.Get("/team").Form("/team/edit"), organizer.Get("/organize/teams").Form(rename)
		members.Send("affiliation", "Madrid").Expect(303)

		refused := organizers.Send("name", "Omega").Expect(409).Has("Madrid", `value="Omega"`, `value="Beta"`)
		expectTeam("Alpha", "Madrid")
		members = member.Get("/team").Form("/team/edit")
		refused.Form(rename).Send().Expect(303)
		expectTeam("Omega", "Madrid")

		members.Send("affiliation", "Lisbon").Expect(409).Form("/team/edit").Send().Expect(303)
		expectTeam("Omega", "Lisbon")
	})
}

func TestAFormSentTwiceHandsOutOneSecret(t *testing.T) {
	onBoth(t, func(t *testing.T, s *servertest.Server) {
		const tokenPattern, linkPattern = `value="(eyJ[^"]+)"`, `(/reset/\w+)`
		person, organizer := s.Person("Reader"), s.Organizer()
		form := person.Get("/account").Form("/account/tokens")
		token := found(t, form.Send("name", "cluster").Expect(200), tokenPattern)
		again := form.Send("name", "cluster").Expect(200)
		if found(t, again, tokenPattern) != token || strings.Count(again.Text(), "Token “cluster”") != 1 {
			t.Error("the second sending made another token")
		}
		s.As(token).Post("/api/v1/auth/logout", "").Expect(204)
		form.Send("name", "cluster").Expect(409).Has("revoked").Lacks(token)

		change := person.Get("/account").Form("/account/password")
		for range 2 {
			change.Send("current", servertest.Password, "password", "the second one").Expect(303)
		}

		page := organizer.Get("/organize/people?search=reader")
		link := found(t, page.Press("Issue a password-reset link").Expect(200), linkPattern)
		page.Press("Issue a password-reset link").Expect(200).Has(link)
		s.Visitor().Submit(link, "password", "the third one").Expect(303)
		page.Press("Issue a password-reset link").Expect(409).Has("has been used").Lacks(link)
		organizer.Get("/organize/people?search=reader").Press("Issue a password-reset link").Expect(200).Lacks(link)
	})
}

func TestTheAuditLogNamesPeopleUntilTheyAreDeleted(t *testing.T) {
	onBoth(t, func(t *testing.T, s *servertest.Server) {
		ctx, organizer := t.Context(), s.Organizer()
		account := accounts.Account{Email: "ada@example.org", Name: "Ada", Password: servertest.Password}
		servertest.Check(t, s.Accounts.AddUser(ctx, contest.Operator, account, false))
		login, err := s.Accounts.LogIn(ctx, "here", account.Email, account.Password)
		servertest.Check(t, err)
		ada := s.As(login.Token)
		id := s.Viewer(ada).UserID
		ada.Submit("/team", "name", "account 1").Expect(303)
		servertest.Check(t, s.Accounts.SetAdmin(ctx, contest.Operator, id, true))
		servertest.Check(t, s.Accounts.SetAdmin(ctx, contest.Operator, id, false))
		servertest.Check(t, s.Accounts.RemoveFromTeam(ctx, contest.Operator, "", id))
		organizer.Submit("/organize/reset-link", "email", account.Email).Expect(200)

		expectEntries := func(who string) *servertest.Reply {
			t.Helper()
			return organizer.Get("/organize/log").Has("Added "+who, "Made "+who+" an organizer", "role from "+who,
				"Removed "+who+" from team account 1", "link for "+who).Lacks(fmt.Sprint("account ", id))
		}
		expectEntries("Ada (ada@example.org)")
		servertest.Check(t, s.Accounts.RemovePerson(ctx, contest.Operator, id))
		expectEntries("a deleted account").Has("Deleted an account").Lacks("Ada", "ada@")
	})
}

func TestPeopleAndTeamsAreSortedAndSearchedAsReadersExpect(t *testing.T) {
	onBoth(t, func(t *testing.T, s *servertest.Server) {
		want := []string{"ada", "Émile", "Eve", "Lab 2", "Lab 10", "Zoe", "Ольга"}
		for i, name := range slices.Backward(want) {
			account := accounts.Account{
				Email:    fmt.Sprint(len(want)-i, "@x.org"),
				Name:     name,
				Password: servertest.Password,
			}
			login, err := s.Accounts.Register(t.Context(), name, account)
			servertest.Check(t, err)
			s.As(login.Token).Submit("/team", "name", name).Expect(303)
		}
		for search, want := range map[string][]string{"": want, "éMILE": {"Émile"}, " ольга ": {"Ольга"}, "%": nil} {
			people, _, err := s.Accounts.People(t.Context(), contest.Operator, "", search, 1)
			servertest.Check(t, err)
			if !slices.EqualFunc(people, want, func(p contest.Person, name string) bool { return p.Name == name }) {
				t.Errorf("a search for %q finds %v, want %q", search, people, want)
			}
			teams, _, err := s.Accounts.Teams(t.Context(), contest.Operator, "", search, 1)
			servertest.Check(t, err)
			if !slices.EqualFunc(
				teams,
				want,
				func(team contest.TeamView, name string) bool { return team.Name == name },
			) {
				t.Errorf("a search for %q finds %v, want %q", search, teams, want)
			}
		}
	})
}

func TestShortenedAddressesListTheTasks(t *testing.T) {
	onBoth(t, func(_ *testing.T, s *servertest.Server) {
		s.Visitor().Get("/tasks").Expect(200).Has(`href="/tasks/sample"`)
		s.Organizer().Get("/organize/tasks").Expect(200).Has("/organize/tasks/sample")
	})
}
