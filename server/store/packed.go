package store

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"sync"

	"github.com/klauspost/compress/gzip"
)

// Packed is gzip-compressed data. Pack before the transaction, to keep it short.
type Packed []byte

var packers = sync.Pool{New: func() any {
	w, _ := gzip.NewWriterLevel(nil, gzip.BestSpeed) // fails only on a bad level
	return w
}}

// Pack compresses data. A run file shrinks to about a twentieth.
func Pack(data []byte) Packed {
	var packed bytes.Buffer
	w := packers.Get().(*gzip.Writer)
	defer packers.Put(w)
	w.Reset(&packed)
	_, _ = w.Write(data) // a bytes.Buffer takes every write
	_ = w.Close()
	return packed.Bytes()
}

var unpackers = sync.Pool{New: func() any { return new(gzip.Reader) }}

// Unpack returns the data that was packed.
func (p Packed) Unpack() ([]byte, error) {
	r := unpackers.Get().(*gzip.Reader)
	defer unpackers.Put(r)
	if err := r.Reset(bytes.NewReader(p)); err != nil {
		return nil, damagedData(err)
	}
	data, err := io.ReadAll(r)
	if err != nil {
		return nil, damagedData(err)
	}
	return data, nil
}

// decode reads packed JSON into a value.
func (p Packed) decode(value any) error {
	data, err := p.Unpack()
	if err != nil {
		return err
	}
	return json.Unmarshal(data, value)
}

// damagedData does not wrap its cause, since an EOF would pass for a lost connection.
func damagedData(cause error) error { return fmt.Errorf("stored data is damaged: %s", cause.Error()) }
