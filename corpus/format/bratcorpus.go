package format

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/ddiboard/ddiboard/corpus/internal/names"
)

// Standoff is brat's format: a .txt and a .ann file for each document, and perhaps an
// annotation.conf. BioNLP's shared tasks have an .a1 and an .a2 file in place of the .ann.
const Standoff Name = "brat"

var bratFormat = definition{
	name:    Standoff,
	records: Brat,
	reader:  &Reader{Title: "brat (.ann with .txt)", Recognises: isBrat, Read: readBratFiles},
	writer:  bratWriter,
}

var bratExtensions = []string{".ann", ".a1", ".a2"}

func isBrat(file File, present map[string]bool) bool {
	if stem, ok := strings.CutSuffix(file.Name, ".txt"); ok {
		return slices.ContainsFunc(bratExtensions, func(extension string) bool { return present[stem+extension] })
	}
	return slices.Contains(bratExtensions, path.Ext(file.Name)) || isBratConf(file)
}

func isBratConf(file File) bool { return strings.HasSuffix(file.Name, "annotation.conf") }

func readBratFiles(files []File, take func(*Document)) error {
	allFits := sync.OnceValue(func() (total [textForms]int) {
		// A fault in a file is reported when its turn comes.
		_ = eachBratDocument(files, func(d *Document, text File) {
			for form, n := range countFits(formsOf(text), d.Unsplit.Mentions) {
				total[form] += n
			}
		})
		return total
	})
	return eachBratDocument(files, func(d *Document, text File) {
		d.settleText(text, allFits)
		take(d)
	})
}

// eachBratDocument leaves the text itself to visit.
func eachBratDocument(files []File, visit func(d *Document, text File)) error {
	byName := map[string]File{}
	symmetric := map[string]bool{}
	for _, file := range files {
		byName[file.Name] = file
		if isBratConf(file) {
			for _, label := range bratSymmetricTypes(file.Text) {
				symmetric[label] = true
			}
		}
	}
	for _, file := range files {
		stem := strings.TrimSuffix(file.Name, path.Ext(file.Name))
		annotations := bratAnnotationFiles(byName, stem)
		if len(annotations) == 0 || annotations[0].Name != file.Name {
			continue
		}
		text, ok := byName[stem+".txt"]
		if !ok {
			return fmt.Errorf("%s: its text, %s, is missing", file.Name, path.Base(stem+".txt"))
		}
		doc, err := readBratDocument(annotations, text, symmetric)
		if err != nil {
			return err
		}
		visit(doc, text)
	}
	return nil
}

// bratAnnotationFiles returns a document's .ann file, or else those that it has of .a1 and .a2.
func bratAnnotationFiles(byName map[string]File, stem string) []File {
	if file, ok := byName[stem+".ann"]; ok {
		return []File{file}
	}
	var files []File
	for _, extension := range []string{".a1", ".a2"} {
		if file, ok := byName[stem+extension]; ok {
			files = append(files, file)
		}
	}
	return files
}

// bratSymmetricTypes lists the relations that an annotation.conf says have no direction.
func bratSymmetricTypes(conf string) []string {
	var types []string
	for _, line := range Lines(conf) {
		if strings.Contains(line, "<REL-TYPE>:symmetric") {
			name, _ := cutField(line)
			types = append(types, name)
		}
	}
	return types
}

// readBratDocument leaves the text itself to the caller.
func readBratDocument(annotations []File, text File, symmetric map[string]bool) (*Document, error) {
	if err := checkUTF8(text.Text); err != nil {
		return nil, fmt.Errorf("%s: %w", text.Name, err)
	}
	d := &Document{Format: Standoff, Unsplit: &RunningText{}}
	d.Name = names.Stem(text.Name)
	d.ID = names.ToID(d.Name)
	concepts := map[string][]string{}
	for _, file := range annotations {
		d.Files = append(d.Files, file.Name)
		if err := d.addBratFile(file, symmetric, concepts); err != nil {
			return nil, fmt.Errorf("%s: %w", file.Name, err)
		}
	}
	d.Files = append(d.Files, text.Name)
	for i := range d.Unsplit.Mentions {
		m := &d.Unsplit.Mentions[i]
		m.Concepts = withoutRepeats(concepts[m.ID])
		delete(concepts, m.ID)
	}
	if len(concepts) > 0 {
		d.noteUnread("concept ids (lines that start with N) of what is no mention")
	}
	return d, nil
}

// addBratFile adds the file's N lines to concepts, by the id of their mention, which may come later.
func (d *Document) addBratFile(file File, symmetric map[string]bool, concepts map[string][]string) error {
	if err := checkUTF8(file.Text); err != nil {
		return err
	}
	triggers := answerTriggers(file)
	for record := range Brat(withLineFeeds(file.Text)) {
		switch record.Kind {
		case Concept:
			id := d.qualify(record.Head)
			concepts[id] = append(concepts[id], record.Concepts...)
			continue
		case Attribute:
			d.noteUnread("attributes (lines that start with A or M)")
		case Mention:
			if triggers[record.ID] {
				continue
			}
		}
		if err := d.addRecord(record); err != nil {
			return &LineError{record.Line, err.Error()}
		}
		if record.Kind == Relation {
			added := &d.Relations[len(d.Relations)-1]
			added.Ordered = !symmetric[record.Type]
			added.Directed = added.Ordered && record.Directed
		}
	}
	return nil
}

// answerTriggers has the ids of the words that mark the events of an .a2 file. They are part
// of those events, and as mentions they would tell a blind split where its events are.
func answerTriggers(file File) map[string]bool {
	if path.Ext(file.Name) != ".a2" {
		return nil
	}
	triggers := map[string]bool{}
	for record := range Brat(withLineFeeds(file.Text)) {
		if record.Kind == Event {
			triggers[record.Head] = true
		}
	}
	return triggers
}
