package campaigns_test

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/ddiboard/ddiboard/server/campaigns"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/servertest"
	"github.com/ddiboard/ddiboard/server/store"
	"github.com/ddiboard/ddiboard/server/taskfile"
)

const class = "roster: [Ada Listed <ada@example.org>, bo@example.org, cy@uni.example]\n"

func verified(t *testing.T, s *servertest.Server, name string) *servertest.Client {
	t.Helper()
	person := s.Person(name)
	id := s.Viewer(person).UserID
	servertest.Check(t, s.State.Store.Write(t.Context(), func(tx *store.Tx) error { return tx.SetVerified(id) }))
	return person
}

// table reads a CSV into its rows, by their addresses and then by column.
func table(t *testing.T, r *servertest.Reply) map[string]map[string]string {
	t.Helper()
	lines, err := csv.NewReader(bytes.NewReader(bytes.TrimPrefix(r.Expect(200).Body, []byte("\ufeff")))).ReadAll()
	servertest.Check(t, err)
	rows := map[string]map[string]string{}
	for _, line := range lines[1:] {
		row := map[string]string{}
		for i, cell := range line {
			row[lines[0][i]] = cell
		}
		if rows[row["email"]] != nil {
			t.Errorf("%s has two rows", row["email"])
		}
		rows[row["email"]] = row
	}
	return rows
}

// linkOf returns the path of a person's one-time link, from the organizers' CSV.
func linkOf(t *testing.T, s *servertest.Server, lecturer *servertest.Client, email string) string {
	t.Helper()
	return strings.TrimPrefix(table(t, lecturer.Get(spring+"/organize/roster.csv"))[email]["link"], s.URL)
}

func TestOnlyAVerifiedAddressOnTheRosterCounts(t *testing.T) {
	onBoth(t, func(t *testing.T, s *servertest.Server) {
		lecturer := startSpring(s, class)
		attachKit(t, s)
		ada, unverified, unlisted := verified(t, s, "Ada"), s.Person("Bo"), verified(t, s, "Eve")
		ada.Get(spring + "/files/kit.txt").Expect(200)
		// Nobody has come in yet, so the roster must not tell who has an account.
		lecturer.Get(desk).Has("0 of 3").Lacks("unverified")
		ada.Submit(spring+"/team", "name", "Alpha").Expect(303)
		expectData(t, ada, "homework", true)

		invitation := "/join/" + found(t, ada.Get(spring+"/team"), `/join/(\w+)`)
		for _, outsider := range []*servertest.Client{unverified, unlisted} {
			outsider.Submit(invitation).Expect(403).Has("Only those on the roster")
			outsider.Post("/api/v1/teams", `{"name": "Beta", "campaign": "spring"}`).Expect(403)
			outsider.Post("/api/v1/tasks/homework/enrolment", "{}").Expect(403)
			outsider.Get(spring + "/files/kit.txt").Expect(403)
			outsider.Get(spring + "/team").Has("organizers’ roster").Lacks("Create the team")
			expectData(t, outsider, "homework", false)
		}
		const task = "/api/v1/tasks/homework"
		if unverified.Get(task).Text() != unlisted.Get(task).Text() {
			t.Error("an account that is not verified learns that its address is listed")
		}

		lecturer.Get(desk).Press("Add to the roster", "roster", "@sub.example.org\n@ample.org").Expect(303)
		expectData(t, unlisted, "homework", false)
		lecturer.Get(desk).Press("Add to the roster", "roster", "@example.org").Expect(303)
		unlisted.Submit(invitation).Expect(303)
		expectData(t, unlisted, "homework", true)
		expectData(t, unverified, "homework", false)
		for _, path := range []string{spring, spring + "/team", "/tasks/homework", task, "/api/v1" + spring} {
			ada.Get(path).Expect(200).Lacks("bo@example.org", "uni.example", "Ada Listed", "sub.example.org")
		}
	})
}

