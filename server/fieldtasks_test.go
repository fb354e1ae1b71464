package server_test

import (
	"bytes"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/ddiboard/ddiboard/corpus/corpustest"
	"github.com/ddiboard/ddiboard/scoring"
	"github.com/ddiboard/ddiboard/scoring/archive"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/servertest"
	"github.com/ddiboard/ddiboard/server/store/storetest"
	"github.com/ddiboard/ddiboard/server/taskfile"
	"github.com/ddiboard/ddiboard/server/tasks"
)

// A fieldTask is another group's shared task, with a run and what its own scorer gives that run.
type fieldTask struct {
	name string
	// keys are those of the task file that say what the task is. Paths are under DDIBOARD_TEST_FIELD.
	keys string
	// run is a path. If it is empty, the run is the labelled download of the test split.
	run string
	// figure ends the text of summarize.
	figure string
}

const (
	cdrSample      = "corpus: {train: cdr/CDR_DevelopmentSet.PubTator.txt, test: cdr/CDR_sample.gold.PubTator}\n"
	chemProtSample = "corpus: {train: chemprot/chemprot_test_gs, test: chemprot/chemprot_sample}\n" +
		"labels: ['CPR:3', 'CPR:4', 'CPR:5', 'CPR:6', 'CPR:9']\n"
)

var fieldTasks = []fieldTask{{
	name: "chemprot", keys: chemProtSample + "kind: classification",
	run: "chemprot/chemprot_sample_predictions.tsv", figure: "121 21 118 0.6352",
}, {
	name: "semeval2010",
	keys: "corpus: {train: semeval2010/TRAIN_FILE.TXT, test: semeval2010/TEST_FILE_FULL.TXT}\n" +
		"kind: classification\nrank_by: mean_f1",
	run: "semeval2010/run.txt", figure: " 0.8362",
}, {
	name: "cdr-relations", keys: cdrSample + "kind: document-relations",
	run: "cdr/CDR_sample.test.CID.PubTator", figure: "90 533 33 0.2413",
}, {
	name: "cdr-concepts", keys: cdrSample + "kind: concepts\nlabels: [Disease]",
	run: "cdr/CDR_sample.test.DNER.PubTator", figure: "149 57 65 0.7095",
}, {
	name: "cdr-mentions", keys: cdrSample + "kind: entities\nlabels: [Disease]",
	run: "cdr/CDR_sample.test.DNER.PubTator", figure: "303 105 121 0.7284",
}, {
	name: "aimed", keys: "corpus: {train: ppi/AIMed-train.xml, test: ppi/AIMed-test.xml}\nkind: detection",
	figure: "191 0 0 1.0000",
}, {
	name: "end-to-end", keys: chemProtSample + "kind: end-to-end", figure: "239 0 0 1.0000",
}}

func summarize(m scoring.Measures) string {
	return fmt.Sprintf("%d %d %d %.4f", m.TP, m.FP, m.FN, m.F1)
}

// blindTask is a task file with one blind phase, main, and a published result.
func blindTask(keys string) string {
	return "slug: course\ntitle: Course\ncredit: By its authors.\n" + keys +
		"\npublished: [{system: Last year’s best, f1: 0.641, source: A paper}, {system: A guess, f1: 0.2}]" +
		"\nphases: [{slug: main, feedback: none, counts: best}]"
}

// applyField applies a task file as if it lay in the folder of the field's corpora.
func applyField(t *testing.T, s *servertest.Server, file string) {
	t.Helper()
	definition, err := taskfile.Parse([]byte(file))
	servertest.Check(t, err)
	beside := filepath.Join(filepath.Dir(corpustest.Field(t, "cdr")), "task.yaml")
	files := &tasks.CorpusFiles{Files: definition.FilesBeside(beside)}
	_, err = s.Tasks.Apply(t.Context(), contest.Operator, tasks.Edit{Definition: definition, Files: files})
	servertest.Check(t, err)
}

func TestTheFieldsTasksRunThroughABlindPhase(t *testing.T) {
	t.Parallel()
	corpustest.Field(t, "cdr")
	for _, task := range fieldTasks {
		t.Run(task.name, func(t *testing.T) { task.play(t) })
	}
}

