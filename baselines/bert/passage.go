package bert

import (
	"cmp"
	"slices"

	"github.com/ddiboard/ddiboard/baselines/bert/network"
	"github.com/ddiboard/ddiboard/baselines/bert/wordpiece"
	"github.com/ddiboard/ddiboard/corpus"
)

// A passage is a sentence as word pieces, however many.
type passage []network.Token

// A place is the pieces of a word or a mention in a passage, and its kind.
type place struct {
	network.Range
	kind int32
}

// A subject is what one question is about: two mentions in the order of the text, or one word twice.
type subject struct{ first, second place }

func passageOf(pieces []wordpiece.Piece) passage {
	text := make(passage, len(pieces))
	for i, piece := range pieces {
		text[i].Piece = piece.ID
	}
	return text
}

// mark gives some pieces a kind.
func (p passage) mark(pieces network.Range, kind int32) {
	for i := pieces.From; i < pieces.To; i++ {
		p[i].Kind = kind
	}
}

// cover is the pieces that a span touches. If there is none, it is empty.
func cover(pieces []wordpiece.Piece, span corpus.Span) network.Range {
	from, _ := slices.BinarySearchFunc(pieces, span.Start+1, func(p wordpiece.Piece, at int) int {
		return p.Span.End - at
	})
	to, _ := slices.BinarySearchFunc(pieces, span.End, func(p wordpiece.Piece, at int) int {
		return p.Span.Start - at
	})
	return network.Range{From: from, To: max(from, to)}
}

// A passage that is too long for the encoder is cut into blocks, of which a window holds this many.
const windowBlocks = 4

// An excerpt is the blocks of a passage that one window holds, in order.
type excerpt [windowBlocks]int

// excerptFor picks the blocks nearest to a subject, where one between its two places counts as
// half as far. So both places are read with their context, and what is left out is far from them.
// A passage that fits the limit is read whole, as the zero excerpt.
func (p passage) excerptFor(s subject, limit int) excerpt {
	if len(p) <= limit {
		return excerpt{}
	}
	size := limit / windowBlocks
	first, second := s.first.From/size, s.second.From/size
	distance := func(block int) int {
		return max(2*(first-block), 2*(block-second), min(block-first, second-block))
	}
	var near []int
	for _, middle := range []int{first, second} {
		for block := max(middle-windowBlocks, 0); block <= middle+windowBlocks && block*size < len(p); block++ {
			if !slices.Contains(near, block) {
				near = append(near, block)
			}
		}
	}
	slices.SortStableFunc(near, func(a, b int) int { return cmp.Compare(distance(a), distance(b)) })
	slices.Sort(near[:windowBlocks])
	return excerpt(near)
}

// indexes lists the pieces that an excerpt holds.
func (p passage) indexes(e excerpt, limit int) []int {
	var held []int
	add := func(from, to int) {
		for i := from; i < min(to, len(p)); i++ {
			held = append(held, i)
		}
	}
	if len(p) <= limit {
		add(0, limit)
		return held
	}
	size := limit / windowBlocks
	for _, block := range e {
		add(block*size, (block+1)*size)
	}
	return held
}