func TestAOneTimeLinkAdmitsOnePersonAndVerifiesNothing(t *testing.T) {
	onBoth(t, func(t *testing.T, s *servertest.Server) {
		lecturer := startSpring(s, private+class)
		link, other := linkOf(t, s, lecturer, "ada@example.org"), linkOf(t, s, lecturer, "cy@uni.example")
		lecturer.Get(desk).Has(link)
		lecturer.Submit(link).Expect(409)
		s.Visitor().Get(link).Has("ada@example.org", "Register to join").Lacks("bo@")
		ada, eve := s.Person("Ada"), s.Person("Eve")
		secret := found(t, lecturer.Get(spring+"/organize/settings"), `(/join/campaign/\w+)`)
		ada.Submit(secret).Expect(403)

		page := ada.Get(link)
		leadsTo(t, page.Press("Join"), spring)
		leadsTo(t, page.Press("Join"), spring)
		ada.Get("/api/v1/me").Lacks(`"verified":true`)
		ada.Submit(spring+"/team", "name", "Alpha").Expect(303)
		expectData(t, ada, "homework", true)
		eve.Submit(link).Expect(404)
		eve.Get("/tasks/homework").Expect(404)
		ada.Submit(other).Expect(409).Has("has not been used")

		// The wrong person has used a link. Applying the file again changes nothing, and a new link puts them out.
		eve.Submit(other).Expect(303)
		if changes := s.ApplyCampaign(springFile + private + class).Changes; len(changes) > 0 {
			t.Errorf("the same file changed %q", changes)
		}
		page = lecturer.Get(desk + "?search=cy@").Has("The account eve@example.org has used the link")
		page.Press("Replace the link").Has("Eve (eve@example.org) will not be admitted").Confirm().Expect(303)
		eve.Get(spring).Expect(404)
		eve.Submit(other).Expect(404)
		s.Person("Cy").Submit(linkOf(t, s, lecturer, "cy@uni.example")).Expect(303)

		ada.Submit("/account/delete", "current", servertest.Password).Expect(303)
		eve.Submit(link).Expect(404)

		spare := linkOf(t, s, lecturer, "bo@example.org")
		verified(t, s, "Bo").Submit(secret).Expect(303)
		eve.Submit(spare).Expect(404)
	})
}

func TestWhoeverIsTakenOffTheRosterIsOut(t *testing.T) {
	onBoth(t, func(t *testing.T, s *servertest.Server) {
		lecturer := startSpring(s, class)
		ada, bo := verified(t, s, "Ada"), verified(t, s, "Bo")
		ada.Submit(spring+"/team", "name", "Alpha").Expect(303)
		invitation := "/join/" + found(t, ada.Get(spring+"/team"), `/join/(\w+)`)
		bo.Submit(invitation).Expect(303)
		file := fmt.Sprintf("/api/v1/runs/%d/file", bo.Run("homework", servertest.SampleRun(t, "test", 2)).ID)

		d, err := taskfile.ParseCampaign([]byte(springFile + "roster: [ada@example.org]"))
		servertest.Check(t, err)
		_, err = s.Campaigns.Apply(t.Context(), contest.Operator, campaigns.Edit{Definition: d, RefuseLoss: true})
		if refusal, ok := errors.AsType[*contest.Error](err); !ok || refusal.Code != contest.Unconfirmed {
			t.Errorf("a file that puts someone out gave %v", err)
		}
		s.ApplyCampaign(springFile + "registration: roster\n")
		asked := lecturer.Get(desk + "?search=bo@").Press("Take off the roster").Has("leaves team Alpha")
		expectData(t, bo, "homework", true)

		asked.Confirm().Expect(303)
		expectData(t, bo, "homework", false)
		bo.Get(file).Expect(403)
		bo.Submit(invitation).Expect(404)
		bo.Submit("/join/" + found(t, ada.Get(spring+"/team"), `/join/(\w+)`)).Expect(403)
		ada.Get(file).Expect(200)
		ada.Get(spring + "/team").Lacks("bo@example.org")
		lecturer.Get(spring + "/organize/log").Has("1 taken off").Lacks("cy@uni.example")
	})
}

func TestARosterComesToACourseThatHasTeams(t *testing.T) {
	onBoth(t, func(t *testing.T, s *servertest.Server) {
		lecturer := startSpring(s, "")
		listed, stray := s.TeamIn("spring", "Alpha"), s.TeamIn("spring", "Stray")
		email := servertest.Email("Member of Alpha")
		const path = spring + "/organize/settings"
		form := lecturer.Get(path).Form(path)
		pasted := "Name\tE-Mail\r\n=Müller, Al\t" + email + "\r\n"
		form.Send("roster", pasted).Expect(422).Has("keeps nobody out", "=Müller, Al")
		form.Send("roster", pasted+"Cy\t", "registration", "roster").Expect(422).Has("Line 3 of the roster")
		asked := form.Send("roster", pasted, "registration", "roster")
		asked.Has("leaves team Stray").Lacks("leaves team Alpha").Confirm().Expect(303)

		expectData(t, stray, "homework", false)
		expectData(t, listed, "homework", false)
		listed.Submit(linkOf(t, s, lecturer, email)).Expect(303)
		expectData(t, listed, "homework", true)
		lecturer.Get(path).Press("Save", "title", "Text mining").Expect(303)
		expectData(t, listed, "homework", true)

		sheet := []byte("\ufeffName;Mail\nCy;cy@uni.example")
		upload := []servertest.File{{Field: "file", Name: "class.csv", Content: sheet}}
		lecturer.Get(desk).Form(spring + "/organize/roster/file").SendFiles(upload).Expect(303)
		lecturer.Get(spring+"/organize/roster.csv").Has(`"'=Müller, Al"`, "Cy,cy@uni.example,http")
		exported := lecturer.Get(spring + "/organize/campaign.yaml").Has("Cy <cy@uni.example>").Text()
		if changes := s.ApplyCampaign(exported).Changes; len(changes) > 0 {
			t.Errorf("its own file changed %q", changes)
		}
	})
}

