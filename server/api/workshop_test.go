package api_test

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/ddiboard/ddiboard/scoring/archive"
	"github.com/ddiboard/ddiboard/server/api/wire"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/servertest"
	"github.com/ddiboard/ddiboard/server/store"
	"github.com/ddiboard/ddiboard/server/store/storetest"
)

const (
	workshopPath = v1 + "/campaigns/workshop"
	names        = v1 + "/tasks/names"
	relations    = v1 + "/tasks/relations"
	day          = 24 * time.Hour
)

// A workshop is played through the API alone, but for its admin's account and the clock.
type workshop struct {
	*servertest.Server
	t                                   *testing.T
	admin, chair, alpha, beta, outsider *servertest.Client
	teamIDs                             map[string]int64
	// Each is a team's latest run.
	alphaRun, betaRun string
}

func TestTwoSubtasksInSequenceArePlayedThroughTheAPI(t *testing.T) {
	t.Parallel()
	storetest.OnBoth(t, func(t *testing.T, at store.Location) {
		w := &workshop{Server: servertest.Start(t, at).HoldToDocument(), t: t, teamIDs: map[string]int64{}}
		w.admin = w.Organizer()
		w.define()
		w.admit()
		w.findNames()
		w.giveExtraTime()
		w.findRelations()
		w.publish()
		w.export()
	})
}

func (w *workshop) register(name string) *servertest.Client {
	const account = `{"name": %q, "email": %q, "password": %q}`
	body := fmt.Sprintf(account, name, servertest.Email(name), servertest.Password)
	return w.As(servertest.Decode[contest.Token](w.Visitor().Post(v1+"/auth/register", body).Expect(201)).Token)
}

// The clock starts on 1 March at 09:00. Only the test split has the drugs Elvan to Lexor.
func (w *workshop) define() {
	w.chair, w.outsider = w.register("Chair"), w.register("Outsider")
	const campaign = "{slug: workshop, title: Workshop, visibility: private, organizers: [chair@example.org]}"
	sendYAML(w.chair, http.MethodPut, workshopPath, campaign).Expect(404)
	sendYAML(w.admin, http.MethodPut, workshopPath, campaign).Expect(201)

	test := fileOf("test", string(testFile.Content)+document("e", "Kavid blocks Lexor.", "mechanism"))
	for _, keys := range []string{
		"slug: names, kind: entities, registration: approval, phases: [{slug: main, feedback: none, " +
			"opens: 2027-03-02 00:00 UTC, closes: 2027-03-03 00:00 UTC}]",
		"slug: relations, kind: classification, phases: [{slug: main, feedback: none, " +
			"opens: 2027-03-04 00:00 UTC, closes: 2027-03-08 00:00 UTC}]",
	} {
		task := fileOf("task", "{title: A subtask, corpus: {train: a, test: b}, "+keys+"}")
		w.chair.SubmitFiles(workshopPath+"/tasks?confirm=true", []servertest.File{task, trainFile, test}).Expect(201)
	}
	w.chair.Get(workshopPath + "/results").Expect(200).Has("goes out once phase main of names has closed")
	w.chair.Get(v1 + "/tasks/sample/desk").Expect(403)
	w.expectHiddenFromOutsiders()
}

func (w *workshop) expectHiddenFromOutsiders() {
	w.t.Helper()
	for _, c := range []*servertest.Client{w.Visitor(), w.outsider} {
		for _, path := range []string{workshopPath, names, names + "/leaderboard", relations + "/splits/train"} {
			c.Get(path).Expect(404)
		}
		c.Get(v1 + "/runs/1").Expect(404)
		c.Get(v1 + "/campaigns").Lacks("workshop")
		c.Get(v1 + "/tasks").Lacks("A subtask")
	}
}

func (w *workshop) admit() {
	link := servertest.Decode[struct{ Invitation string }](w.chair.Get(workshopPath + "/settings").Expect(200))
	join := func(team string) *servertest.Client {
		member := w.register("Member of " + team)
		member.Post(v1+"/campaigns/join", fmt.Sprintf(`{"invitation": %q}`, link.Invitation)).Expect(200)
		member.Post(v1+"/teams", fmt.Sprintf(`{"name": %q, "campaign": "workshop"}`, team)).Expect(201)
		member.Post(names+"/enrolment", "").Expect(204)
		member.Get(names + "/splits/train").Expect(403)
		return member
	}
	w.alpha, w.beta = join("Alpha"), join("Beta")
	for _, e := range servertest.Decode[wire.Desk](w.chair.Get(names + "/desk")).Enrolments {
		w.teamIDs[e.Team] = e.TeamID
		w.chair.Put(fmt.Sprint(names, "/enrolments/", e.TeamID), `{"state": "approved"}`).Expect(204)
	}
	w.chair.Post(names+"/announcements", `{"body": "The test texts come tomorrow."}`).Expect(204)
	w.alpha.Get(names).Has("The test texts come tomorrow.")
	w.expectDownload(w.alpha, names+"/splits/train", []string{"Abrex"}, []string{"Elvan"})
	w.alpha.Get(names + "/splits/test").Expect(403)
	w.expectMentionsKept()
}

