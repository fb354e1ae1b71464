package campaigns_test

import (
	"fmt"
	"net/http"
	"path"
	"testing"

	"github.com/ddiboard/ddiboard/server/api/wire"
	"github.com/ddiboard/ddiboard/server/campaigns"
	"github.com/ddiboard/ddiboard/server/leaderboard"
	"github.com/ddiboard/ddiboard/server/servertest"
)

const springAPI = wire.Prefix + spring

func TestACampaignsGateThroughTheAPI(t *testing.T) {
	onBoth(t, func(t *testing.T, s *servertest.Server) {
		s.HoldToDocument()
		lecturer := startSpring(s, "registration: code\nterms: Be fair.\n")
		member := s.TeamIn("spring", "Alpha")
		code := found(t, lecturer.Post(springAPI+"/code", "").Expect(200), `"code":"(\w+)"`)
		member.Get(springAPI + "/enrolments").Expect(403)
		digest := servertest.Decode[campaigns.Front](member.Get(springAPI).Has(`"to_campaign":true`)).TermsDigest
		member.Post(springAPI+"/terms", `{"terms_digest": "older"}`).Expect(409)
		member.Post(springAPI+"/terms", `{"terms_digest": "`+digest+`"}`).Expect(204)
		member.Post(springAPI+"/enrolment", `{"code": "`+code+`"}`).Expect(204)
		member.Get("/api/v1/tasks/homework/splits/train").Expect(200)
		lecturer.Get(springAPI+"/enrolments").Has(code, `"team":"Alpha"`, `"state":"approved"`)
		lecturer.Put(springAPI+"/enrolments/1", `{"state": "refused"}`).Expect(204)
		member.Get("/api/v1/tasks/homework/splits/train").Expect(403)

		lecturer.Post(springAPI+"/announcements", `{"body": "Room 4"}`).Expect(204)
		member.Get("/api/v1/tasks/homework").Has("Room 4")
		lecturer.Delete(springAPI + "/announcements/1").Expect(204)
		member.Get(springAPI).Lacks("Room 4")

		admin := s.Organizer()
		admin.Delete("/api/v1/tasks/homework?confirm=true").Expect(204)
		admin.Delete(springAPI).Expect(422).Has("deleted for good")
		admin.Delete(springAPI + "?confirm=true").Expect(204)
		admin.Get(springAPI).Expect(404)
	})
}

func TestARosterThroughTheAPI(t *testing.T) {
	onBoth(t, func(t *testing.T, s *servertest.Server) {
		s.HoldToDocument()
		lecturer := startSpring(s, private+"registration: roster\n")
		add := func(text string) *servertest.Reply {
			return lecturer.Do(http.MethodPost, springAPI+"/roster", "text/csv", []byte(text))
		}
		add("Name,Email\nAda,ada@example.org\nBo,").Expect(422).Has("Line 3")
		add("Name,Email\nAda,ada@example.org\nBo,bo@example.org").Expect(204)
		entries := servertest.Decode[campaigns.Roster](lecturer.Get(springAPI + "/roster")).Entries
		lecturer.Get(springAPI + "/roster?format=csv").Has("Ada,ada@example.org," + entries[0].Link)

		ada := s.Person("Ada")
		invitation := `{"invitation": "` + path.Base(entries[0].Link) + `"}`
		ada.Post("/api/v1/roster/join", invitation).Expect(200).Has(`"slug":"homework"`)
		ada.Post("/api/v1/roster/join", invitation).Expect(404)
		ada.Post("/api/v1/roster/join", `{"invitation": "\u0000"}`).Expect(404)
		ada.Post("/api/v1/teams", `{"name": "Alpha", "campaign": "spring"}`).Expect(201)
		run := ada.Run("homework", servertest.SampleRun(t, "test", 2))
		const export = "/api/v1/tasks/homework/participants"
		ada.Get(export).Expect(403)
		ada.Get(springAPI + "/roster").Expect(403)
		people := servertest.Decode[leaderboard.Participants](lecturer.Get(export)).People
		if len(people) != 2 || people[0].Counted.F1 != run.Score.Ranking().F1 || people[1].Counted != nil {
			t.Errorf("the participants are %+v", people)
		}
		if rows := table(t, lecturer.Get(export+"?format=csv")); rows["ada@example.org"]["team"] != "Alpha" {
			t.Errorf("the CSV has %v", rows)
		}
		lecturer.Get(export + "?as_team=1").Expect(403)

		lecturer.Post(fmt.Sprintf("%s/roster/%d/link", springAPI, entries[1].ID), "").Expect(204)
		lecturer.Get(springAPI + "/roster").Lacks(entries[1].Link)
		entry := fmt.Sprintf("%s/roster/%d", springAPI, entries[0].ID)
		lecturer.Delete(entry).Expect(422).Has("leaves team Alpha")
		lecturer.Delete(entry + "?confirm=true").Expect(204)
		ada.Get(springAPI).Expect(404)
	})
}
