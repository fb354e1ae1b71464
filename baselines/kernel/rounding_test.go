package kernel

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// rowsOf stacks rows of one length.
func rowsOf(rows [][]float32) Matrix { return View(slices.Concat(rows...), len(rows), len(rows[0])) }

func exactDot(x, y []float32) (sum float64) {
	for i := range x {
		sum += float64(x[i]) * float64(y[i])
	}
	return sum
}

// awkwardRows are of very different sizes, and include those that come nearest to overflowing an integer.
func awkwardRows(k int) [][]float32 {
	r := rand.New(rand.NewPCG(8, uint64(k)))
	rows := [][]float32{make([]float32, k)}
	for _, size := range []float32{1e-10, -1, 1e12} {
		row := random(r, k)
		for i := range row {
			row[i] *= size
		}
		rows = append(rows, row, slices.Repeat([]float32{size}, k))
	}
	for _, at := range []int{0, 8, 16, k - 1} {
		for _, peak := range []float32{0.99999, -0.99999, 0.999, 1} {
			row := make([]float32, k)
			row[at] = peak
			rows = append(rows, row)
		}
	}
	return rows
}

func TestRoundingIsSmallBesideTheLengthsOfRowAndColumn(t *testing.T) {
	tolerances := map[Precision]float64{Float32: 1e-5, Int16: 2e-3, Bfloat16: 1e-2}
	for _, set := range Available() {
		for _, k := range []int{deep - 1, deep, deep + 1, blockDepth, blockDepth + deep + 7} {
			rows := awkwardRows(k)
			c := View(make([]float32, len(rows)*len(rows)), len(rows), len(rows))
			w := &Worker{Set: set}
			w.MultiplyTransposed(c, rowsOf(rows), rowsOf(rows), false)
			for i, x := range rows {
				for j, y := range rows {
					got, want := float64(c.Row(i)[j]), exactDot(x, y)
					allowed := tolerances[set.Precision] * math.Sqrt(exactDot(x, x)*exactDot(y, y))
					if !(math.Abs(got-want) <= allowed) {
						t.Fatalf("%s, depth %d: row %d by row %d is %g, want %g", set.Name, k, i, j, got, want)
					}
				}
			}
		}
	}
}

// A training learns that it has diverged only if no product hides it.
func TestWhatIsNotFiniteReachesItsRowAndColumnAlone(t *testing.T) {
	for _, set := range Available() {
		for _, bad := range []float64{math.NaN(), math.Inf(1), math.Inf(-1)} {
			m := View(random(rand.New(rand.NewPCG(9, 0)), 3*deep), 3, deep)
			m.Row(1)[5] = float32(bad)
			c := View(make([]float32, 9), 3, 3)
			w := &Worker{Set: set}
			w.MultiplyTransposed(c, m, m, false)
			for at, x := range c.Data {
				finite := math.Abs(float64(x)) <= math.MaxFloat32
				if reached := at/3 == 1 || at%3 == 1; finite == reached {
					t.Errorf("%s: %v in row 1 gives %v", set.Name, bad, c.Data)
				}
			}
		}
	}
}

func TestFastestRoundsOnlyAsAllowed(t *testing.T) {
	if got := Fastest().Precision; got != Float32 {
		t.Errorf("with nothing allowed, it multiplies in %s", got)
	}
	if got := Fastest(Bfloat16).Precision; got == Int16 {
		t.Errorf("with bfloat16 allowed, it multiplies in %s", got)
	}
	if got := Available()[0].Precision; got != Float32 {
		t.Errorf("the plain set, which is the last resort, multiplies in %q", got)
	}
}
