package kernel

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func random(r *rand.Rand, n int) []float32 {
	x := make([]float32, n)
	for i := range x {
		x[i] = float32(r.NormFloat64())
	}
	return x
}

func agree(t *testing.T, what string, got, want []float32, tolerance float64) {
	t.Helper()
	for i := range want {
		if gap := math.Abs(float64(got[i] - want[i])); !(gap <= tolerance*(1+math.Abs(float64(want[i])))) {
			t.Fatalf("%s: element %d is %g, want %g", what, i, got[i], want[i])
		}
	}
}

// Each routine gets slices in the middle of larger ones, all of which are
// compared, so a write past either end shows.
func TestVectorRoutinesAgreeWithPlain(t *testing.T) {
	routines := map[string]func(s *Set, n int, v [][]float32){
		"Axpy":         func(s *Set, n int, v [][]float32) { s.Axpy(v[0][:n], v[1], 0.3) },
		"Dot":          func(s *Set, n int, v [][]float32) { v[2][0] = s.Dot(v[0][:n], v[1]) / 30 },
		"Mul":          func(s *Set, n int, v [][]float32) { s.Mul(v[0][:n], v[1], v[2]) },
		"Tanh":         func(s *Set, n int, v [][]float32) { v[0][0] = 1e9; s.Tanh(v[0][:n]) },
		"TanhBackward": func(s *Set, n int, v [][]float32) { s.TanhBackward(v[0][:n], v[1], v[2]) },
		"Exp":          func(s *Set, n int, v [][]float32) { v[1][0] = -1e9; s.Exp(v[0][:n], v[1]) },
		"Scale":        func(s *Set, n int, v [][]float32) { s.Scale(v[0][:n], 0.3) },
		"Gelu":         func(s *Set, n int, v [][]float32) { v[1][0] = -1e9; s.Gelu(v[0][:n], v[1]) },
		"GeluBackward": func(s *Set, n int, v [][]float32) { s.GeluBackward(v[0][:n], v[0], v[1]) },
		"Normalize": func(s *Set, n int, v [][]float32) {
			v[4][0] = s.Normalize(v[0][:n+2], v[1], v[2], v[3], 1e-5)
		},
		"NormalizeBackward": func(s *Set, n int, v [][]float32) {
			s.NormalizeBackward(v[0][:n], v[1], v[2], v[0], v[3], v[4], 0.7)
		},
		"Softmax": func(s *Set, n int, v [][]float32) { s.Softmax(v[0][:n+1]) },
		"Dropout": func(s *Set, n int, v [][]float32) { s.Dropout(v[0][:n], v[1], math.MaxUint32-5, 0.3) },
		"Adam": func(s *Set, n int, v [][]float32) {
			s.Mul(v[2], v[2], v[2])
			s.Adam(v[0][:n], v[1], v[2], 0.5, 0.9, 0.9, 1e-3)
		},
		"Cell":         func(s *Set, n int, v [][]float32) { s.Cell(v[0][:n], v[1], v[2], v[3], v[4]) },
		"CellBackward": func(s *Set, n int, v [][]float32) { s.CellBackward(v[0], v[1][:n], v[2], v[3], v[4], v[5]) },
	}
	for name, routine := range routines {
		for _, n := range []int{0, 1, 7, 8, 9, 16, 17, 31, 100, 257} {
			run := func(s *Set) []float32 {
				room := 4*n + 40
				all := random(rand.New(rand.NewPCG(1, uint64(n))), 6*room)
				var v [][]float32
				for part := range slices.Chunk(all, room) {
					v = append(v, part[3:])
				}
				routine(s, n, v)
				return all
			}
			for _, s := range Available()[1:] {
				agree(t, fmt.Sprint(s.Name, " ", name, " ", n), run(s), run(Available()[0]), 5e-5)
			}
		}
	}
}

