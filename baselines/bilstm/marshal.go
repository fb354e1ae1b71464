package bilstm

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"hash/crc32"

	"github.com/ddiboard/ddiboard/baselines/bilstm/network"
)

// A record is stored as a line of JSON, the floats of its tensors, and a CRC-32 of both.
type record interface{ tensors() []network.Weights }

func parameters(r record) (all []*network.Parameter) {
	for _, weights := range r.tensors() {
		for i := range weights {
			all = append(all, &weights[i])
		}
	}
	return all
}

var errDamaged = errors.New("its weights are cut short or damaged")

func marshal(r record) ([]byte, error) {
	data, err := json.Marshal(r)
	data = append(data, '\n')
	for _, p := range parameters(r) {
		if err == nil {
			data, err = binary.Append(data, binary.LittleEndian, p.Data)
		}
	}
	return binary.LittleEndian.AppendUint32(data, crc32.ChecksumIEEE(data)), err
}

// unmarshal fills r. Its weights get their sizes from the JSON, and then their data.
func unmarshal(data []byte, r record) error {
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
