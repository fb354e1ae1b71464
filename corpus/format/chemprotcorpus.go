package format

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// readChemProtCorpus reads no abstracts that come without annotations: they may be any table of three columns.
func readChemProtCorpus(files []File, take func(*Document)) error {
	isAnnotated := func(file File) bool { return !mostLines(file.Text, chemProtAbstract.MatchString) }
	if !slices.ContainsFunc(files, isAnnotated) {
		return nil
	}
	return readChemProtFiles(files, take)
}

func readChemProtFiles(files []File, take func(*Document)) error {
	if err := checkAllUTF8(files); err != nil {
		return err
	}
	c := chemProtCorpus{texts: map[string]chemProtLine{}, annotations: map[string][]chemProtLine{}}
	if err := c.index(files); err != nil {
		return err
	}
	layouts := relationLayouts{hasSix: map[string]bool{}, byLabel: map[[2]string]*labelLayouts{}}
	for _, id := range c.withText {
		d, statements, err := c.document(id)
		if err != nil {
			return err
		}
		layouts.add(d.Files[0], statements)
		take(d)
	}
	return layouts.checkAgreement()
}

// A chemProtCorpus knows the lines of each document, in whichever files they are.
type chemProtCorpus struct {
	texts       map[string]chemProtLine
	annotations map[string][]chemProtLine
	// withText and annotated have the documents' ids, in the order of the files.
	withText, annotated []string
}

type chemProtFile struct {
	name  string
	parse func(line string) []Record
}

type chemProtLine struct {
	file *chemProtFile
	numberedLine
}

func (l chemProtLine) record() Record { return l.file.parse(l.text)[0] }

func (l chemProtLine) fault(err error) error {
	return fmt.Errorf("%s: %w", l.file.name, &LineError{l.number, err.Error()})
}

func (c *chemProtCorpus) index(files []File) error {
	for _, file := range files {
		parsed := &chemProtFile{file.Name, chemProtParser(file.Text)}
		for number, text := range anyLines(file.Text) {
			line := chemProtLine{parsed, numberedLine{number, text}}
			if err := c.indexLine(line); err != nil {
				return line.fault(err)
			}
		}
	}
	for _, id := range c.annotated {
		if _, hasText := c.texts[id]; !hasText {
			return c.annotations[id][0].fault(missingText(id))
		}
	}
	return nil
}

func (c *chemProtCorpus) indexLine(line chemProtLine) error {
	record := line.record()
	if record.Err != nil {
		return record.Err
	}
	id := strings.Clone(record.Document) // it may be part of a copy of the line
	if record.Kind != Passage {
		if c.annotations[id] == nil {
			c.annotated = append(c.annotated, id)
		}
		c.annotations[id] = append(c.annotations[id], line)
		return nil
	}
	if earlier, repeated := c.texts[id]; repeated {
		return fmt.Errorf("the document %.40q has a text already, in %s", id, earlier.file.name)
	}
	c.texts[id] = line
	c.withText = append(c.withText, id)
	return nil
}

// A statement says where a relation is first given, and in which of the two layouts. ChemProt states
// its relations twice: all in six columns, and those of the labels that count in four.
type statement struct {
	label         string
	line          chemProtLine
	inSix, inFour bool
}

func (c *chemProtCorpus) document(id string) (*Document, []*statement, error) {
	text := c.texts[id]
	d := &Document{Format: ChemProt, Files: []string{text.file.name}}
	d.ID, d.Name = id, id
	d.Unsplit = &RunningText{Text: []rune(text.record().Text)}
	var statements []*statement
	stated := map[[3]string]*statement{}
	for _, line := range c.annotations[id] {
		if !slices.Contains(d.Files, line.file.name) {
			d.Files = append(d.Files, line.file.name)
		}
		record := line.record()
		if record.Kind == Relation {
			relation := [3]string{record.Type, record.Head, record.Tail}
			s, repeated := stated[relation]
			if !repeated {
				s = &statement{label: record.Type, line: line}
				stated[relation] = s
				statements = append(statements, s)
			}
			s.noteLayout(line.text)
			if repeated {
				continue
			}
		}
		if err := d.addRecord(record); err != nil {
			return nil, nil, line.fault(err)
		}
	}
	return d, statements, nil
}

func (s *statement) noteLayout(line string) {
	if len(columns(csvToTabs.Replace(line))) >= 6 {
		s.inSix = true
	} else {
		s.inFour = true
	}
}

// relationLayouts go by the file of abstracts, since folders that lie side by side need not all have both.
type relationLayouts struct {
	hasSix  map[string]bool
	byLabel map[[2]string]*labelLayouts
	// lopsided are those that have a relation in one layout alone.
	lopsided []*labelLayouts
}

type labelLayouts struct {
	abstracts string
	hasFour   bool
	// inOne is the first relation that one layout alone has.
	inOne *statement
}

func (l *relationLayouts) add(abstracts string, statements []*statement) {
	for _, s := range statements {
		key := [2]string{abstracts, s.label}
		if l.byLabel[key] == nil {
			l.byLabel[key] = &labelLayouts{abstracts: abstracts}
		}
		label := l.byLabel[key]
		l.hasSix[abstracts] = l.hasSix[abstracts] || s.inSix
		label.hasFour = label.hasFour || s.inFour
		if s.inSix != s.inFour && label.inOne == nil {
			label.inOne = s
			l.lopsided = append(l.lopsided, label)
		}
	}
}

var errLayoutsDiffer = errors.New("the other file of relations lacks this one: make the two agree, or give only one")

// checkAgreement refuses two layouts that differ on a label that both have, as when only one was corrected.
func (l *relationLayouts) checkAgreement() error {
	for _, label := range l.lopsided {
		if l.hasSix[label.abstracts] && label.hasFour {
			return label.inOne.line.fault(errLayoutsDiffer)
		}
	}
	return nil
}
