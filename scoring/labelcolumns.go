package scoring

import (
	"slices"

	"github.com/ddiboard/ddiboard/corpus"
)

func those(columns []*column, passes func(*column) bool) []*column {
	return slices.DeleteFunc(slices.Clone(columns), func(c *column) bool { return !passes(c) })
}

// findLabelColumns finds the column that says whether a pair interacts, the
// column of labels, or both. It refuses what could be read in two ways.
func (g *reading) findLabelColumns(t *grid) bool {
	columns := g.census(t)
	names, flags := those(columns, (*column).isNames), those(columns, (*column).isFlags)
	// Values that are no labels are still read as such when nothing else can
	// be, so that each line is told what is wrong with it.
	unknown := those(columns, func(c *column) bool {
		return c.texts > c.spaced && c.position > t.key() || c.small > 0 && c.small == c.numbers && !c.isIndex()
	})
	switch likely := those(flags, func(c *column) bool { return !c.isBeside() }); {
	case len(likely) == 0 && len(names) > 0:
		flags = those(flags, func(c *column) bool { return isOfficialFlag(c, names[0]) })
	case len(likely) > 0:
		flags = likely
	case len(flags) > 1 || len(unknown) > 0:
		flags = those(flags, func(c *column) bool { return !c.isIndex() })
	}
	if !g.agree(t, names) || !g.agree(t, flags) || !g.checkPassedOver(t, slices.Concat(names, flags), unknown) {
		return false
	}
	switch {
	case len(names) > 0 && len(flags) > 0:
		t.flag, t.label = flags[0].position, names[0].position
		return g.checkFlag(t, flags[0], names[0])
	case len(names) > 0:
		t.label = names[0].position
	case len(flags) > 0:
		t.flag = flags[0].position
		if g.task.Kind == corpus.Classification {
			t.label = typeBeside(flags[0], unknown)
		}
	case len(unknown) > 0:
		t.label = unknown[len(unknown)-1].position
	default:
		numbers := those(columns, func(c *column) bool { return c.numbers > 0 && c.position > t.key() })
		if len(numbers) == 0 {
			g.add(place{line: t.firstLine}, "no column holds a label; add one with %s", labelChoices(g.task))
			return false
		}
		t.label = numbers[0].position
	}
	// A lone column holds the labels, and 1 may be one of the corpus's own.
	if t.label == absent && g.task.Kind == corpus.Classification {
		t.flag, t.label = absent, t.flag
	}
	return true
}

// typeBeside is the column that was meant as the types, though none of its values is one.
func typeBeside(flag *column, unknown []*column) int {
	for _, c := range unknown {
		if c != flag && (c.position == flag.position+1 || c.small > 0) {
			return c.position
		}
	}
	return absent
}

// isOfficialFlag knows the column by its heading, or by standing right before the types as in task 9.2.
func isOfficialFlag(flag, names *column) bool {
	return !flag.isConfidence() && !flag.isIndex() &&
		(flag.headed("ddi", "interact", "label", "pred", "flag") || flag.position+1 == names.position)
}

// checkFlag refuses a column that never varies and would overrule the labels,
// since it may as well be a confidence or the number of the run.
func (g *reading) checkFlag(t *grid, flag, names *column) bool {
	if flag.yes > 0 && flag.no > 0 || isOfficialFlag(flag, names) {
		return true
	}
	for r := range t.records() {
		if w, known := g.words.find(r.cell(names.position)); known && g.hasID(t, r) && (w.class == none) == (flag.yes > 0) {
			g.add(place{line: r.line}, "column %d has %s on every line, against the label in column %d; remove it, or head it \"ddi\" if it says whether the pair interacts, or \"confidence\"",
				flag.position+1, quoted(r.cell(flag.position)), names.position+1)
			return false
		}
	}
	return true
}

// checkPassedOver refuses a file whose labels may be the gold, as when predicted
// class numbers were added to a download. Numbers that only repeat the labels do no harm.
func (g *reading) checkPassedOver(t *grid, read, unknown []*column) bool {
	isPrediction := func(c *column) bool { return c.headed("pred") && !c.isConfidence() }
	passed := those(unknown, isPrediction)
	if len(read) == 0 || len(passed) == 0 || slices.ContainsFunc(read, isPrediction) {
		return true
	}
	meanings := map[string]class{}
	for r := range t.records() {
		label, _ := g.words.find(r.cell(read[0].position))
		value := r.cell(passed[0].position)
		if earlier, seen := meanings[value]; seen && earlier != label.class && g.hasID(t, r) {
			g.add(place{line: r.line}, "column %d is headed %s, and does not follow the labels in column %d; keep only the predictions, as %s",
				passed[0].position+1, quoted(passed[0].heading), read[0].position+1, labelChoices(g.task))
			return false
		}
		meanings[value] = label.class
	}
	return true
}

func (g *reading) agree(t *grid, columns []*column) bool {
	for _, c := range columns {
		if c.meaning != columns[0].meaning {
			g.add(place{line: t.firstLine}, "columns %d and %d both hold labels, and they differ; keep only the predictions", columns[0].position+1, c.position+1)
			return false
		}
	}
	return true
}
