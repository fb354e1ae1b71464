package scoring_test

import (
	"archive/zip"
	"encoding/json"
	"io/fs"
	"math"
	"os"
	"path"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ddiboard/ddiboard/scoring"
)

// holds checks every figure of want, however deep, against got.
func holds(t *testing.T, name string, got, want json.RawMessage) {
	t.Helper()
	var gotFields, wantFields map[string]json.RawMessage
	if json.Unmarshal(want, &wantFields) == nil {
		if err := json.Unmarshal(got, &gotFields); err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		for key, field := range wantFields {
			holds(t, name+"."+key, gotFields[key], field)
		}
		return
	}
	var gotFigure, wantFigure float64
	if json.Unmarshal(got, &gotFigure) != nil || json.Unmarshal(want, &wantFigure) != nil ||
		math.Abs(gotFigure-wantFigure) > 1e-6 {
		t.Errorf("%s = %s, want %s", name, got, want)
	}
}

func TestRunsThatOthersPublished(t *testing.T) {
	dir := os.Getenv("DDIBOARD_TEST_RUNS")
	if dir == "" {
		t.Skip("set DDIBOARD_TEST_RUNS to a folder of run files with their expected.json")
	}
	var expected map[string]struct {
		Task, Refused string
		Score         json.RawMessage
	}
	err := json.Unmarshal(must(os.ReadFile(filepath.Join(dir, "expected.json"))), &expected)
	if err != nil || len(expected) == 0 {
		t.Fatalf("expected.json has %d entries: %v", len(expected), err)
	}
	names, pairs := officialFixture(t, "ddi2013-ner"), officialFixture(t, "ddi2013")
	pairs = newFixture(pairs.task, pairs.split, scoring.WithLocator(func(id string) string {
		if scoring.Holds(names.blind, id) {
			return "the drug-name test"
		}
		return ""
	}))
	// What the refusal must say, by what the cause in expected.json says.
	causes := map[string]string{
		"drug-name test":  "it belongs to the drug-name test",
		"from 18 on":      "\n  line 18: \"[(",
		"negative offset": "line 925: the mention has a negative offset",
	}
	for name, entry := range expected {
		t.Run(name, func(t *testing.T) {
			f := map[string]fixture{"ddi2013": pairs, "ddi2013-ner": names}[entry.Task]
			file := string(must(os.ReadFile(filepath.Join(dir, name))))
			if entry.Refused == "" {
				holds(t, "score", must(json.Marshal(f.scorer.Score(f.read(t, file)))), entry.Score)
				return
			}
			message := f.refusal(t, file).Error()
			for cause, want := range causes {
				if strings.Contains(entry.Refused, cause) && !strings.Contains(message, want) {
					t.Errorf("the refusal lacks %q:\n%s", want, message)
				}
			}
		})
	}
}

func TestOfficialGoldScoresOne(t *testing.T) {
	for name, want := range map[string]int{"ddi2011": 755, "ddi2013": 979, "ddi2013-ner": 686} {
		f := officialFixture(t, name)
		run := f.read(t, f.write(f.split.Gold(f.task.Kind)))
		if got := f.scorer.Score(run).Ranking(); got != scoring.NewMeasures(want, 0, 0) || len(run.Notices) > 0 {
			t.Errorf("%s: the gold scores %+v with notices %q, want %d of %[4]d", name, got, run.Notices, want)
		}
	}
}

func TestTheAuthorsBratFilesAreAPerfectRun(t *testing.T) {
	f := officialFixture(t, "ddi2013-ner")
	release := must(zip.OpenReader(filepath.Join(os.Getenv("DDIBOARD_CORPORA"), "DDICorpus-2013-brat.zip")))
	defer release.Close()
	var files []string
	for _, doc := range f.blind.Documents() {
		for _, extension := range []string{".ann", ".txt"} {
			name := path.Join("DDICorpusBrat/Test", doc.Source, doc.Name+extension)
			files = append(files, name, string(must(fs.ReadFile(release, name))))
		}
	}
	if got := f.scorer.Score(f.read(t, zipped(files...))).Ranking(); got != scoring.NewMeasures(686, 0, 0) {
		t.Errorf("they score %+v", got)
	}
}
