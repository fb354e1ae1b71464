package format

import (
	"bytes"
	"io"

	"github.com/ddiboard/ddiboard/corpus"
)

// Contents are the documents of a file, which need never be in memory together.
type Contents struct {
	// Blind says that the file must have no answers.
	Blind bool
	// Each visits the documents in order, and stops at the first error. A writer may call it more than once.
	Each func(visit func(Content) error) error
}

// Alone returns the contents of a file that has only this document.
func (c Content) Alone() Contents {
	return Contents{Blind: c.Blind(), Each: func(visit func(Content) error) error { return visit(c) }}
}

func (c Contents) haveMentions(task corpus.Task) bool { return task.GivesMentions() || !c.Blind }

func (c Contents) haveRelations(task corpus.Task) bool { return task.Kind.AsksRelations() && !c.Blind }

// A documentWriter adds a document's lines to a buffer, which takes every write.
type documentWriter func(out *bytes.Buffer, task corpus.Task, content Content) error

// byDocument makes the Write of a file that is its documents' lines and nothing else.
func byDocument(write documentWriter) func(io.Writer, corpus.Task, Contents) error {
	return func(w io.Writer, task corpus.Task, contents Contents) error {
		var out bytes.Buffer
		return contents.Each(func(content Content) error {
			if err := write(&out, task, content); err != nil {
				return err
			}
			_, err := out.WriteTo(w)
			return err
		})
	}
}
