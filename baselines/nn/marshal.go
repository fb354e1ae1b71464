package nn

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"hash/crc32"
	"slices"
)

// A Record is a struct with weights in it, such as a model or a checkpoint.
// It is stored as a line of JSON, the floats of its tensors, and a CRC-32 of both.
type Record interface{ Tensors() []Weights }

func parameters(r Record) (all []*Parameter) {
	for _, weights := range r.Tensors() {
		for i := range weights {
			all = append(all, &weights[i])
		}
	}
	return all
}

var errDamaged = errors.New("its weights are cut short or damaged")

// Marshal returns the stored form of r.
func Marshal(r Record) ([]byte, error) {
	data, err := json.Marshal(r)
	if err != nil {
		return nil, err
	}
	floats := 0
	for _, p := range parameters(r) {
		floats += len(p.Data)
	}
	data = append(slices.Grow(data, 1+4*floats+crc32.Size), '\n')
	for _, p := range parameters(r) {
		data, err = binary.Append(data, binary.LittleEndian, p.Data)
		if err != nil {
			return nil, err
		}
	}
	return binary.LittleEndian.AppendUint32(data, crc32.ChecksumIEEE(data)), nil
}

// Unmarshal fills r. Its weights get their sizes from the JSON, and then their data.
func Unmarshal(data []byte, r Record) error {
	end := len(data) - 4
	if end < 0 || crc32.ChecksumIEEE(data[:end]) != binary.LittleEndian.Uint32(data[end:]) {
		return errDamaged
	}
	line, rest, _ := bytes.Cut(data[:end], []byte("\n"))
	if err := json.Unmarshal(line, r); err != nil {
		return err
	}
	for _, p := range parameters(r) {
		if p.Rows < 1 || p.Cols < 1 || p.Rows > len(rest)/4/p.Cols {
			return errDamaged
		}
		p.Data = make([]float32, p.Rows*p.Cols)
		n, err := binary.Decode(rest, binary.LittleEndian, p.Data)
		if err != nil {
			return err
		}
		rest = rest[n:]
	}
	return nil
}
