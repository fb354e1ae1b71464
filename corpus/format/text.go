package format

import (
	"fmt"
	"iter"
	"path"
	"strings"
	"unicode/utf8"
)

// A LineError is a fault at a line of a file.
type LineError struct {
	Line    int
	Message string
}

func (e *LineError) Error() string { return fmt.Sprintf("line %d: %s", e.Line, e.Message) }

// hasExtension reports whether the file is named for the format. A damaged one is then an error, and not ignored.
func (f File) hasExtension(format Name) bool {
	return strings.EqualFold(path.Ext(f.Name), "."+string(format))
}

// startsWith passes over white space.
func (f File) startsWith(prefix string) bool {
	return strings.HasPrefix(strings.TrimSpace(f.Text), prefix)
}

// readEach is Reader.Read for a format whose files each stand alone.
func readEach(files []File, read func(File) ([]*Document, error)) ([]*Document, error) {
	var all []*Document
	for _, file := range files {
		documents, err := read(file)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", file.Name, err)
		}
		for _, d := range documents {
			d.Files = []string{file.Name}
		}
		all = append(all, documents...)
	}
	return all, nil
}

// Lines yields the lines that are not blank, with their numbers and without their ends.
func Lines(text string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		number := 0
		for line := range strings.Lines(text) {
			number++
			if strings.TrimSpace(line) == "" {
				continue
			}
			if !yield(number, strings.TrimRight(strings.TrimSuffix(line, "\n"), "\r")) {
				return
			}
		}
	}
}

func checkUTF8(text string) error {
	for number, line := range Lines(text) {
		if !utf8.ValidString(line) || strings.Contains(line, "\x00") {
			return &LineError{number, "the text is not UTF-8: save the file as UTF-8"}
		}
	}
	return nil
}

// withLineFeeds ends lines with a line feed, whichever way they were saved.
func withLineFeeds(text string) string {
	text = strings.ReplaceAll(text, "\r\n", "\n")
	return strings.ReplaceAll(text, "\r", "\n")
}
