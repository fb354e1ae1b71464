// Package wordpiece cuts text into the word pieces of a BERT vocabulary, as Hugging Face's tokenizer does.
// It knows no files and no network.
package wordpiece

import (
	"fmt"
	"unicode/utf8"

	"github.com/ddiboard/ddiboard/corpus"
)

const (
	// continuation begins each piece but a word's first.
	continuation = "##"
	// longestWord is the most characters in a word that is cut up. A longer one is unknown.
	longestWord = 100
)

// Settings are all that decides a text's pieces. Model files store them.
type Settings struct {
	// Vocabulary has each piece at the index that is its id.
	Vocabulary   []string `json:"vocabulary"`
	Lowercase    bool     `json:"lowercase"`
	StripAccents bool     `json:"strip_accents"`
	// SplitChinese makes each Han character a word.
	SplitChinese bool `json:"split_chinese"`
}

// A Piece is a word, or part of one.
type Piece struct {
	ID int32
	// Span is the characters that it came from. Pieces share one that decomposes, such as a Korean syllable.
	Span       corpus.Span
	StartsWord bool
}

// A Tokenizer is safe for concurrent use.
type Tokenizer struct {
	// Start, End and Unknown are the ids of [CLS], [SEP] and [UNK].
	Start, End, Unknown int32

	settings Settings
	ids      map[string]int32
}

// New fails if the vocabulary lacks [CLS], [SEP] or [UNK]. A piece that is listed twice has its later id.
func New(settings Settings) (*Tokenizer, error) {
	ids := make(map[string]int32, len(settings.Vocabulary))
	for id, piece := range settings.Vocabulary {
		ids[piece] = int32(id)
	}
	for _, piece := range []string{"[CLS]", "[SEP]", "[UNK]"} {
		if _, ok := ids[piece]; !ok {
			return nil, fmt.Errorf("the vocabulary has no %s, so it is not one of BERT's word pieces", piece)
		}
	}
	return &Tokenizer{Start: ids["[CLS]"], End: ids["[SEP]"], Unknown: ids["[UNK]"], settings: settings, ids: ids}, nil
}

// ID looks up a piece as the vocabulary writes it, such as "##ing" or "[MASK]".
func (t *Tokenizer) ID(piece string) (int32, bool) {
	id, ok := t.ids[piece]
	return id, ok
}

// Pieces returns the text's pieces, without Start and End. A "[SEP]" in the text is text like any other.
func (t *Tokenizer) Pieces(text string) []Piece {
	var pieces []Piece
	for word := range words(t.settings.normalize(text)) {
		pieces = t.appendWord(pieces, word)
	}
	return pieces
}

// appendWord takes the longest piece that fits, again and again. If none does, the whole word is unknown.
func (t *Tokenizer) appendWord(pieces []Piece, word []character) []Piece {
	unknown := Piece{ID: t.Unknown, Span: spanOf(word), StartsWord: true}
	if len(word) > longestWord {
		return append(pieces, unknown)
	}
	before := len(pieces)
	for start := 0; start < len(word); {
		id, length := t.longestPiece(word[start:], start == 0)
		if length == 0 {
			return append(pieces[:before], unknown)
		}
		pieces = append(pieces, Piece{ID: id, Span: spanOf(word[start : start+length]), StartsWord: start == 0})
		start += length
	}
	return pieces
}

// longestPiece returns the longest piece that rest begins with, and its length in characters: 0 if there is none.
func (t *Tokenizer) longestPiece(rest []character, startsWord bool) (id int32, length int) {
	key := make([]byte, 0, len(continuation)+longestWord*utf8.UTFMax)
	if !startsWord {
		key = append(key, continuation...)
	}
	for _, c := range rest {
		key = utf8.AppendRune(key, c.value)
	}
	for length = len(rest); length > 0; length-- {
		if id, ok := t.ids[string(key)]; ok {
			return id, length
		}
		key = key[:len(key)-utf8.RuneLen(rest[length-1].value)]
	}
	return 0, 0
}

func spanOf(characters []character) corpus.Span {
	return corpus.Span{Start: characters[0].origin, End: characters[len(characters)-1].origin + 1}
}
