package api

import (
	"bufio"
	"bytes"
	"encoding/json"
	"io"
	"net/http"
	"reflect"

	"github.com/danielgtaylor/huma/v2"

	"github.com/ddiboard/ddiboard/scoring"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/runs"
)

type compareInput struct {
	A int64 `query:"a" required:"true"`
	B int64 `query:"b" required:"true"`
}

func (a *api) compare() {
	op := forAnyone("Test whether two runs differ").
		answering(http.StatusOK, "The test.", reflect.TypeFor[contest.Comparison]()).
		tagged().refusing(http.StatusConflict)
	handle(a, "GET /compare", op, func(c call, in *compareInput) (*huma.StreamResponse, error) {
		comparison, err := a.Runs.Compare(c, c.viewer, in.A, in.B)
		if err != nil {
			return nil, err
		}
		var test bytes.Buffer
		err = writeJSON(&test, contest.Comparison{
			Comparison: comparison.Comparison, RunA: comparison.RunA, RunB: comparison.RunB,
		})
		if err != nil {
			return nil, err
		}
		if comparison.Changes == nil {
			return c.send(jsonType, test.Bytes())
		}
		write := func(w io.Writer) error { return writeWithChanges(w, test.Bytes(), comparison.Changes) }
		return c.sendStream(&contest.Stream{ContentType: jsonType, Write: write}, nil)
	})
}

// writeWithChanges adds the changes to a comparison's JSON. They may be too many to hold in memory.
func writeWithChanges(w io.Writer, comparison []byte, changes *runs.Changes) error {
	// A bufio.Writer keeps its first error for Flush.
	out := bufio.NewWriter(w)
	_, _ = out.Write(bytes.TrimSuffix(comparison, []byte("}\n")))
	_, _ = out.WriteString(`,"changes":{"fixed":[`)
	if err := changes.Fixed.Each(elementWriter(out)); err != nil {
		return err
	}
	_, _ = out.WriteString(`],"broken":[`)
	if err := changes.Broken.Each(elementWriter(out)); err != nil {
		return err
	}
	_, _ = out.WriteString("]}}\n")
	return out.Flush()
}

// elementWriter returns a function that writes the next element of a JSON array.
func elementWriter(w io.Writer) func(scoring.Mistake) error {
	separator := ""
	return func(m scoring.Mistake) error {
		if _, err := io.WriteString(w, separator); err != nil {
			return err
		}
		separator = ","
		return writeJSON(w, m)
	}
}

// writeJSON writes as Huma does.
func writeJSON[T any](w io.Writer, value T) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}
