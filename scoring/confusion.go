package scoring

import (
	"slices"

	"github.com/ddiboard/ddiboard/corpus"
)

// A Confusion counts gold labels, in rows, against predicted ones, in columns.
// In an entities task mentions that overlap count as found, and the cell where
// none meets none is 0.
type Confusion struct {
	// Labels name both the rows and the columns: the types, untyped if it occurs, and none.
	Labels []string `json:"labels"`
	Counts [][]int  `json:"counts"`
}

// Confusion returns the table's confusion matrix.
func (t *Table) Confusion() Confusion {
	task := t.scorer.task
	cells := map[[2]class]int{}
	showUntyped := task.Kind == corpus.Detection
	for _, r := range t.rows {
		if task.Kind != corpus.Entities {
			cells[[2]class{none, none}] += r.document.pairs - len(r.outcomes)
		}
		for _, o := range r.outcomes {
			cells[[2]class{o.gold, o.predicted}]++
			showUntyped = showUntyped || o.gold == untyped || o.predicted == untyped
		}
	}
	classes := slices.DeleteFunc(shownClasses(task), func(c class) bool { return c == untyped && !showUntyped })
	var matrix Confusion
	for _, gold := range classes {
		line := make([]int, len(classes))
		for i, predicted := range classes {
			line[i] = cells[[2]class{gold, predicted}]
		}
		matrix.Labels = append(matrix.Labels, gold.name(task))
		matrix.Counts = append(matrix.Counts, line)
	}
	return matrix
}
