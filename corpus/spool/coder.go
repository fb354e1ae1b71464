package spool

import (
	"bytes"
	"encoding/binary"

	"github.com/ddiboard/ddiboard/corpus"
)

// A Coder writes the fields that it is given, or reads into them. So one function for each type does both.
type Coder struct {
	data    []byte
	reading bool
}

// Int codes a number.
func (c *Coder) Int(n *int) {
	if !c.reading {
		c.data = binary.AppendVarint(c.data, int64(*n))
		return
	}
	read, size := binary.Varint(c.data)
	*n = int(read)
	c.data = c.data[size:]
}

// Bool codes a flag.
func (c *Coder) Bool(flag *bool) {
	n := 0
	if *flag {
		n = 1
	}
	c.Int(&n)
	if c.reading {
		*flag = n == 1
	}
}

// String codes a text.
func (c *Coder) String(text *string) {
	length := len(*text)
	c.Int(&length)
	if !c.reading {
		c.data = append(c.data, *text...)
		return
	}
	*text = string(c.data[:length])
	c.data = c.data[length:]
}

// Bytes codes a file's content.
func (c *Coder) Bytes(content *[]byte) {
	length := len(*content)
	c.Int(&length)
	if !c.reading {
		c.data = append(c.data, *content...)
		return
	}
	*content = bytes.Clone(c.data[:length])
	c.data = c.data[length:]
}

// Runes codes a text by its characters.
func (c *Coder) Runes(runes *[]rune) {
	text := string(*runes)
	c.String(&text)
	if c.reading {
		*runes = []rune(text)
	}
}

// Slice codes a list. It tells nil from empty, as the JSON of a checksum does.
func Slice[T any](c *Coder, items *[]T, code func(*Coder, *T)) {
	length := len(*items)
	if *items == nil {
		length = -1
	}
	c.Int(&length)
	if c.reading && length >= 0 {
		*items = make([]T, length)
	}
	for i := range *items {
		code(c, &(*items)[i])
	}
}

// Optional codes what a pointer, which may be nil, points to.
func Optional[T any](c *Coder, item **T, code func(*Coder, *T)) {
	present := *item != nil
	c.Bool(&present)
	if !present {
		return
	}
	if c.reading {
		*item = new(T)
	}
	code(c, *item)
}

// Span codes a span.
func (c *Coder) Span(span *corpus.Span) {
	c.Int(&span.Start)
	c.Int(&span.End)
}

// SentenceDocument codes a document as its sentences.
func (c *Coder) SentenceDocument(d *corpus.SentenceDocument) {
	c.String(&d.ID)
	c.String(&d.Name)
	c.String(&d.Source)
	Slice(c, &d.Sentences, (*Coder).sentence)
}

func (c *Coder) sentence(s *corpus.Sentence) {
	c.String(&s.ID)
	c.String(&s.Text)
	Slice(c, &s.Mentions, (*Coder).mention)
	Slice(c, &s.Pairs, (*Coder).pair)
}

func (c *Coder) document(d *corpus.Document) {
	c.String(&d.ID)
	c.String(&d.Name)
	c.String(&d.Source)
	c.String(&d.Text)
	Slice(c, &d.Bounds, (*Coder).bounds)
	Slice(c, &d.Mentions, (*Coder).mention)
	Slice(c, &d.Pairs, (*Coder).pair)
}

func (c *Coder) bounds(b *corpus.SentenceBounds) {
	c.String(&b.ID)
	c.Span(&b.Span)
}

func (c *Coder) mention(m *corpus.Mention) {
	c.String(&m.ID)
	Slice(c, &m.Spans, (*Coder).Span)
	c.String(&m.Text)
	c.String(&m.Type)
	Slice(c, &m.Concepts, (*Coder).String)
	Slice(c, &m.Aliases, (*Coder).String)
	c.Int(&m.Sentence)
}

func (c *Coder) pair(p *corpus.Pair) {
	c.String(&p.ID)
	c.Int(&p.E1)
	c.Int(&p.E2)
}

func (c *Coder) relation(r *corpus.Relation) {
	c.argument(&r.Head)
	c.argument(&r.Tail)
	c.String((*string)(&r.Label))
	c.Int(&r.Pair)
	c.Bool(&r.Novel)
}

func (c *Coder) argument(a *corpus.Argument) {
	c.Int(&a.Mention)
	c.String(&a.Concept)
}
