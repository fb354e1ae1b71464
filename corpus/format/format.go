// Package format reads and writes the files that hold corpora and runs. It turns
// text into records with line numbers, or into documents as they are written. It
// knows no split and none of the importer's rules: whether a label counts, how
// pairs are made, and what stops an import, is for the caller to say.
//
// A new format of corpora is a file with its definition, and a line in formats.
package format

import (
	"iter"
)

// formats lists them all. A file belongs to the first that recognises it.
var formats = []definition{
	bratFormat,
	pubTatorFormat,
	biocXMLFormat,
	biocJSONFormat,
	semEvalFormat,
	chemProtFormat,
	bioFormat,
	xmlFormat,
	jsonlFormat,
	tsvFormat,
	conllFormat,
}

// A Name is what users call a format.
type Name string

// A definition has a reader, a writer or both.
type definition struct {
	name Name
	// detect, if set, tells the format's corpora and runs by their content.
	detect func(text string) bool
	// records, if set, reads a corpus or a run.
	records func(text string) iter.Seq[Record]
	reader  *Reader
	writer  *Writer
}

// definition is empty if there is no such format.
func (n Name) definition() definition {
	for _, format := range formats {
		if format.name == n {
			return format
		}
	}
	return definition{}
}

// Detect returns the format of a corpus or a run, if it is one that its content alone tells.
func Detect(text string) Name {
	for _, format := range formats {
		if format.detect != nil && format.detect(text) {
			return format.name
		}
	}
	return ""
}

// Records reads one file of a corpus or of a run. It yields nothing in a format that has no records.
func (n Name) Records(text string) iter.Seq[Record] {
	if read := n.definition().records; read != nil {
		return read(text)
	}
	return func(func(Record) bool) {}
}

// Title names the format to people.
func (n Name) Title() string {
	if reader := n.definition().reader; reader != nil {
		return reader.Title
	}
	return string(n)
}

// A Reader reads the files of a format as anyone may have written them.
type Reader struct {
	// Title names the format to an organizer who gave no file that can be read.
	Title string
	// Recognises reports whether a file is the format's. Present has the names of all the split's files.
	Recognises func(file File, present map[string]bool) bool
	// Read takes all the files of a split that were recognised. An error names its file.
	Read readFunc
}

// A readFunc hands over each document once it is whole, in the order of its file, and holds few at a time.
type readFunc func(files []File, take func(*Document)) error

// all returns the documents together.
func (read readFunc) all(files []File) (documents []*Document, err error) {
	err = read(files, func(d *Document) { documents = append(documents, d) })
	return documents, err
}

// A File is decoded text without a byte-order mark, under a name that has forward slashes.
type File struct {
	Name string
	Text string
	// HadBOM says that a byte-order mark was taken off, which brat's offsets may count.
	HadBOM bool
}

// Read gives each file to the first format that recognises it, and each document to take.
// The documents' strings may be parts of the files' texts.
func Read(files []File, take func(*Document)) error {
	present := map[string]bool{}
	for _, file := range files {
		present[file.Name] = true
	}
	for _, reader := range Readers() {
		var own, others []File
		for _, file := range files {
			if reader.Recognises(file, present) {
				own = append(own, file)
			} else {
				others = append(others, file)
			}
		}
		if err := reader.Read(own, take); err != nil {
			return err
		}
		files = others
	}
	return nil
}

// Readers lists those of all the formats, in the order in which they are offered a file.
func Readers() []*Reader {
	var readers []*Reader
	for _, format := range formats {
		if format.reader != nil {
			readers = append(readers, format.reader)
		}
	}
	return readers
}
