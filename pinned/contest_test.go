package pinned

import (
	"encoding/json"
	"net/url"
	"os"
	"path/filepath"
	"testing"
)

// It has no public share, which a new task draws at random, and no daily quota, which midnight renews.
const springSettings = `
description: Find which pairs interact, and how.
registration: approval
terms: Use the data for research only.
phases:
  - {slug: practice, split: dev, feedback: errors, counts: chosen}
  - {slug: final, feedback: none, counts: best, runs_total: 2}
`

const (
	spring = "/tasks/spring"
	desk   = "/organize/tasks/spring"
)

// A contest is the task spring, played step by step. Teams and runs are numbered from 1, as they come.
type contest struct {
	*transcript
	visitor, alpha, beta, organizer *viewer
}

func TestAContestThroughTheAPI(t *testing.T) {
	t.Parallel()
	onBoth(t, func(t *testing.T, db database) {
		addOrganizer(t, db)
		applyOwnTask(t, db, "spring", "classification", springSettings)
		visitor := serve(t, db)
		visitor.awaitImport("sample")
		c := contest{
			transcript: &transcript{t: t},
			visitor:    visitor,
			alpha:      visitor.register("alpha"),
			beta:       visitor.register("beta"),
			organizer:  visitor.logIn("organizer"),
		}
		c.enrol()
		c.practise()
		c.sendBlindRuns()
		c.correctTheGold()
		c.finish()
		c.compare("contest")
	})
}

// askAll records what a visitor, a team and an organizer get at one path.
func (c contest) askAll(path string) {
	for _, v := range []*viewer{c.visitor, c.alpha, c.organizer} {
		c.record(v.get(path))
	}
}

func (c contest) enrol() {
	c.record(c.alpha.post("/teams", `{"name": "Alpha", "affiliation": "Alpha Lab"}`))
	c.record(c.beta.post("/teams", `{"name": "alpha"}`))
	c.record(c.beta.post("/teams", `{"name": "Beta"}`))
	var me struct{ Team struct{ Invitation string } }
	check(c.t, json.Unmarshal(c.alpha.get("/me").body, &me))
	c.record(c.visitor.register("colleague").post("/teams/join", `{"invitation": "`+me.Team.Invitation+`"}`))
	c.askAll("/me")
	c.record(c.visitor.get("/tasks"))
	c.askAll(spring + "/splits/test")
	for _, team := range []*viewer{c.alpha, c.beta} {
		c.record(team.post(spring+"/terms", "{}"))
		c.record(team.post(spring+"/enrolment", "{}"))
	}
	c.record(c.alpha.upload(spring+"/runs", "practice", "dev-poor"))
	for _, team := range []string{"1", "2"} {
		c.organizer.submit(desk, desk+"/enrolments/"+team, url.Values{"approve": {"true"}})
	}
	c.organizer.submit(desk, desk+"/announcements", url.Values{"body": {"The final has begun."}})
	c.askAll(spring)
	c.record(c.alpha.get(spring + "/splits/test"))
}

// practise sends the runs 1 to 3.
func (c contest) practise() {
	c.record(c.alpha.upload(spring+"/checks", "practice", "dev-poor"))
	c.record(c.alpha.upload(spring+"/runs", "practice", "entities-good"))
	c.record(c.alpha.upload(spring+"/runs", "practice", "dev-poor"))
	c.record(c.alpha.upload(spring+"/runs", "practice", "dev-good"))
	c.record(c.beta.upload(spring+"/runs", "practice", "dev-good"))
	c.record(c.alpha.post("/runs/1/choice", "{}"))
	c.record(c.visitor.get(spring + "/leaderboard?phase=practice"))
	c.askAll("/runs/1/errors")
	c.askAll("/runs/1/file")
	c.record(c.beta.get("/runs/1/errors"))
}

