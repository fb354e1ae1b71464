package tasks_test

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/builtin"
	"github.com/ddiboard/ddiboard/corpus/download"
	"github.com/ddiboard/ddiboard/corpus/format"
	"github.com/ddiboard/ddiboard/corpus/importer"
	"github.com/ddiboard/ddiboard/scoring"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/servertest"
	"github.com/ddiboard/ddiboard/server/store"
	"github.com/ddiboard/ddiboard/server/taskfile"
	"github.com/ddiboard/ddiboard/server/tasks"
)

// The clock starts on 1 March at 09:00. The names close on the 2nd, and the relations on the 9th.
const (
	namesPhase = "{slug: main, feedback: none, counts: chosen, " +
		"opens: 2027-03-01 00:00 UTC, closes: 2027-03-02 09:00 UTC}"
	relationsPhase = "{slug: main, feedback: none, opens: 2027-03-01 00:00 UTC, closes: 2027-03-09 09:00 UTC}"
	day            = 24 * time.Hour
)

// A workshop is a campaign with the tasks names and relations, on the same documents, and the teams Alpha and Beta.
type workshop struct {
	*servertest.Server
	chair, alpha, beta *servertest.Client
	t                  *testing.T
}

func newWorkshop(t *testing.T, at store.Location) *workshop {
	t.Helper()
	w := &workshop{Server: servertest.Start(t, at), t: t}
	w.chair = w.Person("Chair")
	w.ApplyCampaign("slug: workshop\ntitle: Drugs & more\norganizers: [chair@example.org]")
	w.alpha, w.beta = w.TeamIn("workshop", "Alpha"), w.TeamIn("workshop", "Beta")
	w.mustApply("names", namesPhase)
	w.mustApply("relations", relationsPhase)
	return w
}

func sampleTask(t *testing.T) corpus.Task {
	sample, err := builtin.Find("sample")
	servertest.Check(t, err)
	return sample.Task
}

func filesOf(t *testing.T, split *corpus.Split) importer.Source {
	var zip bytes.Buffer
	servertest.Check(t, download.WriteLabelled(&zip, sampleTask(t), format.XML, split))
	return importer.Source{Files: []importer.File{{Name: "split.zip", Content: zip.Bytes()}}}
}

// edit is of a task on the sample's documents, which finds names if its slug says so.
func (w *workshop) edit(slug, phases string, more ...string) tasks.Edit {
	w.t.Helper()
	kind := corpus.Classification
	if strings.HasPrefix(slug, "names") {
		kind = corpus.Entities
	}
	const file = "campaign: workshop\nslug: %s\ntitle: Find %[1]s\nkind: %s\n" +
		"corpus: {train: a, test: b}\nphases: [%s]\n%s"
	d, err := taskfile.Parse(fmt.Appendf(nil, file, slug, kind, phases, strings.Join(more, "\n")))
	servertest.Check(w.t, err)
	sample := builtin.Sample()
	files := taskfile.Files{Train: filesOf(w.t, sample.Train), Test: filesOf(w.t, sample.Test)}
	return tasks.Edit{Definition: d, Files: &tasks.CorpusFiles{Files: files}}
}

func (w *workshop) apply(slug, phases string, more ...string) (*tasks.Applied, error) {
	w.t.Helper()
	return w.Tasks.Apply(w.t.Context(), contest.Operator, w.edit(slug, phases, more...))
}

func (w *workshop) mustApply(slug, phases string, more ...string) *tasks.Applied {
	w.t.Helper()
	applied, err := w.apply(slug, phases, more...)
	servertest.Check(w.t, err)
	return applied
}

// run is right but for the first few documents, which it leaves unanswered.
func (w *workshop) run(slug string, skipped int) []byte {
	w.t.Helper()
	task, err := w.Tasks.Get(w.t.Context(), contest.Operator, slug)
	servertest.Check(w.t, err)
	gold := w.testGold(slug)
	blind := gold.Blind(task.Spec)
	answers := gold.Gold(task.Kind)
	copy(answers, blind.NoAnswers()[:skipped])
	var file bytes.Buffer
	servertest.Check(w.t, scoring.WriteRun(&file, task.Spec, blind, answers))
	return file.Bytes()
}

func (w *workshop) testGold(slug string) *corpus.Split {
	w.t.Helper()
	req, task, err := w.State.ReadTask(w.t.Context(), contest.Operator, slug)
	servertest.Check(w.t, err)
	gold := &corpus.Split{Name: corpus.Test}
	for stored, err := range req.DB.Documents(task.Gold(corpus.Test).ID) {
		servertest.Check(w.t, err)
		gold.Add(stored.Document, stored.Relations)
	}
	return gold
}

func (w *workshop) teamID(member *servertest.Client) int64 {
	w.t.Helper()
	campaign, err := w.Campaigns.Get(w.t.Context(), w.Viewer(member), "workshop")
	servertest.Check(w.t, err)
	return campaign.Role.TeamID
}

func (w *workshop) grantTime(member *servertest.Client, after time.Duration) error {
	grant := tasks.Grant{Phase: "main", TeamID: w.teamID(member), Closes: new(servertest.Epoch.Add(after))}
	return w.Tasks.Grant(w.t.Context(), contest.Operator, "names", grant)
}

// expectMentions checks every way in which a team could get at the relation task's test split.
func (w *workshop) expectMentions(status int) {
	w.t.Helper()
	for _, prefix := range []string{"", "/api/v1"} {
		w.alpha.Get(prefix + "/tasks/relations/splits/test").Expect(status)
		w.Visitor().Get(prefix + "/tasks/relations/splits/test/example-run").Expect(status)
	}
	file := []servertest.File{{Field: "file", Name: "run.txt", Content: w.run("relations", 0)}}
	w.alpha.SubmitFiles("/api/v1/tasks/relations/checks", file).Expect(status)
}

func expectRefusal(t *testing.T, err error, words string) {
	t.Helper()
	if _, refused := errors.AsType[*contest.Error](err); !refused || !strings.Contains(err.Error(), words) {
		t.Errorf("got %v, want a refusal with %q", err, words)
	}
}

func expectSentence(t *testing.T, sentences []string, words string) {
	t.Helper()
	if !strings.Contains(strings.Join(sentences, "\n"), words) {
		t.Errorf("%q lacks %q", sentences, words)
	}
}