func TestDropoutDropsItsShare(t *testing.T) {
	x := slices.Repeat([]float32{1}, 100_000)
	Fastest().Dropout(x, x, 12345, 0.25)
	var sum, dropped, neighbours float32
	for i, v := range x[1:] {
		sum += v
		if v == 0 {
			dropped++
			if x[i] == 0 {
				neighbours++
			}
		}
	}
	got := []float32{sum / 1e5, dropped / 1e5, neighbours / 1e5}
	agree(t, "mean, share, and share of neighbours", got, []float32{1, 0.25, 0.0625}, 0.004)
}

// inset returns a matrix with a margin. Its values are exact at every precision, and so are their sums in float32.
func inset(r *rand.Rand, rows, cols int) (whole []float32, m Matrix) {
	whole = make([]float32, (rows+2)*(cols+3))
	for i := range whole {
		whole[i] = float32(r.IntN(33)-16) / 8
	}
	return whole, View(whole, rows+2, cols+3).RowRange(1, rows+1).ColRange(1, cols+1)
}

func TestProductsAreExactOnOddSizes(t *testing.T) {
	sizes := []int{1, 2, 4, 5, 6, 8, 12, 16, 17, 32, 33, 48, 64, 80, 100, deep, deep + 35}
	for _, set := range Available() {
		r := rand.New(rand.NewPCG(2, 0))
		w := &Worker{Set: set}
		var packed Packed
		for trial := range 400 {
			m := sizes[r.IntN(len(sizes))]
			n := sizes[r.IntN(len(sizes))] + trial%11/10*blockWidth
			k := sizes[r.IntN(len(sizes))] + trial%13/12*500
			add := r.IntN(2) == 0
			whole, c := inset(r, m, n)
			_, a := inset(r, m, k)
			_, b := inset(r, k, n)
			want := slices.Clone(whole)
			for i := range m {
				row := want[(i+1)*c.Stride+1:][:n]
				if !add {
					clear(row)
				}
				for p, x := range a.Row(i) {
					axpy(row, b.Row(p), x)
				}
			}
			switch trial % 5 {
			case 0:
				w.Pack(&packed, b)
				w.Product(c, a, &packed, add)
			case 1:
				w.PackTransposed(&packed, set.flip(b, &Matrix{}))
				w.Product(c, a, &packed, add)
			case 2:
				w.TransposedProduct(c, set.flip(a, &Matrix{}), b, add)
			case 3:
				w.Multiply(c, a, b, add)
			case 4:
				w.MultiplyTransposed(c, a, set.flip(b, &Matrix{}), add)
			}
			agree(t, fmt.Sprint(set.Name, " form ", trial%5, []int{m, n, k}), whole, want, 0)
		}
	}
}

// A training gives the same weights on any number of threads only if this holds to the last bit.
func TestProductsDoNotDependOnTheDivisionOfWork(t *testing.T) {
	const m, k, n = 19, 400, 230
	r := rand.New(rand.NewPCG(7, 0))
	a, b := View(random(r, m*k), m, k), View(random(r, k*n), k, n)
	for _, set := range Available() {
		w := &Worker{Set: set}
		forms := map[string]func(c, a, b Matrix){
			"Multiply":           func(c, a, b Matrix) { w.Multiply(c, a, b, true) },
			"MultiplyTransposed": func(c, a, b Matrix) { w.MultiplyTransposed(c, a, set.flip(b, &Matrix{}), true) },
			"TransposedProduct":  func(c, a, b Matrix) { w.TransposedProduct(c, set.flip(a, &Matrix{}), b, true) },
		}
		for name, product := range forms {
			whole := View(random(r, m*n), m, n)
			divided := View(slices.Clone(whole.Data), m, n)
			product(whole, a, b)
			for _, rows := range [][2]int{{0, 3}, {3, m}} {
				for _, cols := range [][2]int{{0, 21}, {21, n}} {
					part := divided.RowRange(rows[0], rows[1]).ColRange(cols[0], cols[1])
					product(part, a.RowRange(rows[0], rows[1]), b.ColRange(cols[0], cols[1]))
				}
			}
			agree(t, set.Name+" "+name, divided.Data, whole.Data, 0)
		}
	}
}
