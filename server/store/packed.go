package store

import (
	"bytes"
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

// Unpack returns the data that was packed.
func (p Packed) Unpack() (data []byte, err error) {
	r, err := gzip.NewReader(bytes.NewReader(p))
	if err == nil {
		data, err = io.ReadAll(r)
	}
	if err != nil {
		return nil, fmt.Errorf("stored data is damaged: %v", err) //nolint:errorlint // a wrapped EOF would pass for a lost connection
	}
	return data, nil
}