// expectDownload checks the text of all of a zip's files, with their names.
func (w *workshop) expectDownload(c *servertest.Client, path string, has, lacks []string) {
	w.t.Helper()
	body := c.Get(path).Expect(200).Body
	zipped, err := zip.NewReader(bytes.NewReader(body), int64(len(body)))
	servertest.Check(w.t, err)
	var text strings.Builder
	for _, file := range zipped.File {
		content, err := file.Open()
		servertest.Check(w.t, err)
		fmt.Fprintln(&text, file.Name)
		_, err = io.Copy(&text, content)
		servertest.Check(w.t, err)
	}
	for _, wanted := range has {
		if !strings.Contains(text.String(), wanted) {
			w.t.Errorf("%s lacks %q:\n%.3000s", path, wanted, text.String())
		}
	}
	for _, secret := range lacks {
		if strings.Contains(text.String(), secret) {
			w.t.Errorf("%s holds %q:\n%.3000s", path, secret, text.String())
		}
	}
}

func (w *workshop) expectMentionsKept() {
	w.t.Helper()
	run := asFile("run.csv", []byte(rightRelations))
	for _, member := range []*servertest.Client{w.alpha, w.beta} {
		member.Get(relations + "/splits/test").Expect(403)
		member.Get(relations + "/splits/test/example-run").Expect(403)
		member.SubmitFiles(relations+"/checks", run).Expect(403)
		member.SubmitFiles(relations+"/runs", run).Expect(403)
		member.Get(names + "/splits/test?labels=true").Expect(403)
	}
}

// expectBlind tries every way to a score of Alpha's or to the gold, as each team and in a preview.
func (w *workshop) expectBlind(task string) {
	w.t.Helper()
	figures := []string{`"tp"`, `"f1"`, `"rank"`}
	for _, member := range []*servertest.Client{w.alpha, w.beta} {
		member.Get(task + "/leaderboard").Expect(200).Lacks(figures...)
		member.Get(task+"/leaderboard?format=csv").Lacks("1.0", "0.5", "0.6")
		member.Get(task + "/runs").Expect(200).Lacks(figures...)
		member.Get(w.alphaRun).Lacks(figures...)
		for _, path := range []string{
			w.alphaRun + "/breakdown", w.alphaRun + "/errors", w.alphaRun + "/errors.csv",
			task + "/splits/test?labels=true", task + "/all-runs", task + "/hard-items", task + "/participants",
			task + "/phases/main/paper-kit", task + "/phases/main/archive", workshopPath + "/paper-kit",
		} {
			if status := member.Get(path).Status; status != http.StatusForbidden && status != http.StatusNotFound {
				w.t.Errorf("%s answers a team with %d", path, status)
			}
		}
	}
	w.beta.Get(w.alphaRun+"/file").Lacks("drug", "effect")
	w.chair.Get(fmt.Sprint(task, "/leaderboard?as_team=", w.teamIDs["Alpha"])).Expect(200).Lacks(figures...)
	w.chair.Get(task + "/leaderboard").Has(figures...)
	w.expectHiddenFromOutsiders()
}

func (w *workshop) send(member *servertest.Client, task, run string) (path string) {
	w.t.Helper()
	receipt := member.Run(task, []byte(run), "confirm", "true")
	if receipt.Score != nil {
		w.t.Errorf("the receipt of a blind run has the score %+v", receipt.Score)
	}
	return fmt.Sprint(v1, "/runs/", receipt.ID)
}

// namesIn is a run that finds both drugs of these documents.
func namesIn(documents ...string) (run string) {
	texts := map[string]string{"c": "Elvan Fenic", "d": "Ibrex Jolin", "e": "Kavid Lexor"}
	for _, id := range documents {
		first, second, _ := strings.Cut(texts[id], " ")
		run += fmt.Sprintf("%[1]s.s0|0-4|%[2]s|drug\n%[1]s.s0|13-17|%[3]s|drug\n", id, first, second)
	}
	return run
}

const rightRelations = "e1,e2,prediction\nc.e0,c.e1,effect\nd.e0,d.e1,none\ne.e0,e.e1,mechanism\n"

// 2 March.
func (w *workshop) findNames() {
	w.Clock.Advance(day)
	w.expectDownload(w.alpha, names+"/splits/test?format=jsonl", []string{"Elvan boosts"}, []string{"c.e0", "effect"})
	w.alphaRun = w.send(w.alpha, "names", namesIn("c", "d", "e"))
	w.expectBlind(names)
	w.expectMentionsKept()
}

