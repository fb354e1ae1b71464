package network

import "github.com/ddiboard/ddiboard/baselines/nn"

// A Window is what the encoder reads in one pass: a text, and after it a pair of markers for each
// pair of mentions. A marker is a copy of a token of the text, at that token's position. It sees the
// text and its own pair, and the text sees no marker (Zhong and Chen 2021, section 3.3). So the text is
// encoded once for all its pairs, and no answer depends on what else is asked.
type Window struct {
	// Text starts with [CLS], and ends with [SEP].
	Text      []Token
	Markers   [][2]Marker
	Questions []Question
}

// A Token is a word piece, and a kind, such as the type of its mention or the capitals of its word.
type Token struct{ Piece, Kind int32 }

// A Marker stands for a mention of some kind, which starts at an index in the text.
type Marker struct {
	Position int
	Kind     int32
}

// A Question is one thing to classify, from the mean vectors of Shape.Ranges runs of tokens.
type Question struct {
	Ranges []Range
	// Target has the probability that training gives each class.
	Target []float32
}

// A Range is the tokens from From to To-1. The markers count on from the end of the text.
type Range struct{ From, To int }

// MaxMarkerPairs is the most pairs in one window.
const MaxMarkerPairs = 64

// Len counts the tokens, with the markers.
func (w *Window) Len() int { return len(w.Text) + 2*len(w.Markers) }

// A token's role is its row in the table that stands in for BERT's segments.
const (
	textRole = iota
	firstMarkerRole
	secondMarkerRole
	roles
)

// example has each token's rows in the order of Shape.tables.
func (w *Window) example() nn.Example {
	rows := make([][]int32, 4)
	add := func(position int, role, kind int32) {
		for table, row := range [...]int32{w.Text[position].Piece, int32(position), role, kind} {
			rows[table] = append(rows[table], row)
		}
	}
	for position, token := range w.Text {
		add(position, textRole, token.Kind)
	}
	for _, pair := range w.Markers {
		add(pair[0].Position, firstMarkerRole, pair[0].Kind)
		add(pair[1].Position, secondMarkerRole, pair[1].Kind)
	}
	return nn.Example{Rows: rows}
}

// A batch is what the layers must know of the present windows beside nn.Batch.
type batch struct {
	windows   []Window
	questions int
}
