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
func readEach(format Name, files []File, take func(*Document), read func(File, func(*Document)) error) error {
	for _, file := range files {
		err := read(file, func(d *Document) {
			d.Format = format
			d.Files = []string{file.Name}
			take(d)
		})
		if err != nil {
			return fmt.Errorf("%s: %w", file.Name, err)
		}
	}
	return nil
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

// recordsByLine yields what parse makes of each line that is not blank.
func recordsByLine(text string, parse func(line string) []Record) iter.Seq[Record] {
	return func(yield func(Record) bool) {
		for number, line := range anyLines(text) {
			for _, record := range parse(line) {
				record.Line = number
				record.Source = line
				if !yield(record) {
					return
				}
			}
		}
	}
}

// firstLines returns enough of the lines that are not blank to tell a format by.
func firstLines(text string) []string {
	const enoughLines, enoughBytes = 20, 1 << 16
	var lines []string
	for _, line := range anyLines(text[:min(len(text), enoughBytes)]) {
		if len(lines) == enoughLines {
			break
		}
		lines = append(lines, line)
	}
	return lines
}

// mostLines reports whether at least half of the first lines fit, so that a damaged file is still its format's.
func mostLines(text string, fits func(line string) bool) bool {
	lines := firstLines(text)
	fitting := 0
	for _, line := range lines {
		if fits(line) {
			fitting++
		}
	}
	return fitting > 0 && 2*fitting >= len(lines)
}

// byContent makes a Reader's Recognises of a test of the text alone.
func byContent(detect func(text string) bool) func(File, map[string]bool) bool {
	return func(file File, _ map[string]bool) bool { return detect(file.Text) }
}

// maxColumns bounds the memory that one line takes. What follows stays in the last column.
const maxColumns = 32

// columns cuts a line at its tabs. It trims each column, and leaves out the empty ones at the end.
func columns(line string) []string {
	cells := strings.SplitN(strings.TrimRight(line, " \t"), "\t", maxColumns)
	for i := range cells {
		cells[i] = strings.TrimSpace(cells[i])
	}
	return cells
}

func checkUTF8(text string) error {
	for number, line := range Lines(text) {
		if !utf8.ValidString(line) || strings.Contains(line, "\x00") {
			return &LineError{number, "the text is not UTF-8: save the file as UTF-8"}
		}
	}
	return nil
}

// anyLines is Lines for a text whose lines may also end in a bare carriage return.
func anyLines(text string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		number := 0
		for fed := range strings.Lines(text) {
			fed = strings.TrimSuffix(strings.TrimSuffix(fed, "\n"), "\r")
			for line := range strings.SplitSeq(fed, "\r") {
				number++
				if strings.TrimSpace(line) != "" && !yield(number, line) {
					return
				}
			}
		}
	}
}

// withLineFeeds ends lines with a line feed, whichever way they were saved.
func withLineFeeds(text string) string {
	text = strings.ReplaceAll(text, "\r\n", "\n")
	return strings.ReplaceAll(text, "\r", "\n")
}
