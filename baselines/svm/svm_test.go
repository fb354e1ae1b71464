package svm

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"os"
	"testing"

	"github.com/ddiboard/ddiboard/baselines/feature"
	"github.com/ddiboard/ddiboard/baselines/internal/fixture"
	"github.com/ddiboard/ddiboard/baselines/learn"
	"github.com/ddiboard/ddiboard/baselines/model"
)

func interacts(e learn.Example) bool { return e.Class != 0 }

func dense(values ...float32) feature.Row {
	row := feature.NewRow(values, len(values))
	for i := range values {
		row = row.Append(int32(i), i)
	}
	return row
}

// With one column and x = y, the objective ½w²/stretch + cost·Σweight·(1−w)² has its least at a known place.
func TestSolveFindsAKnownOptimum(t *testing.T) {
	const columnScale = 0.25
	problem := learn.Problem{Final: true, Examples: []learn.Example{
		{Row: dense(1), Class: 1, Weight: 1},
		{Row: dense(-1), Weight: 0.5},
	}}
	want := 2 * cost * 1.5 / (1/columnScale + 2*cost*1.5)
	if got := solve(t.Context(), problem, interacts, []float32{columnScale})[0]; math.Abs(float64(got)-want) > 0.01 {
		t.Errorf("the weight is %v, want %v", got, want)
	}
}

func TestSolveAgreesWithGradientDescent(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	columnScale := []float32{1, 0.5, 2, 1, 0.1}
	problem := learn.Problem{Final: true}
	for range 200 {
		e := learn.Example{Weight: 0.5 + random.Float64()/2}
		var values []float32
		for range columnScale {
			values = append(values, random.Float32()-0.5)
		}
		e.Row = dense(values...)
		if float64(e.Row.Dot([]float32{2, -1, 1, 0, 1})) > random.NormFloat64()/4 {
			e.Class = 1
		}
		problem.Examples = append(problem.Examples, e)
	}
	want := make([]float32, len(columnScale))
	for range 2000 {
		gradient := make([]float32, len(want))
		for _, e := range problem.Examples {
			sign := float32(2*e.Class - 1)
			for column, value := range e.Row.All() {
				violation := max(0, 1-sign*e.Row.Dot(want))
				gradient[column] -= 2 * cost * float32(e.Weight) * violation * sign * value
			}
		}
		for j := range want {
			want[j] -= 0.002 * (gradient[j] + want[j]/columnScale[j])
		}
	}
	got := solve(t.Context(), problem, interacts, columnScale)
	for j := range want {
		if math.Abs(float64(got[j]-want[j])) > 0.05 {
			t.Fatalf("the weights are %v, want %v", got, want)
		}
	}
}

// BenchmarkFit is every fit of one training, from ready-made features, on
// ddi2013 or the task in DDIBOARD_TASK. scripts/compare_svm.py runs it.
func BenchmarkFit(b *testing.B) {
	data, _ := fixture.Builtin(b, cmp.Or(os.Getenv("DDIBOARD_TASK"), "ddi2013"))
	var problems []learn.Problem
	recorder := New().(*learn.Baseline[linearModels])
	recorder.Fit = func(ctx context.Context, problem learn.Problem) linearModels {
		problems = append(problems, problem)
		return fit(ctx, problem)
	}
	if _, _, err := recorder.Train(b.Context(), data, model.Options{Seed: model.DefaultSeed, Threads: 1}); err != nil {
		b.Fatal(err)
	}
	for b.Loop() {
		for _, problem := range problems {
			fit(b.Context(), problem)
		}
	}
}
