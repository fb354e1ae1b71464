package vote

import (
	"context"
	"errors"
	"reflect"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/ddiboard/ddiboard/baselines/internal/fixture"
	"github.com/ddiboard/ddiboard/baselines/model"
	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/scoring"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func train(ctx context.Context, data model.Data, checkpoint model.Checkpoint) (model.Model, error) {
	b := New()
	b.Networks.WordSize = 16
	b.Networks.Hidden = 8
	b.Networks.Epochs = 3
	b.Networks.Rate = 0.02
	m, _, err := b.Train(ctx, data, model.Options{Checkpoint: checkpoint})
	return m, err
}

func TestTheSVMCountsAsMuchAsAllTheNetworks(t *testing.T) {
	got := combine([][][]float64{{{1, 0}}, {{0, 1}}, {{0.4, 0.6}}})
	if !floats.EqualApprox(got[0], []float64{0.6, 0.4}, 1e-12) {
		t.Errorf("got %v", got)
	}
}

func TestItLearnsTheSampleAndSurvivesLoading(t *testing.T) {
	for _, kind := range model.RelationKinds() {
		data, test := fixture.Sample(t, kind)
		m := must(train(t.Context(), data, nil))
		blind := test.Blind(corpus.Task{Kind: kind})
		answers := must(m.Predict(t.Context(), blind, model.Options{}))
		if f1 := scoring.NewScorer(data.Task, test).Count(answers).Ranking().F1; f1 < 0.7 {
			t.Errorf("%s: F1 is %.3f", kind, f1)
		}
		loaded := must(New().Load(data.Task, must(m.MarshalBinary())))
		before := must(m.(voter).Probabilities(t.Context(), blind, model.Options{}))
		after := must(loaded.(voter).Probabilities(t.Context(), blind, model.Options{}))
		if !reflect.DeepEqual(after, before) ||
			!reflect.DeepEqual(must(loaded.Predict(t.Context(), blind, model.Options{})), answers) {
			t.Errorf("%s: the loaded model differs", kind)
		}
	}
}

func TestItResumesInItsSecondNetwork(t *testing.T) {
	data, _ := fixture.Sample(t, corpus.Classification)
	unbroken := &fixture.Checkpoint{State: []byte("no checkpoint")}
	want := must(train(t.Context(), data, unbroken))
	ctx, cancel := context.WithCancel(t.Context())
	checkpoint := &fixture.Checkpoint{StopAt: unbroken.Saves / 2, Stop: cancel}
	if _, err := train(ctx, data, checkpoint); !errors.Is(err, context.Canceled) {
		t.Fatal(err)
	}
	got := must(train(t.Context(), data, checkpoint))
	if !reflect.DeepEqual(must(got.MarshalBinary()), must(want.MarshalBinary())) || checkpoint.Saves != unbroken.Saves {
		t.Errorf("it ends otherwise, after %d epochs in place of %d", checkpoint.Saves, unbroken.Saves)
	}
}

// With dev's gold made unlearnable, only a member that had seen it could score on it.
func TestTheDevFigureIsOfMembersThatNeverSawDev(t *testing.T) {
	data, _ := fixture.Sample(t, corpus.Classification)
	data.Task.Types = append(data.Task.Types, "new")
	fixture.Relabel(data.Dev, func(corpus.Label) corpus.Label { return "new" })
	b := New()
	b.Networks.WordSize = 16
	b.Networks.Hidden = 8
	b.Networks.Epochs = 3
	b.Networks.FinalEpochs = 8
	b.Networks.Rate = 0.02
	if _, report, err := b.Train(t.Context(), data, model.Options{}); err != nil || *report.DevF1 != 0 {
		t.Errorf("got %+v, %v", report, err)
	}
}
