package model

import (
	"bytes"
	"encoding/binary"
	"encoding/gob"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"slices"

	"github.com/ddiboard/ddiboard/corpus"
)

// A model file is the magic line, the version (4 bytes), the header as one line
// of JSON, the baseline's own state, and the CRC-32 of all that (4 bytes).
const (
	magic = "ddiboard model\n"
	// FileVersion is the newest format. It rises with any change to tokens, features or layout,
	// so that an older program refuses the file. Every earlier format is read: a model's own state says
	// which features it learned with. See docs/developers/baselines.md.
	FileVersion = 4
)

// FileVersionFor is the format in which a task's models are written: the oldest that can hold them.
// For a model with an encoder, see Header.Version.
func FileVersionFor(task corpus.Task) int {
	if LikeDDI(task) {
		return 1
	}
	return 2
}

// A Header says what a model file holds.
type Header struct {
	Baseline string      `json:"baseline"`
	Task     corpus.Task `json:"task"`
	Seed     uint64      `json:"seed"`
	Report   Report      `json:"report"`
	// HasEncoder says that the model holds a fine-tuned encoder.
	HasEncoder bool `json:"has_encoder,omitempty"`
}

// Version is the format in which the model is written.
func (h Header) Version() int {
	switch {
	case !h.HasEncoder:
		return FileVersionFor(h.Task)
	case h.Task.Kind == corpus.Entities || h.Task.Kind == corpus.EndToEnd:
		return 4 // the encoder that finds the mentions is told of capitals
	}
	return 3 // or an older program would let a vote do without that member
}

// Encode returns the bytes of a model file.
func Encode(header Header, m Model) ([]byte, error) {
	state, err := m.MarshalBinary()
	if err != nil {
		return nil, err
	}
	return EncodeState(header, state)
}

// EncodeState is the inverse of Decode.
func EncodeState(header Header, state []byte) ([]byte, error) {
	line, err := json.Marshal(header)
	if err != nil {
		return nil, err
	}
	file := binary.BigEndian.AppendUint32([]byte(magic), uint32(header.Version()))
	file = slices.Grow(file, len(line)+1+len(state)+crc32.Size)
	file = append(file, line...)
	file = append(file, '\n')
	file = append(file, state...)
	return binary.BigEndian.AppendUint32(file, crc32.ChecksumIEEE(file)), nil
}

// Decode splits a model file into its header and the state for Baseline.Load.
func Decode(file []byte) (header Header, state []byte, err error) {
	rest, ok := bytes.CutPrefix(file, []byte(magic))
	if !ok {
		return header, nil, errors.New("not a model file: `ddiboard baseline train` writes one")
	}
	damaged := errors.New("the model file is cut short or damaged: copy it or train it again")
	if len(rest) < 8 {
		return header, nil, damaged
	}
	if version := binary.BigEndian.Uint32(rest); version > FileVersion {
		return header, nil, fmt.Errorf(
			"the model file has format %d, and this ddiboard reads up to format %d: use a newer ddiboard",
			version, FileVersion)
	}
	end := len(file) - 4
	if crc32.ChecksumIEEE(file[:end]) != binary.BigEndian.Uint32(file[end:]) {
		return header, nil, damaged
	}
	line, state, _ := bytes.Cut(rest[4:len(rest)-4], []byte("\n"))
	if err := json.Unmarshal(line, &header); err != nil {
		return header, nil, fmt.Errorf("the model file's header: %w", err)
	}
	return header, state, nil
}

// Marshal encodes a model's state with encoding/gob. A field that is added later is zero in older files.
func Marshal[T any](state T) ([]byte, error) {
	var buffer bytes.Buffer
	err := gob.NewEncoder(&buffer).Encode(state)
	return buffer.Bytes(), err
}

// Unmarshal decodes what Marshal returned.
func Unmarshal[T any](data []byte, state *T) error {
	return gob.NewDecoder(bytes.NewReader(data)).Decode(state)
}
