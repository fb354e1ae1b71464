package scoring_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/builtin"
	"github.com/ddiboard/ddiboard/corpus/importer"
	"github.com/ddiboard/ddiboard/scoring"
)

func readCase(name string) string {
	return string(must(os.ReadFile(filepath.Join("testdata", "cases", name))))
}

func sampleDevFixture() fixture {
	return newFixture(must(builtin.Find("sample")).Task, builtin.Sample().Dev)
}

func toyNamesFixture() fixture {
	download := must(
		importer.ReadDownload(importer.Source{Paths: []string{filepath.Join("testdata", "cases", "toy-ner")}}),
	)
	return newFixture(download.Task, download.Labelled[corpus.Test])
}

func TestFilesAsTeamsWriteThem(t *testing.T) {
	pairs, names := sampleDevFixture(), toyNamesFixture()
	someRight, allRight := scoring.NewMeasures(2, 2, 16), scoring.NewMeasures(6, 0, 0)
	for _, c := range []struct {
		file       string
		fixture    fixture
		want       scoring.Measures
		prediction string
	}{
		{"A1-label-and-predict.jsonl", pairs, someRight, `key "predict"`},
		{"B1-correct-column.csv", pairs, someRight, `column "prediction"`},
		{"I3-columns-orient.json", pairs, someRight, `key "label"`},
		{"I5-index-key.jsonl", pairs, someRight, `key "label"`},
		{"J1-run.tar.gz", pairs, someRight, "column 2"},
		{"E3-brat-run-bom.zip", names, allRight, "the type of each T line"},
		{"H1-filled-download.tsv", names, allRight, "column 4"},
		{"H2-filled-download.conll", names, allRight, "column 2"},
		{"H3-start-end-columns.csv", names, allRight, `column "type"`},
		{"I1-pipeline-keys.jsonl", names, allRight, `key "entity_group" in "entities"`},
	} {
		t.Run(c.file, func(t *testing.T) {
			run := c.fixture.read(t, readCase(c.file))
			if got := c.fixture.scorer.Score(run).Ranking(); got != c.want || run.Summary.Prediction != c.prediction {
				t.Errorf("scores %+v, from %s", got, run.Summary.Prediction)
			}
			if c.want == allRight && len(run.Notices) > 0 {
				t.Errorf("has notices %q", run.Notices)
			}
		})
	}
}

func TestGoldBesideAPredictionThatCannotBeChosenIsNotScored(t *testing.T) {
	checkRefusals(t, sampleDevFixture(), []refusalCase{
		{readCase("A3-prediction-in-words.csv"), `line 2: in column "prediction", "Type: effect" is not a label`},
	})
	checkRefusals(t, toyNamesFixture(), []refusalCase{
		{readCase("A5-ents-beside-mentions.jsonl"),
			`line 1: key "mentions" and key "ents" could both be the prediction`},
	})
}

func TestANegativeInteractionElementIsNoInteraction(t *testing.T) {
	f := officialFixture(t, "ddi2011")
	got := f.scorer.Score(f.read(t, readCase("C1-interaction-neg.xml"))).Ranking()
	if got != scoring.NewMeasures(1, 0, 754) {
		t.Errorf("scores %+v", got)
	}
}

func TestSpansThatStartAtASpaceAreCountedAndSuspect(t *testing.T) {
	f := toyNamesFixture()
	run := f.read(t, readCase("F1-leading-space.jsonl"))
	if got := f.scorer.Score(run).Ranking(); got.TP != 1 || got.FN != 5 {
		t.Errorf("scores %+v", got)
	}
	const want = "5 of 6 spans miss their own text, and are scored as written. They start at a space"
	if len(run.Notices) != 1 || !strings.HasPrefix(run.Notices[0], want) || run.Suspect == "" {
		t.Errorf("notices %q, suspect %q", run.Notices, run.Suspect)
	}
}
