package bilstm

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/ddiboard/ddiboard/baselines/bilstm/network"
	"github.com/ddiboard/ddiboard/baselines/internal/fixture"
	"github.com/ddiboard/ddiboard/baselines/model"
	"github.com/ddiboard/ddiboard/baselines/prep"
	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/scoring"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func refused(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want an error with %q", err, want)
	}
}

func tiny() *Baseline {
	b := New()
	b.WordSize, b.Hidden, b.Epochs, b.Rate = 8, 5, 3, 0.02
	return b
}

func TestEveryAttentionLearnsTheSample(t *testing.T) {
	for i, attention := range network.Attentions() {
		data, test := fixture.Sample(t, model.RelationKinds()[i%2])
		b := New()
		b.Attention = attention
		b.Inputs = AllInputs()[min(i, 2)]
		b.WordSize = 32
		b.Hidden = 16
		b.Rate = 0.01
		b.Epochs = 20
		b.Patience = 20
		m := must(b.Fit(t.Context(), data, model.Options{Seed: 1})).Model
		answers := must(m.Predict(t.Context(), test.Blind(data.Task), model.Options{}))
		if f1 := scoring.NewScorer(data.Task, test).Count(answers).Ranking().F1; f1 < 0.6 {
			t.Errorf("%s on %s: F1 is %.3f", attention, b.Inputs, f1)
		}
	}
}

func TestTheSeedAloneDecidesTheModel(t *testing.T) {
	data, _ := fixture.Sample(t, corpus.Classification)
	file := func(seed uint64, threads int) []byte {
		opts := model.Options{Seed: seed, Threads: threads}
		return must(must(tiny().Fit(t.Context(), data, opts)).Model.MarshalBinary())
	}
	if want := file(1, 1); !bytes.Equal(file(1, 4), want) || bytes.Equal(file(2, 1), want) {
		t.Error("threads changed the model, or the seed did not")
	}
}

func TestTrainingStopsEarlyAndKeepsTheBestEpoch(t *testing.T) {
	data, _ := fixture.Sample(t, corpus.Classification)
	b := tiny()
	b.Epochs, b.Patience, b.FinalEpochs, b.Float32 = 200, 2, 0, true
	var notes string
	result := must(b.Fit(t.Context(), data, model.Options{Progress: func(p model.Progress) { notes += p.Note }}))
	curve := result.Report.Curve
	better := func(e model.Epoch) bool { return e.DevF1 > *result.Report.DevF1 }
	if len(curve) != result.BestEpoch+2 || result.BestEpoch < b.MinEpochs ||
		slices.ContainsFunc(curve[b.MinEpochs-1:], better) {
		t.Errorf("epoch %d is taken for the best of %v", result.BestEpoch, curve)
	}
	again := must(result.Model.Probabilities(t.Context(), data.Dev.Blind(data.Task), model.Options{}))
	if !reflect.DeepEqual(again, result.Dev) {
		t.Error("the model is not that of the best epoch")
	}
	if !strings.Contains(notes, "loss ") || !strings.Contains(notes, " left") {
		t.Error("progress lacks the loss or the time left")
	}
}

func TestTheReportShowsAttentionOnDev(t *testing.T) {
	data, _ := fixture.Sample(t, corpus.Classification)
	shown := must(tiny().Fit(t.Context(), data, model.Options{})).Report.Attention
	if len(shown) == 0 {
		t.Fatal("no sentence is shown")
	}
	candidates := corpus.Candidates(data.Dev.Documents)
	for _, example := range shown {
		pair := slices.IndexFunc(candidates, func(c corpus.Candidate) bool { return c.ID == example.PairID })
		first, second := candidates[pair].Mentions()
		sum := 0.0
		for _, word := range example.Words {
			sum += word.Weight
		}
		if math.Abs(sum-1) > 1e-3 || example.Gold != data.Dev.PairLabels()[pair] ||
			example.Words[example.First].Word != first.Text || example.Words[example.Second].Word != second.Text {
			t.Errorf("got %+v", example)
		}
	}
}

func TestAResumedTrainingEndsAsAnUnbrokenOne(t *testing.T) {
	data, _ := fixture.Sample(t, corpus.Classification)
	unbroken := &fixture.Checkpoint{}
	want := must(tiny().Fit(t.Context(), data, model.Options{Checkpoint: unbroken}))
	for epoch := 1; epoch <= unbroken.Saves; epoch++ {
		ctx, cancel := context.WithCancel(t.Context())
		checkpoint := &fixture.Checkpoint{StopAt: epoch, Stop: cancel}
		_, err := tiny().Fit(ctx, data, model.Options{Checkpoint: checkpoint})
		if epoch < unbroken.Saves && !errors.Is(err, context.Canceled) {
			t.Fatalf("stopped after epoch %d: %v", epoch, err)
		}
		got := must(tiny().Fit(t.Context(), data, model.Options{Checkpoint: checkpoint}))
		if !bytes.Equal(must(got.Model.MarshalBinary()), must(want.Model.MarshalBinary())) ||
			!reflect.DeepEqual(got.Report, want.Report) || checkpoint.Saves != unbroken.Saves {
			t.Errorf("stopped after epoch %d, it ends otherwise, after %d epochs", epoch, checkpoint.Saves)
		}
	}
}

