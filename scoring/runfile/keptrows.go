package runfile

import (
	"encoding/binary"

	"github.com/ddiboard/ddiboard/internal/tempfile"
)

// keptRows hold rows for a later pass, out of the heap if they are many.
type keptRows struct {
	parsing *parsing
	buffer  *tempfile.Buffer
	// files are the names in the rows' places.
	files []string
	// encoded is the last row or, once sealed, all of them: numbers, and each cell after its length.
	encoded []byte
}

// newKeptRows returns rows whose cells last as long as the parsing.
func (f *parsing) newKeptRows() *keptRows {
	f.buffers = append(f.buffers, &tempfile.Buffer{})
	return &keptRows{parsing: f, buffer: f.buffers[len(f.buffers)-1]}
}

func (k *keptRows) add(at Place, cells []string) {
	if len(k.files) == 0 || k.files[len(k.files)-1] != at.File {
		k.files = append(k.files, at.File)
	}
	k.encoded = k.encoded[:0]
	for _, n := range [...]int{len(k.files) - 1, at.Line, len(cells)} {
		k.encoded = binary.AppendUvarint(k.encoded, uint64(n))
	}
	for _, cell := range cells {
		k.encoded = binary.AppendUvarint(k.encoded, uint64(len(cell)))
		k.encoded = append(k.encoded, cell...)
	}
	if _, err := k.buffer.Write(k.encoded); err != nil {
		k.parsing.fail(err)
	}
}

// seal comes after the last add, and before rows.
func (k *keptRows) seal() {
	var err error
	if k.encoded, err = k.buffer.Take(); err != nil {
		k.parsing.fail(err)
	}
	if k.parsing.err != nil {
		k.encoded = nil
	}
}

func (k *keptRows) rows(yield func(row) bool) {
	rest := k.encoded
	number := func() int {
		n, length := binary.Uvarint(rest)
		rest = rest[length:]
		return int(n)
	}
	var cells []string
	for len(rest) > 0 {
		at := Place{File: k.files[number()]}
		at.Line = number()
		cells = cells[:0]
		for range number() {
			length := number()
			cells = append(cells, asString(rest[:length]))
			rest = rest[length:]
		}
		if !yield(row{at: at, cells: cells}) {
			return
		}
	}
}
