package runfile

import (
	"strings"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/format"
)

// PubTator is a line for each mention and relation of concepts, with or without those of the texts.
const PubTator = Layout(format.PubTator)

var pubTatorLayout = &layoutReader{
	name: PubTator,
	describe: func(t corpus.Task) string {
		return describedIf(isByDocument(t) && !relatesMentions(t), "PubTator, with or without the texts")
	},
	scope:      recognisedFiles,
	recognises: (*parsing).isPubTator,
	read:       standoff{format.PubTator, map[format.Kind]int{format.Mention: 5, format.Relation: 4}}.read,
}

// isPubTator tells annotation lines alone from other tables by where the first has its label.
func (f *parsing) isPubTator(file member) bool {
	if f.namesPartOfDocument(file) {
		return false
	}
	cells := firstCells(file)
	isLabel := func(column int) bool {
		return column < len(cells) && cells[column] != "" && f.labels.find(cells[column]).known
	}
	if f.formatOf(file) == format.PubTator {
		hasTypeForText := !strings.Contains(cells[0], "|") && isLabel(3) && !isLabel(4)
		return !hasTypeForText
	}
	isRelation := len(cells) >= 4 && isLabel(1) && !f.labels.find(cells[1]).binary
	return f.task.Kind.RelatesConcepts() && isRelation && looksLikeConcept(cells[2])
}
