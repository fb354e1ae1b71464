// Package spool keeps a split, or any long list, out of the heap: in a temporary file, in a form that is
// quick to read. The form lasts no longer than the process, so it has no version and trusts what it reads.
package spool

import (
	"runtime"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/internal/tempfile"
)

// A List frees its file when it is collected, or sooner by Close. Once it is whole, many may read it at once.
type List[T any] struct {
	code    func(*Coder, *T)
	buffer  *tempfile.Buffer
	records [][]byte
	writer  Coder
}

// usualRecord is the most, in bytes, that a list keeps in the heap for writing its next item.
const usualRecord = 1 << 20

// NewList takes the function that passes each field of an item to a Coder.
func NewList[T any](code func(*Coder, *T)) *List[T] {
	list := &List[T]{code: code, buffer: &tempfile.Buffer{}}
	runtime.AddCleanup(list, (*tempfile.Buffer).Close, list.buffer)
	return list
}

// Add appends a copy of the item. It fails only for want of room on the disk.
func (l *List[T]) Add(item *T) error {
	l.writer.data = l.writer.data[:0]
	l.code(&l.writer, item)
	if _, err := l.buffer.Write(l.writer.data); err != nil {
		return err
	}
	if len(l.writer.data) > usualRecord {
		l.writer.data = nil
	}
	record, err := l.buffer.Take()
	if err != nil {
		return err
	}
	l.records = append(l.records, record)
	return nil
}

// Len counts the items.
func (l *List[T]) Len() int { return len(l.records) }

// At returns a new copy of an item, which shares nothing with the list.
func (l *List[T]) At(i int) *T {
	item := new(T)
	l.code(&Coder{data: l.records[i], reading: true}, item)
	runtime.KeepAlive(l)
	return item
}

// Close empties the list.
func (l *List[T]) Close() {
	l.records = nil
	l.buffer.Close()
}

// A Split is a corpus.View. What At returns is the caller's own.
type Split struct {
	name string
	list *List[annotated]
}

type annotated struct {
	document  corpus.Document
	relations []corpus.Relation
}

// NewSplit returns a split without documents.
func NewSplit(name string) *Split {
	return &Split{name: name, list: NewList(func(c *Coder, a *annotated) {
		c.document(&a.document)
		Slice(c, &a.relations, (*Coder).relation)
	})}
}

// Add appends a document with its gold relations.
func (s *Split) Add(doc *corpus.Document, relations []corpus.Relation) error {
	return s.list.Add(&annotated{*doc, relations})
}

// SplitName is train, dev or test.
func (s *Split) SplitName() string { return s.name }

// Len counts the documents.
func (s *Split) Len() int { return s.list.Len() }

// At returns a document with its gold relations.
func (s *Split) At(d int) (*corpus.Document, []corpus.Relation) {
	a := s.list.At(d)
	return &a.document, a.relations
}

// Close empties the split.
func (s *Split) Close() { s.list.Close() }
