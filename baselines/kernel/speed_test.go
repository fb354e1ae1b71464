//go:build linux || darwin

package kernel

import (
	"fmt"
	"math/rand/v2"
	"runtime"
	"testing"

	"golang.org/x/sys/unix"
)

// perNanosecond runs step until the benchmark ends, and returns how often it
// ran in a nanosecond of this thread's CPU time, which other work does not swell.
func perNanosecond(b *testing.B, step func()) float64 {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	now := func() int64 {
		var t unix.Timespec
		if err := unix.ClockGettime(unix.CLOCK_THREAD_CPUTIME_ID, &t); err != nil {
			b.Fatal(err)
		}
		return t.Nano()
	}
	start := now()
	for b.Loop() {
		step()
	}
	return float64(b.N) / float64(now()-start)
}

// BenchmarkProduct is one step of the first LSTM layer.
func BenchmarkProduct(b *testing.B) {
	const m, k, n = 64, 315, 400
	r := rand.New(rand.NewPCG(3, 0))
	for _, set := range Available() {
		b.Run(set.Name, func(b *testing.B) {
			w := &Worker{Set: set}
			c := View(random(r, m*n), m, n)
			a := View(random(r, m*k), m, k)
			var packed Packed
			w.Pack(&packed, View(random(r, k*n), k, n))
			b.ReportMetric(2*m*k*n*perNanosecond(b, func() { w.Product(c, a, &packed, false) }), "GFLOP/s")
		})
	}
}

// BenchmarkEncoder is the three products of each of a BERT-base layer's four
// weights, on one core. The weights come from main memory, as in a training.
func BenchmarkEncoder(b *testing.B) {
	const most = 1000 * 3072
	r := rand.New(rand.NewPCG(4, 0))
	inputs, outputs := random(r, most), random(r, most)
	results := make([]float32, most)
	allWeights := random(r, 32<<20)
	next := 0
	coldWeights := func(out, in int) Matrix {
		if next+out*in > len(allWeights) {
			next = 0
		}
		next += out * in
		return View(allWeights[next-out*in:], out, in)
	}
	passes := []struct {
		name string
		run  func(w *Worker, x, dy, weights Matrix)
	}{
		{"forward", func(w *Worker, x, dy, weights Matrix) {
			w.MultiplyTransposed(View(results, dy.Rows, dy.Cols), x, weights, false)
		}},
		{"inputs", func(w *Worker, x, dy, weights Matrix) {
			w.Multiply(View(results, x.Rows, x.Cols), dy, weights, false)
		}},
		{"weights", func(w *Worker, x, dy, weights Matrix) { w.TransposedProduct(weights, dy, x, false) }},
	}
	shapes := [][2]int{{2304, 768}, {768, 768}, {3072, 768}, {768, 3072}}
	for _, set := range Available() {
		w := &Worker{Set: set}
		for _, tokens := range []int{301, 1000} {
			for _, pass := range passes {
				b.Run(fmt.Sprint(set.Name, "/", tokens, "/", pass.name), func(b *testing.B) {
					rate := perNanosecond(b, func() {
						for _, shape := range shapes {
							out, in := shape[0], shape[1]
							pass.run(w, View(inputs, tokens, in), View(outputs, tokens, out), coldWeights(out, in))
						}
					})
					b.ReportMetric(2*float64(tokens)*12*768*768*rate, "GFLOP/s")
				})
			}
		}
	}
}

// BenchmarkAttention is the products of one of BERT-base's heads on one sentence.
func BenchmarkAttention(b *testing.B) {
	const width, stride = 64, 2304
	r := rand.New(rand.NewPCG(5, 0))
	for _, set := range Available() {
		for _, tokens := range []int{37, 40} {
			b.Run(fmt.Sprint(set.Name, "/", tokens), func(b *testing.B) {
				w := &Worker{Set: set}
				head := func() Matrix { return View(random(r, tokens*stride), tokens, stride).ColRange(0, width) }
				queries, keys, result := head(), head(), head()
				scores := View(make([]float32, tokens*tokens), tokens, tokens)
				rate := perNanosecond(b, func() {
					w.MultiplyTransposed(scores, queries, keys, false)
					w.Multiply(result, scores, keys, false)
					w.TransposedProduct(result, scores, queries, false)
				})
				b.ReportMetric(3*2*float64(tokens*tokens)*width*rate, "GFLOP/s")
			})
		}
	}
}

// BenchmarkVector is the vector routines on a row that is in the cache.
func BenchmarkVector(b *testing.B) {
	const n = 768
	r := rand.New(rand.NewPCG(6, 0))
	x, y, z := random(r, 4*n), random(r, 4*n), make([]float32, 4*n)
	u, v := make([]float32, n), make([]float32, n)
	routines := []struct {
		name string
		run  func(s *Set)
	}{
		{"Axpy", func(s *Set) { s.Axpy(u, x, 1e-3) }},
		{"Dot", func(s *Set) { s.Dot(x[:n], y) }},
		{"Exp", func(s *Set) { s.Exp(u, x) }},
		{"Gelu", func(s *Set) { s.Gelu(u, x) }},
		{"GeluBackward", func(s *Set) { s.GeluBackward(u, y, x) }},
		{"Normalize", func(s *Set) { s.Normalize(u, y, x, x, 1e-12) }},
		{"Dropout", func(s *Set) { s.Dropout(u, x, 1, 0.1) }},
		{"Adam", func(s *Set) { copy(u, x); s.Adam(u, z, z[n:], 1, 0.9, 0.99, 1e-6) }},
		{"Cell", func(s *Set) { s.Cell(u, v, z, x, y) }},
	}
	for _, set := range Available() {
		for _, routine := range routines {
			b.Run(set.Name+"/"+routine.name, func(b *testing.B) {
				clear(z)
				b.ReportMetric(1/perNanosecond(b, func() { routine.run(set) })/n, "ns/float")
			})
		}
	}
}
