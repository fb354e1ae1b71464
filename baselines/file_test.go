package baselines_test

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/ddiboard/ddiboard/baselines"
	"github.com/ddiboard/ddiboard/baselines/internal/fixture"
	"github.com/ddiboard/ddiboard/baselines/model"
	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/builtin"
)

func TestModelFilesRoundTrip(t *testing.T) {
	eachQuick(t, func(t *testing.T, name string, data model.Data, test *corpus.Split) {
		trained := train(t, name, data, model.Options{Seed: 3})
		loaded := must(baselines.Load(must(trained.Encode())))
		if !reflect.DeepEqual(loaded.Header, trained.Header) ||
			!reflect.DeepEqual(predict(t, loaded, test), predict(t, trained, test)) {
			t.Error("the loaded model differs")
		}
	})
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
		{builtin.SampleRun(), "not a model file"},
		{file[:version], "cut short"},
		{file[:len(file)/2], "cut short"},
		{changed(len(file)/2, ^file[len(file)/2]), "damaged"},
		{changed(version, model.FileVersion+1), "use a newer ddiboard"},
		{changed(version, 0), "damaged"},
		{must(trained.Encode()), `no baseline is called "oracle"`},
	} {
		if _, err := baselines.Load(c.file); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want an error with %q", err, c.want)
		}
	}
}
