package scoring

import "slices"

// A Confusion counts gold labels, in rows, against predicted ones, in columns.
// In an entities task mentions that overlap count as found, and the cell where
// none meets none is 0.
type Confusion struct {
	// Labels name both the rows and the columns: the types, untyped if it occurs, and none.
	Labels []string `json:"labels"`
	Counts [][]int  `json:"counts"`
}

// Confusion returns the confusion matrix.
func (c *Counts) Confusion() Confusion {
	task := c.scorer.task
	cells := map[[2]class]int{}
	showUntyped := !task.Kind.Typed()
	for _, row := range c.rows {
		if task.Kind.AsksRelations() {
			cells[[2]class{none, none}] += row.trueNegatives()
		}
		for _, cell := range row.cells {
			cells[[2]class{cell.gold, cell.predicted}] += cell.n
			showUntyped = showUntyped || cell.gold == untyped || cell.predicted == untyped
		}
	}
	classes := slices.DeleteFunc(shownClasses(task), func(label class) bool { return label == untyped && !showUntyped })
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
