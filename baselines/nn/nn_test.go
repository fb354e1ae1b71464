package nn

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/ddiboard/ddiboard/baselines/kernel"
)

func testResources() Resources {
	return Resources{Batch: 2, Threads: 2, Kernels: kernel.Fastest()}
}

// The smallest network: a token's embedding is the logits of its one-token sentence.
func TestALearnerFitsItsExamplesAndLeavesUnusedRows(t *testing.T) {
	weights := Weights{{Name: "words", Rows: 3, Cols: 2, Data: []float32{0, 0, 0, 0, 7, 8}}}
	g := NewGraph(weights, 1, testResources())
	logits := g.Embed([]Table{{Rows: 3, Size: 2}})
	losses := g.Apply("loss", &CrossEntropy{Classes: 2}, g.MaxExamples(), logits)
	learner, err := NewLearner(g, losses, NewMoments(weights))
	if err != nil {
		t.Fatal(err)
	}
	examples := []Example{{Rows: [][]int32{{0}}, Class: 1}, {Rows: [][]int32{{1}}, Class: 0}}
	var loss float64
	for range 50 {
		loss, err = learner.Learn(examples, 0.1, 0)
		if err != nil {
			t.Fatal(err)
		}
	}
	data := weights[0].Data
	if loss > 0.01 || data[1] <= data[0] || data[2] <= data[3] {
		t.Errorf("loss %v with weights %v", loss, data)
	}
	if !slices.Equal(data[4:], []float32{7, 8}) {
		t.Errorf("a row that no example uses moved to %v", data[4:])
	}
}

func TestAnUnknownParameterIsAnError(t *testing.T) {
	g := NewGraph(nil, 1, testResources())
	losses := g.Apply("loss", &CrossEntropy{Classes: 2}, g.MaxExamples(), g.Parameter("keys"))
	_, err := NewLearner(g, losses, NewMoments(nil))
	if err == nil || !strings.Contains(err.Error(), `"keys"`) {
		t.Errorf("got %v", err)
	}
}

func TestEachDropoutOfADeepNetworkHasItsOwnMask(t *testing.T) {
	const size, layers = 64, 40
	ones := slices.Repeat([]float32{1}, 2*size)
	g := NewGraph(Weights{{Name: "ones", Rows: 2, Cols: size, Data: ones}}, 1, testResources())
	var outputs []func() []float32
	for range layers {
		node := g.Dropout(g.Parameter("ones"), Dropout{Share: 0.5, Size: size})
		outputs = append(outputs, func() []float32 { return Floats(node.Value())[:size] })
	}
	if err := g.Run([]Example{{Rows: [][]int32{{0}}}}); err != nil {
		t.Fatal(err)
	}
	masks := map[[size]float32]bool{}
	for _, output := range outputs {
		masks[[size]float32(output())] = true
	}
	if len(masks) != layers {
		t.Errorf("%d layers have %d masks", layers, len(masks))
	}
}

func TestAPoolRunsEachTaskOnceAndPassesOnAPanic(t *testing.T) {
	runs := make([]int, 100)
	defer func() {
		if cause := recover(); cause != "task 7" {
			t.Errorf("recovered %v", cause)
		}
		if !slices.Equal(runs, slices.Repeat([]int{1}, len(runs))) {
			t.Errorf("the tasks ran %v times", runs)
		}
	}()
	NewPool(kernel.Fastest(), 3).Run(len(runs), func(_ *Worker, i int) {
		runs[i]++
		if i == 7 {
			panic("task 7")
		}
	})
}

type testRecord struct {
	Epoch   int
	Weights Weights
}

func (r *testRecord) Tensors() []Weights { return []Weights{r.Weights} }

func TestARecordComesBackWholeOrNotAtAll(t *testing.T) {
	want := &testRecord{Epoch: 3, Weights: Weights{{Name: "bias", Rows: 1, Cols: 2, Data: []float32{0.5, -2}}}}
	data, err := Marshal(want)
	if err != nil {
		t.Fatal(err)
	}
	got := &testRecord{}
	if err := Unmarshal(data, got); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v", got, err)
	}
	for end := range data {
		if Unmarshal(data[:end], &testRecord{}) == nil {
			t.Errorf("the first %d of %d bytes were accepted", end, len(data))
		}
	}
}
