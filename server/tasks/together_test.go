package tasks_test

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io/fs"
	"testing"

	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/servertest"
)

const resultsPage = "/campaigns/workshop/organize/results"

// play leaves the relations open, with Alpha ahead in the names and Beta in the relations.
func (w *workshop) play() {
	w.alpha.Run("names", w.run("names", 0))
	w.beta.Run("names", w.run("names", 3))
	w.closeNames()
	w.alpha.Run("relations", w.run("relations", 3))
	w.beta.Run("relations", w.run("relations", 0))
}

func (w *workshop) expectState(state contest.PhaseState, slugs ...string) {
	w.t.Helper()
	for _, slug := range slugs {
		if got := w.Visitor().Board(slug, "").Phase.State; got != state {
			w.t.Errorf("%s is %s, want %s", slug, got, state)
		}
	}
}

func fileIn(t *testing.T, reply *servertest.Reply, name string) []string {
	t.Helper()
	files, err := zip.NewReader(bytes.NewReader(reply.Expect(200).Body), int64(len(reply.Body)))
	servertest.Check(t, err)
	content, err := fs.ReadFile(files, name)
	servertest.Check(t, err)
	return []string{string(content)}
}

func TestSubtasksArePublishedAllOrNone(t *testing.T) {
	w := startWorkshop(t)
	w.play()
	w.chair.Get(resultsPage).Has("Ready to publish", "has not closed yet", "names cannot be reopened").
		Press("Publish the results").Expect(409).Has("Nothing was published, because of task relations")
	w.expectState(contest.Closed, "names")

	w.Clock.Advance(8 * day)
	w.alpha.Submit(resultsPage+"/publish", "phase", "names/main").Expect(403)
	w.chair.Submit(resultsPage + "/publish").Expect(422).Has("Choose at least one phase")
	w.chair.Submit(resultsPage+"/publish", "phase", "names/main", "phase", "names/other").Expect(404)
	w.chair.Submit(resultsPage+"/publish", "phase", "names/main", "phase", "sample").
		Expect(422).Has("not in the campaign workshop")
	w.expectState(contest.Closed, "names", "relations")

	w.chair.Post("/api/v1/campaigns/workshop/publication", `{"phases": ["names/main", "relations", "names"]}`).
		Expect(204)
	w.expectState(contest.Published, "names", "relations")
	w.chair.Submit(resultsPage+"/publish", "phase", "names/main", "phase", "relations/main").Expect(303)
	w.chair.Get("/campaigns/workshop/organize/log").Has("Published phase main of names and phase main of relations")
	w.chair.Get(resultsPage).Has("No blind phase waits")
}

func TestOneKitHasTheTeamsAcrossTheSubtasks(t *testing.T) {
	w := startWorkshop(t)
	w.play()
	w.TeamIn("workshop", "Able").Run("relations", w.run("relations", 5), "paper_url", "https://example.org/able")
	f1 := func(slug string, row int) float64 { return w.chair.Board(slug, "").Entries[row].Score.Ranking().F1 }
	kit := w.chair.Get(resultsPage + "/paper-kit")
	const table = "Team,names rank,names F1,relations rank,relations F1\nAble,,,3,%v\nAlpha,1,1,2,%v\nBeta,2,%v,1,1\n"
	want := fmt.Sprintf(table, f1("relations", 2), f1("relations", 1), f1("names", 1))
	expectSentence(t, fileIn(t, kit, "tables/teams.csv"), want)
	for _, slug := range []string{"names", "relations"} {
		alone := w.chair.Get("/organize/tasks/" + slug + "/phases/main/paper-kit")
		expectSentence(t, fileIn(t, kit, "tasks/"+slug+"/main/tables/runs.csv"), fileIn(t, alone, "tables/runs.csv")[0])
	}
	expectSentence(t, fileIn(t, kit, "tasks/relations/main/systems.md"), "Paper: <https://example.org/able>")
	archive := w.chair.Get("/organize/tasks/relations/phases/main/archive")
	expectSentence(t, fileIn(t, archive, "board.html"), `href="https://example.org/able"`)
	chosen := w.chair.Get("/api/v1/campaigns/workshop/paper-kit?phase=relations/main&phase=names")
	expectSentence(t, fileIn(t, chosen, "tables/teams.csv"), "Team,relations rank,relations F1,names rank")
	w.alpha.Get(resultsPage + "/paper-kit").Expect(403)
	w.chair.Get(resultsPage + "/paper-kit?phase=sample").Expect(422)
}

func TestOneTaskShowsNoSignOfSubtasks(t *testing.T) {
	w := startWorkshop(t)
	pages := []string{"/campaigns/workshop/organize", "/organize/tasks/names"}
	for _, page := range pages {
		w.chair.Get(page).Has(resultsPage)
	}
	servertest.Check(t, w.Tasks.Delete(t.Context(), contest.Operator, "relations"))
	for _, page := range pages {
		w.chair.Get(page).Lacks(resultsPage, "gold mentions")
	}
	w.Organizer().Get("/organize").Lacks("/organize/results")
}
