package corpus

import (
	"fmt"
	"strings"
)

// A Format is a form in which a split downloads.
type Format string

const (
	// XML is the task's own dialect, in a file a document.
	XML Format = "xml"
	// JSONL is a JSON object a sentence.
	JSONL Format = "jsonl"
	// TSV is a row a pair, or in an entities task a token, as in the BLUE benchmark.
	TSV Format = "tsv"
	// CoNLL is a token and its BIO tag a line.
	CoNLL Format = "conll"
)

// Formats lists the downloads of a task of this kind.
func Formats(kind Kind) []Format {
	if kind == Entities {
		return []Format{XML, JSONL, TSV, CoNLL}
	}
	return []Format{XML, JSONL, TSV}
}

// ParseFormat returns the format of that name, if a task of this kind has it.
func ParseFormat(kind Kind, name string) (Format, error) {
	var names []string
	for _, format := range Formats(kind) {
		if strings.EqualFold(name, string(format)) {
			return format, nil
		}
		names = append(names, string(format))
	}
	return "", fmt.Errorf("this task has no format %q: choose from %s", name, strings.Join(names, ", "))
}

// describe tells the reader of a download what its files hold.
func (f Format) describe(t Task) string {
	const bio = "A blank line follows each sentence. BIO cannot show discontinuous or overlapping\n" +
		"mentions, which xml and jsonl have. A blind split has no tags."
	switch {
	case f == XML && t.Dialect == Unified:
		return "One XML file a document, as in DDIExtraction 2011. charOffset counts characters\nfrom 0 and excludes its end."
	case f == XML:
		return "One XML file a document, as in DDIExtraction 2013. charOffset counts characters\nfrom 0 and includes its end."
	case f == JSONL:
		return "One JSON object a sentence. A span counts characters from 0 and excludes its end."
	case f == CoNLL:
		return "One token a line, then a tab and its BIO tag.\n" + bio
	case t.Kind == Entities:
		return "One token a line, then its sentence's id, its first character's offset and its BIO tag.\n" +
			`A quotation mark is written """", as in CSV.` + "\n" + bio
	}
	return "One row a pair, as in the BLUE benchmark: its id, its sentence with the two mentions\n" +
		"masked, and its label. A blind split has no labels."
}