func TestTheParticipantsExportHasARowForEachPerson(t *testing.T) {
	onBoth(t, func(t *testing.T, s *servertest.Server) {
		lecturer := startSpring(s, "roster: [Ada Listed <ada@uni.example>, Absent <cy@uni.example>, example.org]\n")
		s.Apply(strings.Replace(taskIn("exam"), "feedback: scores", "feedback: none, counts: best", 1))
		ada, mate, idle := s.Person("Ada"), verified(t, s, "Mate"), verified(t, s, "Idle")
		ada.Submit(linkOf(t, s, lecturer, "ada@uni.example")).Expect(303)
		ada.Submit(spring+"/team", "name", "=SUM(1)").Expect(303)
		mate.Submit("/join/" + found(t, ada.Get(spring+"/team"), `/join/(\w+)`)).Expect(303)
		idle.Submit(spring+"/team", "name", "Idlers").Expect(303)
		best := ada.Run("exam", servertest.SampleRun(t, "test", 1))
		mate.Run("exam", servertest.SampleRun(t, "test", 4))
		s.Team("Elsewhere")

		const path = "/organize/tasks/exam/phases/main/participants.csv"
		lecturer.Get("/organize/tasks/exam").Has(path)
		ada.Get(path).Expect(403)
		rows := table(t, lecturer.Get(path))
		f1 := lecturer.Board("exam", "").Entries[0].Score.Ranking().F1
		counted := fmt.Sprintf("'=SUM(1)|2|1|%v|%d", f1, best.ID)
		want := map[string]string{
			"ada@uni.example":  "Ada Listed|ada@example.org|link|" + counted,
			"mate@example.org": "Mate|mate@example.org|domain|" + counted,
			"idle@example.org": "Idle|idle@example.org|domain|Idlers|0|||",
			"cy@uni.example":   "Absent||||0|||",
		}
		for email, row := range rows {
			got := cells(row, "name", "account", "standing", "team", "runs", "rank", "f1", "run_id")
			if got != want[email] {
				t.Errorf("the row of %s is %s, want %s", email, got, want[email])
			}
		}
		if len(rows) != len(want) {
			t.Errorf("there are %d rows", len(rows))
		}
	})
}

func TestTheParticipantsExportMarksLateAndEqualRuns(t *testing.T) {
	onBoth(t, func(t *testing.T, s *servertest.Server) {
		lecturer := startSpring(s, "")
		const times = "feedback: scores, closes: 2027-03-01T10:00:00Z, late_until: 2027-03-05T10:00:00Z"
		s.Apply(strings.Replace(taskIn("exam"), "feedback: scores", times, 1))
		alpha, beta := s.TeamIn("spring", "Alpha"), s.TeamIn("spring", "Beta")
		inTime := alpha.Run("exam", servertest.SampleRun(t, "test", 4))
		s.Clock.Advance(2 * time.Hour)
		better := alpha.Run("exam", servertest.SampleRun(t, "test", 1))
		copied := beta.Run("exam", servertest.SampleRun(t, "test", 4))

		rows := table(t, lecturer.Get("/api/v1/tasks/exam/participants?format=csv&phase=main"))
		for team, want := range map[string]string{
			"Alpha": fmt.Sprintf("%d|0|%d|%v|3601|Beta", inTime.ID, better.ID, better.Score.Ranking().F1),
			"Beta":  fmt.Sprintf("%d|3601|%[1]d|%v|3601|Alpha", copied.ID, copied.Score.Ranking().F1),
		} {
			row := rows[servertest.Email("Member of "+team)]
			got := cells(row,
				"run_id", "late_seconds", "late_run_id", "late_f1", "late_run_seconds", "same_predictions_as")
			if got != want {
				t.Errorf("the row of %s has %s, want %s", team, got, want)
			}
		}
	})
}

func cells(row map[string]string, columns ...string) string {
	var picked []string
	for _, column := range columns {
		picked = append(picked, row[column])
	}
	return strings.Join(picked, "|")
}
