package network

import (
	"errors"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"gorgonia.org/gorgonia"

	"github.com/ddiboard/ddiboard/baselines/kernel"
	"github.com/ddiboard/ddiboard/baselines/nn"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func randomExample(r *rand.Rand, shape Shape, length int) nn.Example {
	example := nn.Example{Class: r.IntN(shape.Classes)}
	for _, table := range shape.Tables {
		rows := make([]int32, length)
		for t := range rows {
			rows[t] = r.Int32N(int32(table.Rows))
		}
		example.Rows = append(example.Rows, rows)
	}
	return example
}

// A trial is a small network whose weights are large enough for every gradient to show.
type trial struct {
	shape    Shape
	weights  nn.Weights
	examples []nn.Example
}

func newTrial(attention Attention, hidden int, lengths ...int) trial {
	r := rand.New(rand.NewPCG(7, 0))
	t := trial{shape: Shape{
		Tables:    []nn.Table{{Rows: 11, Size: 5}, {Rows: 3, Size: 2}},
		Hidden:    hidden,
		Attention: attention,
		Classes:   3,
		MaxLength: slices.Max(lengths) + 1,
	}}
	t.weights = t.shape.NewWeights(r)
	for _, p := range t.weights {
		scale := 1.5 / math.Sqrt(float64(hidden))
		if attention == Self && p.Name == "positions" {
			scale *= 4
		}
		for i := range p.Data {
			p.Data[i] = float32(r.NormFloat64() * scale)
		}
	}
	for _, length := range lengths {
		t.examples = append(t.examples, randomExample(r, t.shape, length))
	}
	return t
}

// ragged is wide and long enough to fill tiles, strips and chunks, and to leave a rest of each.
func ragged(attention Attention) trial {
	lengths := []int{35}
	for i := range 36 {
		lengths = append(lengths, 1+i*7%15)
	}
	return newTrial(attention, 19, lengths...)
}

func (t trial) learner(set *kernel.Set, threads int, drop Dropout) *nn.Learner {
	resources := nn.Resources{Batch: len(t.examples), Threads: threads, Kernels: set}
	return must(NewLearner(t.shape, t.weights, nn.NewMoments(t.weights), resources, drop))
}

func gradients(l *nn.Learner) (all [][]float32) {
	for _, node := range l.Parameters() {
		all = append(all, slices.Clone(nn.Floats(must(node.Grad()))))
	}
	return all
}

// near compares vectors by the length of their difference, relative to that of want.
func near(t *testing.T, what string, got, want []float32, tolerance float64) {
	t.Helper()
	var gap, size float64
	for i := range want {
		gap = math.Hypot(gap, float64(got[i]-want[i]))
		size = math.Hypot(size, float64(want[i]))
	}
	if len(got) != len(want) || size == 0 || !(gap <= tolerance*size) {
		t.Errorf("%s is off by %.2g in %.2g", what, gap, size)
	}
}

func eachAttention(t *testing.T, test func(*testing.T, Attention)) {
	for _, attention := range Attentions() {
		t.Run(string(attention), func(t *testing.T) { test(t, attention) })
	}
}

// Each op is on the path from the tables to the loss, so this checks both its
// gradients: that of its input and that of its weights.
func TestGradientsMatchFiniteDifferences(t *testing.T) {
	eachAttention(t, func(t *testing.T, attention Attention) {
		trial := newTrial(attention, 3, 4, 1, 6, 4)
		l := trial.learner(kernel.Fastest(), 1, Dropout{0.2, 0.2, 0.2})
		// An earlier, larger batch must leave nothing behind.
		must(l.Differentiate(newTrial(attention, 3, 7, 7, 7, 7).examples, 1))
		loss := func() float64 { return must(l.Differentiate(trial.examples, 99)) }
		loss()
		for i, got := range gradients(l) {
			const step = 0.02
			data := trial.weights[i].Data
			want := make([]float32, len(got))
			for j, x := range data {
				data[j] = x + step
				above := loss()
				data[j] = x - step
				want[j] = float32((above - loss()) / (2 * step))
				data[j] = x
			}
			near(t, trial.weights[i].Name, got, want, 0.01)
		}
	})
}

func TestFastKernelsGiveThePlainGradients(t *testing.T) {
	eachAttention(t, func(t *testing.T, attention Attention) {
		trial := ragged(attention)
		var want [][]float32
		for _, set := range kernel.Available() {
			l := trial.learner(set, 2, Dropout{0.2, 0.2, 0.2})
			must(l.Differentiate(trial.examples, 5))
			if want == nil {
				want = gradients(l)
			}
			for i, got := range gradients(l) {
				near(t, set.Name+" "+trial.weights[i].Name, got, want[i], tolerance(set))
			}
		}
	})
}

func tolerance(set *kernel.Set) float64 {
	if set.Precision != kernel.Float32 {
		return 0.1
	}
	return 1e-4
}

func TestThreadsChangeNoBit(t *testing.T) {
	eachAttention(t, func(t *testing.T, attention Attention) {
		for _, set := range kernel.Available() {
			learned := func(threads int) nn.Weights {
				trial := ragged(attention)
				l := trial.learner(set, threads, Dropout{0.2, 0.2, 0.2})
				for step := range 3 {
					must(l.Learn(trial.examples[step:], 0.01, uint64(step)))
				}
				return trial.weights
			}
			want := learned(1)
			for _, threads := range []int{2, 3, 16} {
				if !reflect.DeepEqual(learned(threads), want) {
					t.Errorf("%s: %d threads learn other weights than one", set.Name, threads)
				}
			}
		}
	})
}

func TestTheRestOfABatchChangesNoPrediction(t *testing.T) {
	eachAttention(t, func(t *testing.T, attention Attention) {
		trial := ragged(attention)
		for _, set := range kernel.Available() {
			resources := nn.Resources{Batch: len(trial.examples), Threads: 2, Kernels: set}
			p := must(NewPredictor(trial.shape, trial.weights, resources))
			for i, together := range must(p.Predict(trial.examples)) {
				if alone := must(p.Predict(trial.examples[i : i+1]))[0]; !reflect.DeepEqual(alone, together) {
					t.Fatalf("%s: example %d gets %v alone and %v in a batch", set.Name, i, alone, together)
				}
			}
		}
	})
}

func TestSolverFollowsGorgoniasAdam(t *testing.T) {
	ours := ragged(Context)
	theirs := ragged(Context) // its batch uses every row of the tables
	l := ours.learner(kernel.Fastest(), 1, Dropout{})
	twin := theirs.learner(kernel.Fastest(), 1, Dropout{})
	reference := gorgonia.NewAdamSolver(gorgonia.WithLearnRate(0.01))
	for range 5 {
		must(l.Learn(ours.examples, 0.01, 0))
		must(twin.Differentiate(theirs.examples, 0))
		if err := reference.Step(twin.Parameters()); err != nil {
			t.Fatal(err)
		}
	}
	for i, p := range ours.weights {
		near(t, p.Name, p.Data, theirs.weights[i].Data, 1e-4)
	}
}

func TestFailuresAreErrors(t *testing.T) {
	trial := newTrial(Self, 3, 4, 2)
	l := trial.learner(kernel.Fastest(), 2, Dropout{})
	long := newTrial(Self, 3, 9).examples
	if _, err := l.Learn(long, 0.01, 0); err == nil || !strings.Contains(err.Error(), "1 to 5 tokens") {
		t.Errorf("a long example: %v", err)
	}
	_, err := l.Learn([]nn.Example{trial.examples[0], {Rows: [][]int32{{99}, {0}}}}, 0.01, 0)
	if err == nil || !strings.Contains(err.Error(), "embed") {
		t.Errorf("a row outside its table: %v", err)
	}
	trial.weights[2].Data[0] = float32(math.NaN())
	if _, err := l.Learn(trial.examples, 0.01, 0); !errors.Is(err, nn.ErrDiverged) {
		t.Errorf("a weight that is no number: %v", err)
	}
	if _, err := NewPredictor(trial.shape, trial.weights[1:], nn.Resources{}); err == nil {
		t.Error("weights of another shape were accepted")
	}
}
