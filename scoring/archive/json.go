package archive

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
)

// This file reads and writes an object whose lists are too long to hold as JSON.

// A jsonWriter keeps its first error for finish.
type jsonWriter struct {
	out *bufio.Writer
	err error
}

func (w *jsonWriter) text(text string) {
	if w.err == nil {
		_, w.err = w.out.WriteString(text)
	}
}

func writeValue[T any](w *jsonWriter, value T) {
	if w.err != nil {
		return
	}
	var data []byte
	data, w.err = json.Marshal(value)
	if w.err == nil {
		_, w.err = w.out.Write(data)
	}
}

// writeList adds a field to an object that has one already. An empty list is null, as a nil slice is.
func writeList[T any](w *jsonWriter, name string, list iter.Seq[T]) {
	w.text(`,"` + name + `":`)
	before, end := "[", "null"
	for element := range list {
		w.text(before)
		writeValue(w, element)
		if w.err != nil {
			return
		}
		before, end = ",", "]"
	}
	w.text(end)
}

// finish closes the object.
func (w *jsonWriter) finish() error {
	w.text("}")
	if w.err != nil {
		return w.err
	}
	return w.out.Flush()
}

// readObject reads all of the input, and calls a function for the value of each field that has one.
func readObject(in *json.Decoder, fields map[string]func() error) error {
	start, err := in.Token()
	if err != nil {
		return err
	}
	if start != json.Delim('{') {
		return errors.New("expected an object")
	}
	for in.More() {
		name, err := in.Token()
		if err != nil {
			return err
		}
		if read := fields[fmt.Sprint(name)]; read != nil {
			err = read()
		} else {
			err = in.Decode(new(json.RawMessage))
		}
		if err != nil {
			return err
		}
	}
	if _, err := in.Token(); err != nil {
		return err
	}
	if _, err := in.Token(); !errors.Is(err, io.EOF) {
		return errors.New("something follows the object")
	}
	return nil
}

// readList calls add with each element of a list, which may be null.
func readList[T any](in *json.Decoder, add func(T) error) error {
	start, err := in.Token()
	if start == nil || err != nil {
		return err
	}
	if start != json.Delim('[') {
		return errors.New("expected a list")
	}
	for in.More() {
		var element T
		if err := in.Decode(&element); err != nil {
			return err
		}
		if err := add(element); err != nil {
			return err
		}
	}
	_, err = in.Token()
	return err
}
