package scoring_test

import (
	"encoding/json"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/scoring"
)

// holds checks every figure of want, however deep, against got.
func holds(t *testing.T, path string, got, want json.RawMessage) {
	t.Helper()
	var gotFields, wantFields map[string]json.RawMessage
	if json.Unmarshal(want, &wantFields) == nil {
		if err := json.Unmarshal(got, &gotFields); err != nil {
			t.Fatalf("%s: %v", path, err)
		}
		for key, field := range wantFields {
			holds(t, path+"."+key, gotFields[key], field)
		}
		return
	}
	var gotFigure, wantFigure float64
	if json.Unmarshal(got, &gotFigure) != nil || json.Unmarshal(want, &wantFigure) != nil || math.Abs(gotFigure-wantFigure) > 1e-6 {
		t.Errorf("%s = %s, want %s", path, got, want)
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
	if err := json.Unmarshal(must(os.ReadFile(filepath.Join(dir, "expected.json"))), &expected); err != nil || len(expected) == 0 {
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
			f, file := map[string]fixture{"ddi2013": pairs, "ddi2013-ner": names}[entry.Task], string(must(os.ReadFile(filepath.Join(dir, name))))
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

// withCounts answers so that exactly tp interactions and fp other pairs are called interactions.
func withCounts(gold []corpus.Label, tp, fp int) corpus.Answers {
	labels := make([]corpus.Label, len(gold))
	for i, label := range gold {
		left := &tp
		if label == corpus.None {
			left = &fp
		}
		if *left > 0 {
			*left--
			labels[i] = corpus.Untyped
		}
	}
	return corpus.Answers{Labels: labels}
}
