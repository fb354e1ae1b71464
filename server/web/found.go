package web

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/importer"
	"github.com/ddiboard/ddiboard/scoring"
	"github.com/ddiboard/ddiboard/server/tasks"
)

// A foundView is what an import found in an organizer's files. It tells of the gold.
type foundView struct {
	*importer.Audit
	// Facts are sentences on how the files were read.
	Facts []string
	Rows  []foundRow
}

// A foundRow has a count for each split. A Part is one label's share of the row above.
type foundRow struct {
	Label  string
	Part   bool
	Counts []int
}

// describeFound returns nil if no files were read.
func describeFound(applied *tasks.Applied) *foundView {
	if applied == nil || applied.Audit == nil {
		return nil
	}
	view := &foundView{Audit: applied.Audit}
	view.Facts = slices.Concat(formatFacts(view.Found), factsOf(applied.Spec))
	view.addRow("Documents", false, func(f importer.Found) int { return f.Documents })
	view.addRow("Sentences", false, func(f importer.Found) int { return f.Sentences })
	view.addGroup("Mentions", func(f importer.Found) map[string]int { return f.ByMentionType })
	view.addRow("Concepts", false, func(f importer.Found) int { return f.Concepts })
	if applied.Spec.Kind.AsksRelations() {
		view.addRelations(applied.Spec)
	}
	view.addGroup("Left out, as not among the labels", func(f importer.Found) map[string]int { return f.LeftOut })
	return view
}

func (v *foundView) addRelations(task corpus.Task) {
	relations := task.Words().Relations
	v.addRow(strings.ToUpper(relations[:1])+relations[1:], false, func(f importer.Found) int { return f.Interactions })
	v.addParts(func(f importer.Found) map[string]int { return f.ByType })
	v.addRow("Of those, against the order of the text", false, func(f importer.Found) int { return f.Backwards })
	v.addRow("Of those, across sentences", false, func(f importer.Found) int { return f.CrossSentence })
	v.addRow("Of those, novel", false, func(f importer.Found) int { return f.Novel })
}

// addRow leaves out a row of zeros.
func (v *foundView) addRow(label string, part bool, count func(importer.Found) int) {
	row := foundRow{Label: label, Part: part}
	for _, found := range v.Found {
		row.Counts = append(row.Counts, count(found))
	}
	if slices.ContainsFunc(row.Counts, func(n int) bool { return n > 0 }) {
		v.Rows = append(v.Rows, row)
	}
}

// addGroup adds the sum over some labels, and then each of them.
func (v *foundView) addGroup(label string, byLabel func(importer.Found) map[string]int) {
	v.addRow(label, false, func(f importer.Found) (sum int) {
		for _, n := range byLabel(f) {
			sum += n
		}
		return sum
	})
	v.addParts(byLabel)
}

func (v *foundView) addParts(byLabel func(importer.Found) map[string]int) {
	all := map[string]int{}
	for _, found := range v.Found {
		maps.Copy(all, byLabel(found))
	}
	delete(all, "")
	for _, label := range slices.Sorted(maps.Keys(all)) {
		v.addRow(label, true, func(f importer.Found) int { return byLabel(f)[label] })
	}
}

// formatFacts name the format of each split, or once if all have the same.
func formatFacts(splits []importer.Found) (facts []string) {
	var formats []string
	for _, found := range splits {
		var titles []string
		for _, name := range found.Formats {
			titles = append(titles, name.Title())
		}
		own := strings.Join(titles, " and ")
		formats = append(formats, own)
		facts = append(facts, fmt.Sprintf("The format of %s is %s.", found.Split, own))
	}
	if distinct := slices.Compact(formats); len(distinct) == 1 {
		return []string{"The format is " + distinct[0] + "."}
	}
	return facts
}

func factsOf(task corpus.Task) (facts []string) {
	if task.Kind.Check() != nil {
		return nil
	}
	if task.Kind.AsksRelations() {
		direction, labels := "have no direction", "has one label"
		if task.Directed {
			direction = "are directed"
		}
		if task.MultiLabel {
			labels = "may have several labels"
		}
		const text = "The %s %s, and a pair %s."
		facts = append(facts, fmt.Sprintf(text, task.Words().Relations, direction, labels))
	}
	return append(facts, fmt.Sprintf("Runs are ranked by the measure “%s”.", scoring.RankingMeasure(task).Name))
}
