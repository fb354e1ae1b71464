package runfile

import (
	"slices"
	"strings"
)

// A chemProtTable is a data frame of ChemProt's relations. Its arguments are still written Arg1:T1 and
// Arg2:T2, but the document and the prediction are not its first two columns, or it has the gold too.
type chemProtTable struct {
	text      string
	separator separator
	headings  []heading
}

func columnOfArgument(r record, prefix string) int {
	return slices.IndexFunc(r.cells, func(cell string) bool { return strings.HasPrefix(cell, prefix) })
}

// findChemProtTable goes by the first relation and the line above it. It returns nil for any other file.
func (f *parsing) findChemProtTable(file member) *chemProtTable {
	if !f.task.Kind.AsksRelations() || !mayHaveArguments(file) {
		return nil
	}
	separator, _ := f.findSeparator(file.text)
	t := &chemProtTable{text: file.text, separator: separator}
	var above []string
	for r := range separator.records(file.text) {
		head := columnOfArgument(r, "Arg1:")
		if head < 0 {
			above = slices.Clone(r.cells)
			continue
		}
		if len(above) == len(r.cells) && !slices.ContainsFunc(above, f.isDocument) {
			for _, name := range above {
				t.headings = append(t.headings, newHeading(name))
			}
		}
		hasIndex := !f.isDocument(r.cell(0)) && slices.ContainsFunc(r.cells[1:], f.isDocument)
		if head == 1 || hasIndex || t.headingsDiffer() {
			return t
		}
		break
	}
	return nil
}

// headingsDiffer reports whether the headings name the gold, or put the document or the prediction out of place.
func (t *chemProtTable) headingsDiffer() bool {
	for i, h := range t.headings {
		isGold := h.role == gold && h.isPlainAnswer()
		isLateDocument := i > 0 && h.has(documentWord) && t.headings[0].role == unnamed
		isLatePrediction := i > 1 && h.isPlainlyPredicted() && h.isPlainAnswer() && !t.headings[1].isPlainlyPredicted()
		if isGold || isLateDocument || isLatePrediction {
			return true
		}
	}
	return false
}

// readChemProtTable reads it as any other table, once it is sure that its columns say what its prefixes do.
func (f *parsing) readChemProtTable(t *chemProtTable) {
	isHeaded := func(column, place int) bool {
		return column < len(t.headings) && t.headings[column].argumentPlace() == place
	}
	for r := range t.separator.records(t.text) {
		head, tail := columnOfArgument(r, "Arg1:"), columnOfArgument(r, "Arg2:")
		if head < 0 || tail < 0 {
			continue
		}
		isNamed := isHeaded(head, 1) && isHeaded(tail, 2)
		isInOrder := head < tail && !isHeaded(head, 2) && !isHeaded(tail, 1)
		if !isNamed && !isInOrder {
			f.Add(Place{Line: r.line}, "Arg1 and Arg2 have changed places; "+
				"give each a column of its own, headed arg1 and arg2")
			return
		}
	}
	f.readSeparated(argumentPrefixes.Replace(t.text), nil)
}

var argumentPrefixes = strings.NewReplacer("Arg1:", "", "Arg2:", "")