// sendBlindRuns sends the runs 4 to 7.
func (c contest) sendBlindRuns() {
	c.record(c.alpha.upload(spring+"/runs", "final", "classification-good"))
	c.record(c.alpha.upload(spring+"/runs", "final", "classification-fair"))
	c.record(c.alpha.upload(spring+"/runs", "final", "classification-poor"))
	c.record(c.alpha.upload(spring+"/runs", "final", "classification-good"))
	c.record(c.beta.upload(spring+"/runs", "final", "classification-fair"))
	c.record(c.beta.post("/runs/6/withdrawal", `{"reason": "The wrong file"}`))
	c.record(c.beta.upload(spring+"/runs", "final", "classification-poor"))
	c.record(c.beta.get(spring + "/runs"))
	c.askAll(spring + "/leaderboard")
	c.askAll(spring + "/leaderboard?format=csv")
	c.askAll(spring + "/splits/test?labels=true")
	c.askAll("/runs/4")
	c.askAll("/runs/4/breakdown")
	c.askAll("/runs/4/errors?kind=wrong-type")
	c.askAll("/compare?a=4&b=5")
	c.record(c.alpha.get("/runs/7"))
}

func (c contest) correctTheGold() {
	gold := desk + "/gold"
	labels := "d30.T2-T3 warning\nd32.T1-T2 none"
	c.organizer.submit(gold, gold+"/labels", url.Values{"labels": {labels}, "note": {"A second reading"}})
	c.organizer.submit(gold, gold+"/apply", url.Values{})
	await(c.t, "the correction", func() bool {
		return c.organizer.get(spring + "/leaderboard").has(`"gold_version":2`)
	})
	c.askAll(spring + "/leaderboard?format=csv&runs=all")
	c.record(c.organizer.get(spring + "/leaderboard?format=csv&gold=1"))
}

func (c contest) finish() {
	c.organizer.publish("spring", "final")
	c.record(c.beta.upload(spring+"/runs", "final", "classification-good"))
	c.record(c.visitor.get(spring + "/leaderboard"))
	c.record(c.visitor.get(spring + "/leaderboard?format=csv&cut=type:warning"))
	c.record(c.visitor.get(spring + "/leaderboard?format=csv&cut=source:labels&sort=team&reverse=true"))
	c.record(c.visitor.get("/compare?a=4&b=7"))
	c.record(c.visitor.get("/runs/6"))
	c.record(c.alpha.get(spring + "/splits/test?labels=true"))

	archive := filepath.Join(c.t.TempDir(), "archive.zip")
	check(c.t, os.WriteFile(archive, c.organizer.succeeded(c.organizer.page(desk+"/phases/final/archive")), 0o600))
	c.add("archive verify", ddiboard(c.t, "archive", "verify", "--json", archive))

	c.organizer.submit(desk, desk+"/release", url.Values{"release": {"true"}})
	c.askAll(spring + "/splits/test?labels=true")
	c.record(c.alpha.get("/runs/4/errors?kind=wrong-type"))
}

func TestBoardsOfTheOtherKinds(t *testing.T) {
	t.Parallel()
	onBoth(t, func(t *testing.T, db database) {
		others := []string{"detection", "entities"}
		for _, kind := range others {
			applyOwnTask(t, db, kind, kind, "phases: [{slug: main, feedback: scores}]")
		}
		visitor := serve(t, db)
		alpha := visitor.register("alpha")
		alpha.succeeded(alpha.post("/teams", `{"name": "Alpha"}`))
		tr := &transcript{t: t}
		for _, kind := range others {
			task := "/tasks/" + kind
			tr.record(visitor.get(task))
			tr.record(alpha.upload(task+"/runs", "main", kind+"-poor"))
			alpha.succeeded(alpha.upload(task+"/runs", "main", kind+"-good"))
			tr.record(visitor.get(task + "/leaderboard"))
			tr.record(visitor.get(task + "/leaderboard?format=csv&runs=all"))
		}
		tr.compare("boards")
	})
}
