package pretrained

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"io"
)

var errCutShort = errors.New("it is damaged or cut short")

// listSafetensors reads the header of a safetensors file: its length, and then JSON that says where each tensor is.
func listSafetensors(file *io.SectionReader) (map[string]tensor, error) {
	const lengthBytes = 8
	var length int64
	err := binary.Read(file, binary.LittleEndian, &length)
	if err != nil || length < 0 || length > file.Size()-lengthBytes {
		return nil, errCutShort
	}
	var header map[string]json.RawMessage
	if err := json.NewDecoder(io.LimitReader(file, length)).Decode(&header); err != nil {
		return nil, err
	}
	delete(header, "__metadata__")

	dataStart := lengthBytes + length
	tensors := make(map[string]tensor, len(header))
	for name, raw := range header {
		var entry struct {
			Numbers numberType `json:"dtype"`
			Shape   []int      `json:"shape"`
			Offsets [2]int64   `json:"data_offsets"`
		}
		if err := json.Unmarshal(raw, &entry); err != nil {
			return nil, err
		}
		start, end := entry.Offsets[0], entry.Offsets[1]
		if start < 0 || end < start || end > file.Size()-dataStart {
			return nil, errCutShort
		}
		data := io.NewSectionReader(file, dataStart+start, end-start)
		tensors[name] = tensor{storage: &storage{entry.Numbers, data}, shape: entry.Shape}
	}
	return tensors, nil
}
