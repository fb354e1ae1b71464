package server_test

import (
	"strings"
	"sync"
	"testing"

	"github.com/ddiboard/ddiboard/server/servertest"
	"github.com/ddiboard/ddiboard/server/store"
	"github.com/ddiboard/ddiboard/server/store/storetest"
)

const sampleDesk = "/organize/tasks/sample"

func TestAStaleDescriptionOverwritesNothing(t *testing.T) {
	onBoth(t, func(t *testing.T, s *servertest.Server) {
		team := s.Team("Alpha")
		id := team.Run("sample", servertest.SampleRun(t, "test", 1), "name", "First", "description", "Two\nlines").ID
		page, action := runPath(id), runPath(id)+"/details"
		mine, theirs := team.Get(page).Form(action), team.Get(page).Form(action)

		theirs.Send("description", "A colleague's <text>", "name", "Theirs").Expect(303)
		theirs.Send("description", "A colleague's <text>", "name", "Theirs").
			Expect(303)
			// a double click is no conflict

		conflict := mine.Send("name", "Mine").
			Expect(409).
			Has("changed while this page was open", "A colleague's <text>", "Theirs")
		if run := runAs(team, id); run.Name != "Theirs" || run.Description != "A colleague's <text>" {
			t.Errorf("the stale form left %+v", run.Details)
		}

		// Another refusal does not bring the form up to date behind its sender's back.
		invalid := conflict.Form(action).Send("pretrained", strings.Repeat("x", 301)).Expect(422)
		team.Get(page).Form(action).Send("outside_data", "DrugBank").Expect(303)
		conflict = invalid.Form(action).Send("pretrained", "BERT").Expect(409).Has("DrugBank")

		conflict.Form(action).Send().Expect(303)
		run := runAs(team, id)
		if run.Name != "Mine" || run.Description != "A colleague's <text>" || run.OutsideData != "DrugBank" ||
			run.Pretrained != "BERT" {
			t.Errorf("saving again left %+v", run.Details)
		}
	})
}

func TestAFormActsOnceOnAllServers(t *testing.T) {
	storetest.OnBoth(t, func(t *testing.T, at store.Location) {
		first, second := servertest.Start(t, at), servertest.Start(t, at)
		organizer := first.Organizer()
		form := organizer.Get(sampleDesk).Form(sampleDesk + "/announcements")
		form.Send("body", "").Expect(422)

		var clicks sync.WaitGroup
		for _, s := range []*servertest.Server{first, second, first, second} {
			clicks.Go(func() {
				reply := s.As(organizer.Token).
					Submit(sampleDesk+"/announcements", "nonce", form.Values.Get("nonce"), "body", "Good luck.")
				if reply.Status != 303 {
					t.Errorf("a click got status %d", reply.Status)
				}
			})
		}
		clicks.Wait()
		// Going back and typing something else is a second announcement.
		form.Send("body", "The test split is out.").Expect(303)

		page := organizer.Get(sampleDesk).Has("The test split is out.")
		if n := strings.Count(page.Text(), "Good luck."); n != 1 {
			t.Errorf("the announcement is there %d times", n)
		}
	})
}

func TestRegisteringTwiceLogsIn(t *testing.T) {
	t.Parallel()
	s := servertest.Start(t, storetest.SQLite(t))
	form := s.Visitor().Get("/register").Form("/register")
	register := func(password string) *servertest.Reply {
		return form.Send("name", "Reader", "email", servertest.Email("Reader"), "password", password)
	}
	register(servertest.Password).Expect(303)
	again := cookieOf(t, register(servertest.Password).Expect(303), "ddiboard_login")
	s.As(again.Value).Get("/account").Expect(200).Has(servertest.Email("Reader"))
	register("someone else's guess").Expect(409)
}