// On 3 March the names have closed, and Beta has sent nothing. Its extra time ends after the relations were to open.
func (w *workshop) giveExtraTime() {
	w.Clock.Advance(day)
	w.beta.Upload("names", []byte(namesIn("c"))).Expect(403)
	grant := fmt.Sprintf(`{"team_id": %d, "closes": "2027-03-05 00:00 UTC"}`, w.teamIDs["Beta"])
	confirmed(w.t, posting(w.chair, grant), names+"/phases/main/grants", "relations").Expect(204)

	w.Clock.Advance(day)
	w.expectMentionsKept()
	w.alpha.Get(relations).Has("awaits_mentions").Lacks("Beta")
	w.alpha.Upload("names", []byte(namesIn("c"))).Expect(403)
	w.betaRun = w.send(w.beta, "names", namesIn("c"))
	w.chair.Post(names+"/phases/main/publication", "").Expect(409)
	w.expectBlind(names)
}

// On 5 March the mentions are out, and so the names cannot be reopened.
func (w *workshop) findRelations() {
	w.Clock.Advance(day)
	w.expectDownload(w.alpha, relations+"/splits/test?format=jsonl", []string{"c.e0"}, []string{`"label"`})
	grant := fmt.Sprintf(`{"team_id": %d, "closes": "2027-03-07 00:00 UTC"}`, w.teamIDs["Beta"])
	w.chair.Post(names+"/phases/main/grants?confirm=true", grant).Expect(409).Has("closed for good")
	reopened := strings.Replace(w.chair.Get(names+"/definition").Text(), "2027-03-03", "2027-03-07", 1)
	sendYAML(w.chair, http.MethodPost, workshopPath+"/tasks?confirm=true", reopened).Expect(409)
	w.beta.Upload("names", []byte(namesIn("c", "d", "e"))).Expect(403)
	w.expectBlind(names)

	w.alphaRun = w.send(w.alpha, "relations", strings.Replace(rightRelations, "mechanism", "effect", 1))
	w.betaRun = w.send(w.beta, "relations", rightRelations)
	w.expectBlind(relations)
}

func (w *workshop) publish() {
	const both = `{"phases": ["names/main", "relations/main"]}`
	w.chair.Post(workshopPath+"/publication", both).Expect(409)
	w.expectBlind(names)
	w.Clock.Advance(3 * day)
	w.expectBlind(relations)
	w.alpha.Post(workshopPath+"/publication", both).Expect(403)
	w.chair.Post(workshopPath+"/publication", both).Expect(204)

	// Beta found 2 of the 6 names. Alpha has 1 of its 2 relations right, of 2.
	for task, want := range map[string]string{"names": "1 Alpha 1, 2 Beta 0.5", "relations": "1 Beta 1, 2 Alpha 0.5"} {
		var rows []string
		for _, entry := range w.alpha.Board(task, "").Entries {
			rows = append(rows, fmt.Sprint(entry.Rank, " ", entry.Team, " ", entry.Score.Ranking().F1))
		}
		if got := strings.Join(rows, ", "); got != want {
			w.t.Errorf("the board of %s is %q, want %q", task, got, want)
		}
	}
	w.alpha.Get(relations + "/splits/test?labels=true").Expect(403)
	w.alpha.Get(w.betaRun + "/file").Lacks("effect")
	w.expectHiddenFromOutsiders()
}

func (w *workshop) export() {
	query := url.Values{"phase": {"names/main", "relations/main"}}.Encode()
	kit := []string{"tables/teams.csv", "tasks/names/main/", "tasks/relations/main/", "Alpha", "Beta"}
	w.expectDownload(w.chair, workshopPath+"/paper-kit?"+query, kit, []string{"@example.org"})
	w.chair.Get(relations+"/participants?format=csv").Expect(200).Has("member.of.alpha@example.org", "Beta")
	for _, task := range []string{names, relations} {
		path := task + "/phases/main/archive"
		w.alpha.Get(path).Expect(403)
		w.expectDownload(w.chair, path, []string{"Alpha"}, []string{"@example.org"})
		body := w.chair.Get(path).Body
		result, err := archive.Verify(w.t.Context(), bytes.NewReader(body), int64(len(body)))
		servertest.Check(w.t, err)
		if !result.Matches || len(result.Board) != 2 || result.Board[0].F1 != 1 || result.Board[1].F1 != 0.5 {
			w.t.Errorf("the archive of %s gives %+v", task, result)
		}
	}
	confirmed(w.t, putting(w.chair, ""), relations+"/gold/release", "answers").Expect(204)
	w.expectDownload(w.alpha, relations+"/splits/test?labels=true&format=jsonl", []string{`"label"`}, nil)
	w.expectHiddenFromOutsiders()
}
