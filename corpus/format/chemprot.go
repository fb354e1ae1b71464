package format

import (
	"errors"
	"fmt"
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
	reader:  &Reader{Title: "ChemProt or DrugProt TSV", Recognises: byContent(isChemProt), Read: readChemProtFiles},
	writer:  chemProtWriter,
}

var (
	chemProtArgument = regexp.MustCompile(`^(?i:arg)(\d+):\s*(\S+)$`)
	chemProtEntity   = regexp.MustCompile(`^[^\t]+\t *T\d+ *\t[^\t]+\t *\d+ *\t *\d+ *(?:\t|$)`)
	chemProtRelation = regexp.MustCompile(`^[^\t]+\t.+\t *(?i:arg)\d:`)
	// chemProtAbstract asks for a digit in the id and for words in the text, which few other tables of three columns have.
	chemProtAbstract = regexp.MustCompile(`^[^\s]*\d[^\s]*\t(?:[^\t]*\t[^\t]*\S \S[^\t]*|[^\t]*\S \S[^\t]*\t *)\t*$`)

	errChemProtLine = errors.New("a line must have tabs between its columns: document, label, Arg1:T1 and Arg2:T2 " +
		"for a relation; document, id, type, start, end and text for an entity; document, title and abstract for a text")
	errChemProtRelation = errors.New("a relation needs a document, a label, and two arguments such as Arg1:T1 and Arg2:T2")
)

func isChemProt(text string) bool {
	return mostLines(text, isChemProtAnnotation) || mostLines(text, chemProtAbstract.MatchString)
}

func isChemProtAnnotation(line string) bool {
	return chemProtEntity.MatchString(line) || chemProtRelation.MatchString(line)
}

func chemProtRecords(text string) iter.Seq[Record] {
	if mostLines(text, chemProtAbstract.MatchString) {
		return recordsByLine(text, chemProtText)
	}
	return recordsByLine(text, chemProtAnnotation)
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

func readChemProtFiles(files []File) ([]*Document, error) {
	if err := checkAllUTF8(files); err != nil {
		return nil, err
	}
	c := chemProtCorpus{assembler: assembler{byID: map[string]*Document{}}, stated: map[statedRelation]*statement{}}
	// The texts come first, in whichever files they are.
	for _, add := range []func(File, Record) error{c.addText, c.addAnnotation} {
		for _, file := range files {
			for record := range chemProtRecords(file.Text) {
				if err := add(file, record); err != nil {
					return nil, fmt.Errorf("%s: %w", file.Name, &LineError{record.Line, err.Error()})
				}
			}
		}
	}
	return c.documents, c.checkAgreement()
}

// A chemProtCorpus joins the files of a split. ChemProt states its relations
// twice: all in six columns, and those of the labels that count in four.
type chemProtCorpus struct {
	assembler
	stated     map[statedRelation]*statement
	statements []*statement
}

type statedRelation struct{ document, label, head, tail string }

// A statement says where a relation is first given, and in which of the two layouts.
type statement struct {
	statedRelation
	file          string
	line          int
	inSix, inFour bool
}

func (c *chemProtCorpus) addText(file File, record Record) error {
	if record.Kind != Passage {
		return record.Err
	}
	if earlier := c.byID[record.Document]; earlier != nil {
		return fmt.Errorf("the document %.40q has a text already, in %s", record.Document, earlier.Files[0])
	}
	if err := c.add(record); err != nil {
		return err
	}
	d := c.byID[record.Document]
	d.Format = ChemProt
	d.Files = []string{file.Name}
	return nil
}

func (c *chemProtCorpus) addAnnotation(file File, record Record) error {
	if record.Kind == Passage {
		return nil
	}
	if d := c.byID[record.Document]; d != nil && !slices.Contains(d.Files, file.Name) {
		d.Files = append(d.Files, file.Name)
	}
	if record.Kind != Relation {
		return c.add(record)
	}
	relation := statedRelation{record.Document, record.Type, record.Head, record.Tail}
	s, repeated := c.stated[relation]
	if !repeated {
		s = &statement{statedRelation: relation, file: file.Name, line: record.Line}
		c.stated[relation] = s
		c.statements = append(c.statements, s)
	}
	if len(columns(record.Source)) >= 6 {
		s.inSix = true
	} else {
		s.inFour = true
	}
	if repeated {
		return nil
	}
	return c.add(record)
}

// checkAgreement refuses two layouts that differ on a label that both have, as when only one was corrected.
func (c *chemProtCorpus) checkAgreement() error {
	// Folders that lie side by side need not all have both.
	hasSix, hasFour := map[string]bool{}, map[[2]string]bool{}
	for _, s := range c.statements {
		abstracts := c.byID[s.document].Files[0]
		hasSix[abstracts] = hasSix[abstracts] || s.inSix
		if s.inFour {
			hasFour[[2]string{abstracts, s.label}] = true
		}
	}
	for _, s := range c.statements {
		abstracts := c.byID[s.document].Files[0]
		if s.inSix != s.inFour && hasSix[abstracts] && hasFour[[2]string{abstracts, s.label}] {
			const message = "the other file of relations lacks this one: make the two agree, or give only one"
			return fmt.Errorf("%s: %w", s.file, &LineError{s.line, message})
		}
	}
	return nil
}
