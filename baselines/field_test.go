package baselines_test

import (
	"testing"

	"github.com/ddiboard/ddiboard/baselines/model"
	"github.com/ddiboard/ddiboard/corpus/importer/importertest"
)

// Cooccurrence scores 0.44 here, so the floor takes both the text and the document's concepts.
func TestSVMRelatesTheConceptsOfBC5CDR(t *testing.T) {
	task, c := importertest.Load(t, "cdr-given")
	data := model.Data{Task: task, Train: c.Train, Dev: c.Dev}
	trained := train(t, "svm", data, model.Options{Seed: model.DefaultSeed})
	if f1 := *trained.Report.DevF1; f1 < 0.57 {
		t.Errorf("F1 on dev is %.4f, want at least 0.57", f1)
	}
}
