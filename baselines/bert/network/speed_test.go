package network

import (
	"math/rand/v2"
	"runtime"
	"testing"

	"github.com/ddiboard/ddiboard/baselines/bert/pretrained"
	"github.com/ddiboard/ddiboard/baselines/kernel"
	"github.com/ddiboard/ddiboard/baselines/nn"
)

// BenchmarkLearn is a training step of BERT-base on 16 windows of 48 tokens, which
// scripts/bert_speed.py sets against PyTorch. It uses as many threads as -cpu gives.
func BenchmarkLearn(b *testing.B) {
	b.Run("float32", func(b *testing.B) { benchmarkLearn(b, kernel.Fastest()) })
	if set := kernel.Fastest(kernel.Bfloat16, kernel.Int16); set.Precision != kernel.Float32 {
		b.Run(string(set.Precision), func(b *testing.B) { benchmarkLearn(b, set) })
	}
}

func benchmarkLearn(b *testing.B, set *kernel.Set) {
	const count, text, pairs = 16, 42, 3
	base := pretrained.Config{
		Layers: 12, Hidden: 768, Heads: 12, Intermediate: 3072, Positions: 512, Vocabulary: 30522, Epsilon: 1e-12,
	}
	shape := Shape{Encoder: base, Kinds: 3, Ranges: 3, Classes: 5}
	r := rand.New(rand.NewPCG(1, 0))
	weights := randomWeights(shape, r, deviation)
	tokens := count * (text + 2*pairs)
	resources := nn.Resources{Tokens: tokens, Threads: runtime.GOMAXPROCS(0), Kernels: set}
	learner := must(NewLearner(shape, weights, nn.NewMoments(weights), resources, 0.1))
	step := func() {
		windows := make([]Window, count)
		for i := range windows {
			windows[i] = randomWindow(shape, r, text, pairs)
		}
		must(learner.Learn(windows, 1e-5, r.Uint64()))
	}
	step()
	for b.Loop() {
		step()
	}
	b.ReportMetric(float64(b.N*tokens)/b.Elapsed().Seconds(), "pieces/s")
}
