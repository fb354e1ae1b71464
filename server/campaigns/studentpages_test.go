package campaigns_test

import (
	"strings"
	"testing"

	"github.com/ddiboard/ddiboard/server/servertest"
)

func TestEachPageTellsAStudentTheNextStep(t *testing.T) {
	onBoth(t, func(t *testing.T, s *servertest.Server) {
		lecturer := startSpring(s, private+class+"terms: For this course only.\n")
		link := linkOf(t, s, lecturer, "ada@example.org")
		ada := s.Person("Ada")
		ada.Get(link).Press("Join").Expect(303)

		ada.Get("/tasks/homework/upload").Has("read and accept the terms")
		ada.Get(spring).Press("I accept these terms").Expect(303)
		ada.Get(spring).Has("You have no team yet")
		ada.Get("/team").Has(`href="` + spring + `/team">create a team there`)
		ada.Submit(spring+"/team", "name", "Alpha").Expect(303)
		ada.Get(spring).Lacks("You have no team yet")
		ada.Get("/team").Has("see your team there")
		lecturer.Get(spring).Lacks("You have no team yet")

		ada.Get(link).Expect(404).Has(`href="` + spring + `">Go to Text mining`)
		eve := s.Person("Eve")
		eve.Get(link).Expect(404).Has("for a new link").Lacks("Text mining", spring)
		eve.Get("/team").Lacks("Text mining", spring)
	})
}

func TestATeamsInvitationSaysWhatStandsInTheWay(t *testing.T) {
	onBoth(t, func(t *testing.T, s *servertest.Server) {
		lecturer := startSpring(s, private+class+"team_size: 2\n")
		ada, bo, cy := s.Person("Ada"), s.Person("Bo"), s.Person("Cy")
		ada.Submit(linkOf(t, s, lecturer, "ada@example.org")).Expect(303)
		ada.Submit(spring+"/team", "name", "Alpha").Expect(303)
		invitation := found(t, ada.Get(spring+"/team"), `(/join/\w+)`)
		ada.Get(invitation).Has("in this team already").Lacks("Join the team")

		bo.Get(invitation).Has("open that first")
		bo.Submit(linkOf(t, s, lecturer, "bo@example.org")).Expect(303)
		bo.Get(invitation).Lacks("open that first").Press("Join the team").Expect(303)

		cy.Get(invitation).Has("is full").Lacks("create your own")
		cy.Submit(linkOf(t, s, lecturer, "cy@uni.example")).Expect(303)
		cy.Get(invitation).Has("is full", "create your own")
		cy.Submit(spring+"/team", "name", "Gamma").Expect(303)
		cy.Get(invitation).Has("You are in Gamma").Lacks("Join the team")
	})
}

func TestALoginLeadsBackToAPrivateTask(t *testing.T) {
	onBoth(t, func(t *testing.T, s *servertest.Server) {
		startSpring(s, private)
		hidden := s.Visitor().Get("/tasks/homework").Expect(404)
		hidden.Has("may be private", "/login?next=%2Ftasks%2Fhomework")
		missing := s.Visitor().Get("/tasks/no-such").Expect(404)
		if strings.ReplaceAll(missing.Text(), "no-such", "homework") != hidden.Text() {
			t.Error("the page tells a private task from a missing one")
		}
		s.Person("Eve").Get("/tasks/homework").Expect(404).Lacks("may be private")
	})
}

func TestFilesOfARefusedFormAreStillShownBeforeTheyAreStored(t *testing.T) {
	onBoth(t, func(_ *testing.T, s *servertest.Server) {
		lecturer := startSpring(s, "")
		const form = spring + "/organize/new-task"
		train := lecturer.Get("/tasks/homework/splits/train").Expect(200)
		files := []servertest.File{{Field: "train", Name: "train.zip", Content: train.Body}}
		refused := lecturer.Get(form).Form(form).
			SendFiles(files, "slug", "own", "title", "Own", "show", "new-files").Expect(422).Has("Open at once")
		preview := refused.Press("Create the task", "phase1_at_once", "on").Expect(200).Has("Nothing is stored yet")
		lecturer.Get("/tasks/own").Expect(404)
		preview.Press("Create the task").Expect(200).Has("The task is saved")
	})
}