func TestAForeignCheckpointIsNotUsed(t *testing.T) {
	for title, change := range map[string]func(*Baseline, model.Data, *model.Options, []byte){
		"other settings": func(b *Baseline, _ model.Data, _ *model.Options, _ []byte) { b.Dropout = 0.1 },
		"other gold": func(_ *Baseline, data model.Data, _ *model.Options, _ []byte) {
			fixture.SetLabels(data.Dev, "int")
		},
		"another seed": func(_ *Baseline, _ model.Data, opts *model.Options, _ []byte) { opts.Seed++ },
		"damaged":      func(_ *Baseline, _ model.Data, _ *model.Options, state []byte) { state[len(state)-9]++ },
	} {
		data, _ := fixture.Sample(t, corpus.Classification)
		b := tiny()
		checkpoint := &fixture.Checkpoint{}
		opts := model.Options{Checkpoint: checkpoint}
		must(b.Fit(t.Context(), data, opts))
		change(b, data, &opts, checkpoint.State)
		checkpoint.Saves = 0
		must(b.Fit(t.Context(), data, opts))
		if checkpoint.Saves != b.Epochs+b.FinalEpochs {
			t.Errorf("%s: only %d epochs were run", title, checkpoint.Saves)
		}
	}
}

func TestOutsideVectorsStartTheWordTable(t *testing.T) {
	data, _ := fixture.Sample(t, corpus.Detection)
	b := tiny()
	b.Vectors = filepath.Join(t.TempDir(), "vectors.txt")
	fit := func(vectors string) (*Result, error) {
		if err := os.WriteFile(b.Vectors, []byte(vectors), 0o666); err != nil {
			t.Fatal(err)
		}
		return b.Fit(t.Context(), data, model.Options{})
	}
	m := must(fit("The 1 0 0 1\nthe 9 9 9 9\nzebra 0 5 0 0\nquagga 0 5 0 0\nnewt 0 -5 0 0\n")).Model
	if size := m.Shape.Tables[0].Size; size != 4 {
		t.Fatalf("vectors have length %d", size)
	}
	second := func(word string) float32 { return m.Weights[0].Data[4*m.Encoder.Words.row(word)+1] }
	if second("zebra") < 0.3 || second("quagga") < 0.3 || second("newt") > -0.3 {
		t.Errorf("words beyond the training text lost their vectors: %v, %v, %v",
			second("zebra"), second("quagga"), second("newt"))
	}
	_, err := fit("zebra 0 5 0 0\n")
	refused(t, err, "no word of the training text")
}

func TestOddCorpora(t *testing.T) {
	data, test := fixture.Sample(t, corpus.Classification)
	long := fixture.Document("{A} " + strings.Repeat("very ", 500) + "much blocks {B}.")
	for _, document := range []corpus.Document{fixture.Document("{A} was given after {B}."), long} {
		small := model.Data{Task: data.Task, Train: fixture.Split(document), Dev: fixture.Split()}
		result := must(tiny().Fit(t.Context(), small, model.Options{}))
		for _, split := range []*corpus.Split{test, fixture.Split(), fixture.Split(long)} {
			answers := must(result.Model.Predict(t.Context(), split.Blind(data.Task), model.Options{}))
			if len(answers) != len(split.Documents) {
				t.Errorf("%d answers to %d documents", len(answers), len(split.Documents))
			}
		}
		if result.Report.DevF1 != nil {
			t.Error("there is a figure for a dev split that was not there")
		}
	}
	filtered := model.Data{Task: data.Task, Train: fixture.Split(fixture.Document("{A} or {B}")), Dev: fixture.Split()}
	_, err := tiny().Fit(t.Context(), filtered, model.Options{})
	refused(t, err, "no pair to learn from")
	b := tiny()
	b.Rate = math.NaN()
	_, err = b.Fit(t.Context(), data, model.Options{})
	refused(t, err, "--rate is NaN")
}

func TestAModelWithParsesNeedsThem(t *testing.T) {
	data, _ := fixture.Sample(t, corpus.Detection)
	data.Train = fixture.Split(fixture.Document("{A} blocks {B}"))
	data.Dev = fixture.Split()
	var conllu strings.Builder
	for i, word := range []string{"A", "blocks", "B"} {
		fmt.Fprintf(&conllu, "%d\t%s\t_\t_\t_\t_\t%d\tdep\t_\t_\n", i+1, word, i)
	}
	parses := must(prep.ReadParses(strings.NewReader(conllu.String())))
	m := must(tiny().Fit(t.Context(), data, model.Options{Parses: parses})).Model
	_, err := m.Predict(t.Context(), data.Train.Blind(data.Task), model.Options{})
	if !errors.Is(err, model.ErrNeedsParses) {
		t.Errorf("without parses, got %v", err)
	}
}
