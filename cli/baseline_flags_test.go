package cli

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/ddiboard/ddiboard/baselines"
	"github.com/ddiboard/ddiboard/baselines/model"
	"github.com/ddiboard/ddiboard/corpus/corpustest"
)

// Without Drugs, extract would leave out its disclaimer.
func TestAnOldModelOfABuiltinTaskIsAboutDrugs(t *testing.T) {
	task, sample := corpustest.Load(t, "sample")
	task.Drugs = false
	majority := corpustest.Must(baselines.Find("majority"))
	data := model.Data{Task: task, Train: sample.Train}
	trained := corpustest.Must(baselines.Train(t.Context(), majority, data, model.Options{}))
	path := filepath.Join(t.TempDir(), "old.model")
	if err := os.WriteFile(path, corpustest.Must(trained.Encode()), 0o600); err != nil {
		t.Fatal(err)
	}
	if !corpustest.Must(readModelFile(path)).Task.Drugs {
		t.Error("the model is not about drugs")
	}
}
