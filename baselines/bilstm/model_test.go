package bilstm

import (
	"encoding/json"
	"os"
	"reflect"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/ddiboard/ddiboard/baselines/internal/fixture"
	"github.com/ddiboard/ddiboard/baselines/model"
	"github.com/ddiboard/ddiboard/corpus"
)

func TestALoadedModelPredictsTheSame(t *testing.T) {
	data, test := fixture.Sample(t, corpus.Classification)
	m := must(tiny().Fit(t.Context(), data, model.Options{})).Model
	blind := test.Blind(data.Task)
	state := must(m.MarshalBinary())
	loaded := must(New().Load(data.Task, state)).(*Model)
	before := must(m.Probabilities(t.Context(), blind, model.Options{}))
	after := must(loaded.Probabilities(t.Context(), blind, model.Options{Threads: 3}))
	if !reflect.DeepEqual(after, before) ||
		loaded.Threshold() != m.Threshold() {
		t.Error("the loaded model differs")
	}
	_, err := New().Load(data.Task, state[:len(state)-1])
	refused(t, err, "cut short or damaged")
	_, err = New().Load(corpus.Task{Kind: corpus.Detection}, state)
	refused(t, err, "does not fit")
}

// This is a finer check than that of the registry, which has a network of every format.
func TestAStoredModelStillAnswersTheSame(t *testing.T) {
	data, test := fixture.Sample(t, corpus.Classification)
	path := "testdata/format1"
	chancesOfNone := func(m model.Model) (chances []float64) {
		for _, p := range must(m.(*Model).Probabilities(t.Context(), test.Blind(data.Task), model.Options{})) {
			chances = append(chances, p[0])
		}
		return chances
	}
	var want []float64
	if err := json.Unmarshal(must(os.ReadFile(path+".json")), &want); err != nil {
		t.Fatal(err)
	}
	got := chancesOfNone(must(New().Load(data.Task, must(os.ReadFile(path+".model")))))
	if !floats.EqualApprox(got, want, 1e-4) {
		t.Errorf(`got %v, want %v: see docs/developers/baselines.md`, got, want)
	}
}

func TestTheThresholdIsTheMiddleOfTheBestStretch(t *testing.T) {
	data, _ := fixture.Sample(t, corpus.Detection)
	// Every threshold between 1/19 and 2/3 is right on all pairs, and 1 finds nothing.
	var probabilities [][]float64
	for _, class := range model.Targets(data.Task, data.Dev) {
		p := []float64{0.05, 0.4}[class]
		probabilities = append(probabilities, []float64{1 - p, p})
	}
	threshold := TuneThreshold(data, probabilities)
	if threshold < 0.15 || threshold > 0.25 || *DevF1(data, probabilities, threshold) != 1 {
		t.Errorf("the threshold is %v", threshold)
	}
	untuned := Decide(data.Task, data.Dev.Documents, probabilities, 1)
	if slices.Contains(untuned.PairLabels(data.Dev.Documents), corpus.Untyped) {
		t.Error("with no threshold, a less likely class was chosen")
	}
}
