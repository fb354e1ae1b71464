// Package jsonlist writes a long list in indented JSON an item at a time, and gives
// the bytes that json.MarshalIndent gives of the whole. It knows nothing of what is listed.
package jsonlist

import (
	"bytes"
	"encoding/json"
	"io"
)

// A List is open for items. It is the last field of an object.
type List struct {
	w io.Writer
	// margin comes before the object's braces, and indent is one level.
	margin, indent string
	// end is the text from the list's closing bracket on.
	end      []byte
	hasItems bool
}

// Open writes an object up to its last field, which must be an empty list.
func Open(w io.Writer, object any, indent string) (*List, error) { return open(w, object, "", indent) }

func open(w io.Writer, object any, margin, indent string) (*List, error) {
	text, err := json.MarshalIndent(object, margin, indent)
	if err != nil {
		return nil, err
	}
	inside := bytes.LastIndex(text, []byte("[]")) + 1
	_, err = w.Write(text[:inside])
	return &List{w: w, margin: margin, indent: indent, end: text[inside:]}, err
}

func (l *List) itemMargin() string { return l.margin + l.indent + l.indent }

func (l *List) beginItem() error {
	start := "\n" + l.itemMargin()
	if l.hasItems {
		start = "," + start
	}
	l.hasItems = true
	_, err := io.WriteString(l.w, start)
	return err
}

// Add writes an item.
func (l *List) Add(item any) error {
	text, err := json.MarshalIndent(item, l.itemMargin(), l.indent)
	if err != nil {
		return err
	}
	if err := l.beginItem(); err != nil {
		return err
	}
	_, err = l.w.Write(text)
	return err
}

// Open is Add for an item that ends in a list of its own. Close that before the next item.
func (l *List) Open(item any) (*List, error) {
	if err := l.beginItem(); err != nil {
		return nil, err
	}
	return open(l.w, item, l.itemMargin(), l.indent)
}

// Close ends the list and its object.
func (l *List) Close() error {
	end := string(l.end)
	if l.hasItems {
		end = "\n" + l.margin + l.indent + end
	}
	_, err := io.WriteString(l.w, end)
	return err
}
