package runfile

import (
	"io"
	"strings"
	"unicode/utf8"
	"unsafe"
)

// This file keeps a large run out of the heap. The parser works on strings that are views of the
// caller's bytes, or of temporary files. So a Receiver must copy any string that it keeps.

func asString(data []byte) string { return unsafe.String(unsafe.SliceData(data), len(data)) }

// asBytes is for functions that only read.
func asBytes(text string) []byte { return unsafe.Slice(unsafe.StringData(text), len(text)) }

// keep returns all that r gives, as a string that lasts as long as the parsing.
func (f *parsing) keep(r io.Reader) (string, error) {
	if f.copying == nil {
		f.copying = make([]byte, 32<<10)
	}
	if _, err := io.CopyBuffer(&f.scratch, r, f.copying); err != nil {
		return "", err
	}
	data, err := f.scratch.Take()
	return asString(data), err
}

// write adds to the text that the next call of written returns.
func (f *parsing) write(text string) {
	if _, err := f.scratch.WriteString(text); err != nil {
		f.fail(err)
	}
}

func (f *parsing) written() string {
	data, err := f.scratch.Take()
	if err != nil {
		f.fail(err)
	}
	if f.err != nil {
		return ""
	}
	return asString(data)
}

// fail ends the parsing for a reason that is no fault of the file's.
func (f *parsing) fail(err error) {
	if f.err == nil {
		f.err = err
		f.Add(Place{}, "%v", err)
	}
}

// validUTF8 is strings.ToValidUTF8.
func (f *parsing) validUTF8(text string) string {
	if utf8.ValidString(text) {
		return text
	}
	for line := range strings.Lines(text) {
		for len(line) > 0 {
			// A long line is cut after a space, which no character contains.
			end := min(len(line), MaxLineLength)
			if space := strings.LastIndexByte(line[:end], ' '); end < len(line) && space > 0 {
				end = space
			}
			f.write(strings.ToValidUTF8(line[:end], "\ufffd"))
			line = line[end:]
		}
	}
	return f.written()
}

const (
	// costOfByte is the most heap that a byte of text takes, as measured on files of the shortest records.
	costOfByte = 20
	// costOfElement is what excelize spends on an XML element, and what a file of an archive takes.
	costOfElement = 300
	// mostCost is what the limits on values, mentions and relations hold a file of any size to.
	mostCost = 160 << 20
)

// reserve waits for the memory that reading this many bytes of text, and elements or files, may take.
func (f *parsing) reserve(bytes, elements int) {
	if f.Reserve == nil || f.Failed() {
		return
	}
	f.release()
	cost := min(int64(bytes)*costOfByte+int64(elements)*costOfElement, mostCost)
	release, err := f.Reserve(cost)
	if err != nil {
		f.fail(err)
		release = func() {}
	}
	f.release = release
}

func (f *parsing) close() {
	f.scratch.Close()
	for _, buffer := range f.buffers {
		buffer.Close()
	}
	f.release()
}
