package baselines_test

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/ddiboard/ddiboard/baselines"
	"github.com/ddiboard/ddiboard/baselines/internal/fixture"
	"github.com/ddiboard/ddiboard/baselines/model"
	"github.com/ddiboard/ddiboard/corpus"
)

var record = flag.Bool("record", false, "write those model files of this format that testdata lacks")

func TestModelFilesRoundTrip(t *testing.T) {
	eachQuick(t, func(t *testing.T, name string, data model.Data, test *corpus.Split) {
		trained := train(t, name, data, model.Options{Seed: 3})
		loaded := must(baselines.Load(must(trained.Encode())))
		if !reflect.DeepEqual(loaded.Header, trained.Header) || !reflect.DeepEqual(predict(t, loaded, test), predict(t, trained, test)) {
			t.Error("the loaded model differs")
		}
	})
}

// behaviour lists a model's answers to the sample's test split, with probabilities where it has them.
func behaviour(t *testing.T, trained *baselines.Trained, test *corpus.Split) []byte {
	var text bytes.Buffer
	answers := predict(t, trained, test)
	for i, mentions := range answers.Mentions {
		for _, m := range mentions {
			fmt.Fprintln(&text, i, m.Spans, m.Type)
		}
	}
	fmt.Fprintf(&text, "%q\n", answers.Labels)
	if m, ok := trained.Model.(model.Probabilistic); ok {
		for _, row := range must(m.Probabilities(t.Context(), test.Blind(trained.Task.Kind), model.Options{})) {
			fmt.Fprintln(&text, math.Round(100*row[0]))
		}
	}
	return text.Bytes()
}

// The files in testdata were written once and stay. If this fails, a change to
// tokens, features or layout has made users' stored models wrong.
func TestStoredModelsStillAnswerTheSame(t *testing.T) {
	for _, kind := range []corpus.Kind{corpus.Classification, corpus.Entities} {
		data, test := fixture.Sample(t, kind)
		for _, name := range quick(kind) {
			path := filepath.Join("testdata", fmt.Sprintf("format%d", model.FileVersion), name)
			if _, err := os.Stat(path + ".model"); err != nil && *record {
				few := data.Train.Select(corpus.Train, func(document int) bool { return document%5 == 0 })
				trained := train(t, name, model.Data{Task: data.Task, Train: few}, model.Options{})
				if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777),
					os.WriteFile(path+".model", must(trained.Encode()), 0o666), os.WriteFile(path+".txt", behaviour(t, trained, test), 0o666)); err != nil {
					t.Fatal(err)
				}
			}
			file, err := os.ReadFile(path + ".model")
			if err != nil {
				t.Fatalf("%v: for a new baseline or format, run `go test ./baselines -record`", err)
			}
			trained, err := baselines.Load(file)
			if err != nil {
				t.Fatalf("%s: %v", path, err)
			}
			want := string(must(os.ReadFile(path + ".txt")))
			if !slices.Equal(strings.Fields(string(behaviour(t, trained, test))), strings.Fields(want)) {
				t.Errorf("the stored %s model answers differently now", name)
			}
		}
	}
}

func TestBadModelFilesAreRefused(t *testing.T) {
	data, _ := fixture.Sample(t, corpus.Classification)
	trained := train(t, "svm", data, model.Options{})
	file := must(trained.Encode())
	changed := func(at int, to byte) []byte {
		other := slices.Clone(file)
		other[at] = to
		return other
	}
	version := len("ddiboard model\n") + 3
	trained.Baseline = "oracle"
	for _, c := range []struct {
		file []byte
		want string
	}{
		{nil, "not a model file"},
		{corpus.SampleRun(), "not a model file"},
		{file[:version], "cut short"},
		{file[:len(file)/2], "cut short"},
		{changed(len(file)/2, ^file[len(file)/2]), "damaged"},
		{changed(version, model.FileVersion+1), "use a newer ddiboard"},
		{changed(version, model.FileVersion-1), "train it again"},
		{must(trained.Encode()), `no baseline is called "oracle"`},
	} {
		if _, err := baselines.Load(c.file); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want an error with %q", err, c.want)
		}
	}
}
