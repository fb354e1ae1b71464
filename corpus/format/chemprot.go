package format

import (
	"errors"
	"iter"
	"regexp"
	"slices"
	"strings"

	"github.com/ddiboard/ddiboard/corpus"
)

// ChemProt is the TSV of ChemProt and DrugProt: a file of abstracts, one of entities and one of relations.
const ChemProt Name = "chemprot"

var chemProtFormat = definition{
	name:    ChemProt,
	detect:  isChemProt,
	records: chemProtRecords,
	reader: &Reader{
		Title:      "ChemProt or DrugProt TSV",
		Recognises: byContent(isChemProtCorpus),
		Read:       readChemProtCorpus,
	},
	writer: chemProtWriter,
}

var (
	chemProtArgument = regexp.MustCompile(`^(?i:arg)(\d+):\s*(\S+)$`)
	chemProtEntity   = regexp.MustCompile(`^[^\t]+\t *T\d+ *\t[^\t]+\t *\d+ *\t *\d+ *(?:\t|$)`)
	chemProtRelation = regexp.MustCompile(`^[^\t]+\t.+\t *(?i:arg)\d:`)
	// chemProtCSV is a relation as a spreadsheet saves it, with commas, semicolons or quotation marks.
	chemProtCSV = regexp.MustCompile(`^"?\w[^\s,;]*[\t,;].*[\t,;]"?Arg1:\w+(?:"\t"|"?[,;]"?)Arg2:\w+"?\s*$`)
	// chemProtAbstract asks for a digit in the id and for words in the text, which few other tables have.
	chemProtAbstract = regexp.MustCompile(`^[^\s]*\d[^\s]*\t(?:[^\t]*\t[^\t]*\S \S[^\t]*|[^\t]*\S \S[^\t]*\t *)\t*$`)

	csvToTabs = strings.NewReplacer(`"`, "", ",", "\t", ";", "\t")

	errChemProtLine = errors.New("a line must have tabs between its columns: document, label, Arg1:T1 and Arg2:T2 " +
		"for a relation; document, id, type, start, end and text for an entity; " +
		"document, title and abstract for a text")
	errChemProtRelation = errors.New(
		"a relation needs a document, a label, and two arguments such as Arg1:T1 and Arg2:T2")
)

func isChemProt(text string) bool {
	return mostLines(text, isChemProtAnnotation) || mostLines(text, chemProtAbstract.MatchString)
}

func isChemProtCorpus(text string) bool {
	return isChemProt(text) || mostLines(text, chemProtCSV.MatchString)
}

func isChemProtAnnotation(line string) bool {
	return chemProtEntity.MatchString(line) || chemProtRelation.MatchString(line)
}

func chemProtRecords(text string) iter.Seq[Record] { return recordsByLine(text, chemProtParser(text)) }

// chemProtParser returns the function that reads a file's lines.
func chemProtParser(text string) func(line string) []Record {
	if mostLines(text, chemProtAbstract.MatchString) {
		return chemProtText
	}
	return chemProtAnnotation
}

// chemProtText reads a line of a file of abstracts. A run may have its annotations in the same file.
func chemProtText(line string) []Record {
	if isChemProtAnnotation(line) {
		return chemProtAnnotation(line)
	}
	id, rest, _ := strings.Cut(line, "\t")
	title, abstract, ok := strings.Cut(rest, "\t")
	id = strings.TrimSpace(id)
	if !ok || id == "" {
		return []Record{{Err: errChemProtLine}}
	}
	// A further column could be a note, which must not reach a blind split as text.
	abstract, further, _ := strings.Cut(abstract, "\t")
	if strings.TrimSpace(further) != "" {
		return []Record{{Err: errors.New("a text has three columns, and this has more: document, title and abstract")}}
	}
	return []Record{{Kind: Passage, Document: id, Text: title + "\n" + abstract}}
}

func chemProtAnnotation(line string) []Record {
	if chemProtCSV.MatchString(line) {
		line = csvToTabs.Replace(line)
	}
	cells := columns(line)
	switch {
	case slices.ContainsFunc(cells, chemProtArgument.MatchString):
		return []Record{chemProtRelationRecord(cells)}
	case chemProtAbstract.MatchString(line):
		return chemProtText(line)
	case len(cells) < 5:
		return []Record{{Err: errChemProtLine}}
	}
	r := Record{Kind: Mention, Document: cells[0], ID: cells[1], Type: cells[2]}
	span, err := parseSpan(cells[3], cells[4])
	if r.Err = err; err == nil {
		r.Spans = []corpus.Span{span}
	}
	if len(cells) > 5 {
		r.Text = cells[5]
	}
	return []Record{r}
}

// chemProtRelationRecord passes over the other columns: whether the label was evaluated, its subtype, or a confidence.
func chemProtRelationRecord(cells []string) Record {
	r := Record{Kind: Relation, Document: cells[0], Directed: true}
	if len(cells) < 4 || cells[1] == "" || chemProtArgument.MatchString(cells[1]) {
		r.Err = errChemProtRelation
		return r
	}
	r.Type = cells[1]
	for _, cell := range cells[2:] {
		match := chemProtArgument.FindStringSubmatch(cell)
		switch {
		case match == nil:
		case match[1] == "1" && r.Head == "":
			r.Head = match[2]
		case match[1] == "2" && r.Tail == "":
			r.Tail = match[2]
		case r.Head != "" && r.Tail != "":
			r.Kind = Event
			r.ID = r.Type
		}
	}
	if r.Head == "" || r.Tail == "" {
		r.Err = errChemProtRelation
	}
	return r
}
