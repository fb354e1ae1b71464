package runfile

import (
	"slices"
	"strings"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/format"
)

// ChemProt is the TSV of ChemProt and DrugProt: relations, entities or both, in a file each or in one.
const ChemProt = Layout(format.ChemProt)

var chemProtLayout = &layoutReader{
	name: ChemProt,
	describe: func(t corpus.Task) string {
		switch {
		case !isByDocument(t) || isOfConcepts(t):
			return ""
		case isEndToEnd(t):
			return "ChemProt or DrugProt: entities and relations"
		case t.Kind.AsksRelations():
			return "ChemProt or DrugProt: document, label, Arg1, Arg2"
		}
		return "ChemProt or DrugProt: document, id, type, start, end, text"
	},
	scope: recognisedFiles,
	recognises: func(f *parsing, file member) bool {
		plain := f.asChemProt(file)
		isChemProt := f.formatOf(plain) == format.ChemProt || f.findChemProtTable(file) != nil
		return isChemProt && !f.namesPartOfDocument(plain)
	},
	read: (*parsing).readChemProt,
}

func (f *parsing) readChemProt(files []member) {
	for i, file := range files {
		switch table := f.findChemProtTable(file); {
		case table == nil:
			files[i] = f.asChemProt(file)
		case len(files) == 1 && f.task.Kind.GivesMentions():
			f.readChemProtTable(table)
			return
		default:
			f.Add(Place{File: file.name}, "beside entities, a relation's columns must be its document, "+
				"the predicted label, Arg1 and Arg2; leave out any index or gold")
			return
		}
	}
	// A relation's arguments are known by their names, so any column after its label may be another.
	standoff{format.ChemProt, map[format.Kind]int{format.Mention: 6, format.Relation: 2}}.read(f, files)
}

func mayHaveArguments(file member) bool {
	isNested := strings.HasPrefix(file.text, "{") || strings.HasPrefix(file.text, "[") || file.isXML()
	return !isNested && strings.Contains(file.text, "Arg1:") && firstLongLine(file.text) == 0
}

// asChemProt undoes what a spreadsheet or a data frame does to a file of relations: another separator,
// quotes, empty rows, and a title or headings that name no gold. Lines keep their numbers.
func (f *parsing) asChemProt(file member) member {
	if !mayHaveArguments(file) {
		return file
	}
	separator, _ := f.findSeparator(file.text)
	var text strings.Builder
	lines, hasBegun := 1, false
	for r := range separator.records(file.text) {
		line := strings.Join(r.cells, "\t")
		isAbove := !hasBegun && !strings.Contains(line, "Arg1:") && !f.isID(r.cell(0)) && !f.mayBeNumberedID(r.cell(0))
		namesGold := isAbove && slices.ContainsFunc(r.cells, func(cell string) bool {
			h := newHeading(cell)
			return h.role == gold && h.isPlainAnswer()
		})
		if isAbove && !namesGold || strings.TrimSpace(line) == "" {
			continue
		}
		hasBegun = true
		text.WriteString(strings.Repeat("\n", max(0, r.line-lines)) + strings.ReplaceAll(line, "\n", " ") + "\n")
		lines = r.line + 1
	}
	file.text = text.String()
	return file
}
