package kernel

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func normalDistribution(x float64) float64 { return math.Erfc(-x/math.Sqrt2) / 2 }

// The plain routines share their approximations with the assembly, so package math checks them all.
var functions = []struct {
	name  string
	apply func(s *Set, x []float32)
	exact func(x float64) float64
}{
	{"Tanh", (*Set).Tanh, math.Tanh},
	{"Exp", func(s *Set, x []float32) { s.Exp(x, x) }, func(x float64) float64 { return math.Exp(max(x, expFloor)) }},
	{"Gelu", func(s *Set, x []float32) { s.Gelu(x, x) }, func(x float64) float64 { return x * normalDistribution(x) }},
	{
		"GeluBackward",
		func(s *Set, x []float32) { s.GeluBackward(x, slices.Repeat([]float32{1}, len(x)), x) },
		func(x float64) float64 { return normalDistribution(x) + x*math.Exp(-x*x/2)/math.Sqrt(2*math.Pi) },
	},
}

func TestFunctionsAreAccurateAndNeverSubnormal(t *testing.T) {
	inputs := []float32{-1e30, 0, 1e-12, -1e-12}
	for x := float32(-40); x < 88; x += 0.0077 {
		inputs = append(inputs, x)
	}
	for _, f := range functions {
		want := make([]float32, len(inputs))
		for i, x := range inputs {
			want[i] = float32(f.exact(float64(x)))
		}
		for _, set := range Available() {
			got := slices.Clone(inputs)
			f.apply(set, got)
			agree(t, set.Name+" "+f.name, got, want, 1e-6)
			if i := slices.IndexFunc(got, func(y float32) bool { return y != 0 && abs(y) < 1e-20 }); i >= 0 {
				t.Errorf("%s %s of %g is %g", set.Name, f.name, inputs[i], got[i])
			}
		}
	}
}

// A training that diverges is noticed by its loss.
func TestFunctionsKeepANaN(t *testing.T) {
	for _, f := range functions {
		for _, set := range Available() {
			x := slices.Repeat([]float32{float32(math.NaN())}, 19)
			f.apply(set, x)
			if slices.ContainsFunc(x, func(y float32) bool { return !math.IsNaN(float64(y)) }) {
				t.Errorf("%s %s of NaN is %v", set.Name, f.name, x)
			}
		}
	}
}

// normalizedLoss is Σ dy·y in float64, where y is the layer normalization of x.
func normalizedLoss(x, gain, bias, dy []float64, epsilon float64) (loss float64) {
	var mean, variance float64
	for _, v := range x {
		mean += v / float64(len(x))
	}
	for _, v := range x {
		variance += (v - mean) * (v - mean) / float64(len(x))
	}
	for i, v := range x {
		loss += dy[i] * ((v-mean)/math.Sqrt(variance+epsilon)*gain[i] + bias[i])
	}
	return loss
}

func TestNormalizeAndItsGradientsFollowTheDefinition(t *testing.T) {
	const n, epsilon, step = 21, 0.01, 1e-5
	r := rand.New(rand.NewPCG(8, 0))
	x, gain, bias, dy := random(r, n), random(r, n), random(r, n), random(r, n)
	var exact [4][]float64
	for i, operand := range [][]float32{x, gain, bias, dy} {
		for _, v := range operand {
			exact[i] = append(exact[i], float64(v))
		}
	}
	// The loss's slope in dy is y itself.
	var slopes [4][]float32
	for i, operand := range exact {
		for j, v := range operand {
			loss := func(at float64) float64 {
				operand[j] = at
				return normalizedLoss(exact[0], exact[1], exact[2], exact[3], epsilon)
			}
			slopes[i] = append(slopes[i], float32((loss(v+step)-loss(v-step))/(2*step)))
			operand[j] = v
		}
	}
	for _, set := range Available() {
		y, normal, dx := make([]float32, n), slices.Clone(x), slices.Clone(dy)
		inverseDeviation := set.Normalize(y, normal, gain, bias, epsilon)
		// These two are added to, so they start with something that is then taken away.
		dGain, dBias := slices.Clone(x), slices.Clone(x)
		set.NormalizeBackward(dx, dGain, dBias, dx, normal, gain, inverseDeviation)
		set.Axpy(dGain, x, -1)
		set.Axpy(dBias, x, -1)
		for i, got := range [][]float32{dx, dGain, dBias, y} {
			agree(t, fmt.Sprint(set.Name, " result ", i), got, slopes[i], 1e-5)
		}
	}
}
