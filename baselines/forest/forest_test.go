package forest

import (
	"testing"

	"github.com/ddiboard/ddiboard/baselines/feature"
	"github.com/ddiboard/ddiboard/baselines/learn"
)

func TestAForestLearnsWhatNoLineSeparates(t *testing.T) {
	exclusiveOr := []learn.Example{
		{Row: having()},
		{Row: having(0), Class: 1},
		{Row: having(1), Class: 1},
		{Row: having(0, 1)},
	}
	problem := learn.Problem{Columns: 2, Classes: 2}
	for i := range 80 {
		example := exclusiveOr[i%4]
		example.Weight = 1
		problem.Examples = append(problem.Examples, example)
	}
	f := fit(t.Context(), problem)
	scores := make([]float64, 2)
	for _, example := range exclusiveOr {
		f.Score(example.Row, scores)
		if float64(2*example.Class-1)*scores[0] < 3 {
			t.Errorf("%v scores %v", example.Row, scores[0])
		}
	}
}

func having(columns ...int32) feature.Row {
	row := feature.NewRow(nil, len(columns))
	for _, column := range columns {
		row = row.Append(column, 0)
	}
	return row
}
