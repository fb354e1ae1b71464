package scoring

import "slices"

// A Confusion counts gold labels, in rows, against predicted ones, in columns.
// Mentions that overlap count as found, and a relation in the wrong direction as missed and
// spurious. The cell where none meets none is 0 unless the task HasNegatives.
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
	for cell := range c.cellsOf(c.scorer.mainUnit | negativeUnit) {
		if cell.reversed {
			// The diagonal is for what is right, so this is one missed and one spurious.
			cells[[2]class{cell.gold, none}] += cell.n
			cells[[2]class{none, cell.predicted}] += cell.n
		} else {
			cells[[2]class{cell.gold, cell.predicted}] += cell.n
		}
		showUntyped = showUntyped || cell.gold == untyped || cell.predicted == untyped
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
