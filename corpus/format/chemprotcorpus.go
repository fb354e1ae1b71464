package format

import (
	"fmt"
	"slices"
)

// readChemProtCorpus reads no abstracts that come without annotations: they may be any table of three columns.
func readChemProtCorpus(files []File) ([]*Document, error) {
	isAnnotated := func(file File) bool { return !mostLines(file.Text, chemProtAbstract.MatchString) }
	if !slices.ContainsFunc(files, isAnnotated) {
		return nil, nil
	}
	return readChemProtFiles(files)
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
	if len(columns(csvToTabs.Replace(record.Source))) >= 6 {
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
