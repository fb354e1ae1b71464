package network

import (
	"math/rand/v2"
	"runtime"
	"testing"

	"github.com/ddiboard/ddiboard/baselines/kernel"
	"github.com/ddiboard/ddiboard/baselines/nn"
)

// BenchmarkLearn is a training step on 64 sentences of 40 tokens, with 214
// inputs and two layers of 100. "bare" has no attention or dropout, and is what
// scripts/bilstm_speed.py sets against PyTorch. It uses as many threads as -cpu gives.
func BenchmarkLearn(b *testing.B) {
	for _, set := range kernel.Available() {
		b.Run(set.Name+"/bare", func(b *testing.B) { benchmarkLearn(b, set, None, Dropout{}) })
		b.Run(set.Name+"/default", func(b *testing.B) { benchmarkLearn(b, set, Self, Dropout{0.5, 0.3, 0.5}) })
	}
}

func benchmarkLearn(b *testing.B, set *kernel.Set, attention Attention, drop Dropout) {
	const sentences, length = 64, 40
	shape := Shape{
		Tables:    []nn.Table{{Rows: 500, Size: 200}, {Rows: 50, Size: 4}, {Rows: 33, Size: 5}, {Rows: 33, Size: 5}},
		Hidden:    100,
		Attention: attention,
		Classes:   5,
		MaxLength: length,
	}
	r := rand.New(rand.NewPCG(1, 0))
	weights := shape.NewWeights(r)
	resources := nn.Resources{Batch: sentences, Threads: runtime.GOMAXPROCS(0), Kernels: set}
	learner, err := NewLearner(shape, weights, nn.NewMoments(weights), resources, drop)
	if err != nil {
		b.Fatal(err)
	}
	examples := make([]nn.Example, sentences)
	for i := range examples {
		examples[i] = randomExample(r, shape, length)
	}
	step := func() {
		for i := range examples {
			examples[i].Class = r.IntN(shape.Classes)
		}
		if _, err := learner.Learn(examples, 0.002, r.Uint64()); err != nil {
			b.Fatal(err)
		}
	}
	step()
	b.ReportAllocs()
	for b.Loop() {
		step()
	}
	b.ReportMetric(float64(b.N*sentences*length)/b.Elapsed().Seconds(), "tokens/s")
}