func (task fieldTask) play(t *testing.T) {
	const api, desk = "/api/v1/tasks/course", "/organize/tasks/course"
	s := servertest.Start(t, storetest.SQLite(t))
	applyField(t, s, blindTask(task.keys))
	alpha, beta, organizer := s.Team("Alpha"), s.Team("Beta"), s.Organizer()

	formats := servertest.Decode[contest.TaskView](alpha.Get(api).Expect(200)).Formats
	blind := alpha.Get(api + "/splits/test").Expect(200)
	name := blind.Header.Get("Content-Disposition")
	if !strings.Contains(name, fmt.Sprint("test-", formats[0], ".zip")) {
		t.Errorf("the default download is %s, and the formats are %s", name, formats)
	}
	alpha.Get(api + "/splits/test?labels=true").Expect(403)

	var file []byte
	if task.run == "" {
		file = organizer.Get(api + "/splits/test?labels=true").Expect(200).Body
	} else {
		file = corpustest.Must(os.ReadFile(corpustest.Field(t, task.run)))
	}
	files := []servertest.File{{Field: "file", Name: "run", Content: file}}
	alpha.SubmitFiles("/tasks/course/upload", files, "do", "check").Expect(200).Has("not yet uploaded")
	run := alpha.Run("course", file)
	rival := beta.Run("course", beta.Get(api+"/splits/test/example-run").Expect(200).Body, "confirm", "true")
	if run.Score != nil || len(alpha.Board("course", "").Entries) > 0 {
		t.Error("a score shows in the blind phase")
	}
	alpha.Get(runPath(run.ID) + "/errors").Expect(403)

	organizer.Submit(desk + "/phases/main/publish").Expect(303)
	board := s.Visitor().Board("course", "")
	expectPlaces(t, board, "1 Alpha, 2 Beta")
	if got := summarize(board.Entries[0].Score.Ranking()); !strings.HasSuffix(got, task.figure) {
		t.Errorf("the board has %s, and the official scorer gives %s", got, task.figure)
	}
	figure := task.figure[strings.LastIndex(task.figure, " ")+1:]
	alpha.Get(runPath(run.ID)).Expect(200).Has(figure)
	alpha.Get("/tasks/course/leaderboard").Expect(200).Has(figure, "Last year’s best", "A paper", "A guess")
	organizer.Get(runPath(rival.ID) + "/errors").Expect(200).Has("<mark")
	organizer.Get(fmt.Sprint("/compare?a=", run.ID, "&b=", rival.ID)).Expect(200).Has("Run A is better", "<mark")
	missed := organizer.Get(desk + "/missed").Expect(200)
	if task.run != "" {
		missed.Has("Missed by 2 of 2 teams")
	}
	if kit := unzipped(t, organizer.Get(desk+"/phases/main/paper-kit").Expect(200)); !strings.Contains(kit, figure) {
		t.Errorf("the paper kit lacks %s", figure)
	}
	zip := organizer.Get(desk + "/phases/main/archive").Expect(200).Body
	verified, err := archive.Verify(t.Context(), bytes.NewReader(zip), int64(len(zip)))
	servertest.Check(t, err)
	if !verified.Matches || verified.Runs != 2 {
		t.Errorf("the archive verifies as %+v", verified)
	}
	if task.name == "aimed" { // the others have the words in their mentions and notes
		expectNoDrugs(t, s, organizer)
	}
}

var (
	drugWords = regexp.MustCompile(`(?i).{0,40}(drug|interact|\bddi\b).{0,40}`)
	// notOurWords are the corpus's sentences, what a file calls its fields, and the names of formats and methods.
	notOurWords = regexp.MustCompile(`(?s)<p class="sentence.*?</p>|attribute "interaction"|` +
		`DrugProt|self-interaction|like the DDI challenges`)
)

// expectNoDrugs walks the pages of a server whose only task, course, is not about drugs.
func expectNoDrugs(t *testing.T, s *servertest.Server, organizer *servertest.Client) {
	t.Helper()
	for _, task := range servertest.Decode[struct{ Tasks []contest.TaskView }](organizer.Get("/api/v1/tasks")).Tasks {
		if task.Slug != "course" {
			file := organizer.Get("/organize/tasks/" + task.Slug + "/task.yaml").Expect(200).Text()
			s.Apply("draft: true\n" + strings.Replace(file, "draft: false\n", "", 1))
		}
	}
	pages := map[string]*servertest.Client{"/": s.Visitor(), "/try": s.Visitor(), "/compare?a=1&b=2": organizer}
	for _, route := range s.Routes() {
		isOfTask := strings.Contains(route.Path, ":task") || strings.HasPrefix(route.Path, "/runs/")
		if route.Method == http.MethodGet && isOfTask && !strings.HasPrefix(route.Path, "/api/") {
			pages[paths(route)[0]] = organizer
		}
	}
	pages["/runs/2/errors"] = organizer
	delete(pages, "/organize/tasks/course/settings") // it offers the built-in corpora
	for _, name := range []string{"majority", "cooccurrence", "dictionary", "naive-bayes", "forest", "crf", "bilstm"} {
		pages["/tasks/course/baselines/"+name] = organizer
	}
	for path, client := range pages {
		reply := client.Get(path)
		if reply.Status >= 500 {
			t.Errorf("%s has status %d", path, reply.Status)
		}
		if !strings.HasPrefix(reply.Header.Get("Content-Type"), "text/html") {
			continue
		}
		for _, words := range drugWords.FindAllString(notOurWords.ReplaceAllString(reply.Text(), ""), -1) {
			t.Errorf("%s says %q", path, words)
		}
	}
}
