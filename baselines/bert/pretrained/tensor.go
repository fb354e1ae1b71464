package pretrained

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"

	"github.com/x448/float16"
)

// A numberType is a way to store a number, named as safetensors names it. All are little-endian.
type numberType string

// floatTypes are those that weights may have.
var floatTypes = map[numberType]struct {
	bytes  int
	decode func([]byte) float32
}{
	"F64":  {8, func(b []byte) float32 { return float32(math.Float64frombits(binary.LittleEndian.Uint64(b))) }},
	"F32":  {4, func(b []byte) float32 { return math.Float32frombits(binary.LittleEndian.Uint32(b)) }},
	"F16":  {2, func(b []byte) float32 { return float16.Frombits(binary.LittleEndian.Uint16(b)).Float32() }},
	"BF16": {2, func(b []byte) float32 { return math.Float32frombits(uint32(binary.LittleEndian.Uint16(b)) << 16) }},
}

// A storage is a row of numbers in a file. Tensors may share one.
type storage struct {
	numbers numberType
	data    *io.SectionReader
}

// A tensor is a view of a storage.
type tensor struct {
	storage *storage
	shape   []int
	// offset is the index in the storage of its first number.
	offset int
	// transposed is set for a matrix that is stored column by column, as those converted from TensorFlow are.
	transposed bool
	// scattered is set for one that is not stored in one piece.
	scattered bool
}

// size is how many numbers it has. A float cannot overflow, whatever a damaged file says.
func (t tensor) size() float64 {
	size := 1.0
	for _, length := range t.shape {
		size *= float64(length)
	}
	return size
}

// check says why it cannot be read, if that can be told without reading it.
func (t tensor) check() error {
	kind, ok := floatTypes[t.storage.numbers]
	if !ok {
		return fmt.Errorf("its numbers are %s, and not floating-point ones of 16 to 64 bits", t.storage.numbers)
	}
	if t.scattered {
		return errors.New("it is not stored in one piece: save it again after calling contiguous()")
	}
	end := (float64(t.offset) + t.size()) * float64(kind.bytes)
	if t.offset < 0 || t.storage.data == nil || end > float64(t.storage.data.Size()) {
		return errors.New("some of its numbers are missing")
	}
	return nil
}

// read gives its numbers row by row.
func (t tensor) read(into []float32) error {
	if err := t.check(); err != nil {
		return err
	}
	if t.size() != float64(len(into)) {
		return fmt.Errorf("it has the shape %v, where %d numbers are expected", t.shape, len(into))
	}
	const atOnce = 1 << 16
	kind := floatTypes[t.storage.numbers]
	buffer := make([]byte, min(len(into), atOnce)*kind.bytes)
	for start := 0; start < len(into); start += atOnce {
		count := min(len(into)-start, atOnce)
		_, err := t.storage.data.ReadAt(buffer[:count*kind.bytes], int64(t.offset+start)*int64(kind.bytes))
		if err != nil {
			return err
		}
		for i := range count {
			into[t.place(start+i)] = kind.decode(buffer[i*kind.bytes:])
		}
	}
	return nil
}

// place is where the i-th stored number belongs.
func (t tensor) place(i int) int {
	if !t.transposed {
		return i
	}
	rows, columns := t.shape[0], t.shape[1]
	return i%rows*columns + i/rows
}
