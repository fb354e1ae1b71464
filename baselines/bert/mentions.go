package bert

import (
	"slices"

	"github.com/ddiboard/ddiboard/baselines/bert/network"
	"github.com/ddiboard/ddiboard/baselines/bert/wordpiece"
	"github.com/ddiboard/ddiboard/baselines/prep"
	"github.com/ddiboard/ddiboard/corpus"
)

// The kinds of token in a relation task. Kind 0 is text outside the mentions.
const (
	mentionKind = 1 + iota
	// repeatKind is a hidden name that the sentence has had before.
	repeatKind
	// From firstTypeKind on there is a kind for each of inputs.MentionTypes.
	firstTypeKind
)

// placeholder stands for a hidden name.
const placeholder = "drug"

// blinded returns a sentence in which each mention, or coordinate list of them, is the placeholder,
// and the place of each mention. So the members of a list share their questions.
func blinded(tokenizer *wordpiece.Tokenizer, source *corpus.Sentence, s *prep.Sentence) (passage, []place) {
	runes := []rune(source.Text)
	members := map[prep.Range][]int{}
	for m, at := range s.At {
		members[s.Lists[at]] = append(members[s.Lists[at]], m)
	}
	var text passage
	places := make([]place, len(s.At))
	seen := map[string]bool{}
	read := 0
	for t, token := range s.Tokens {
		list := s.Lists[t]
		if !token.IsMention() || t != list.First {
			continue
		}
		text = append(text, passageOf(tokenizer.Pieces(string(runes[min(read, token.Start):token.Start])))...)
		read = max(read, s.Tokens[list.Last].End)

		here := place{Range: network.Range{From: len(text)}, kind: mentionKind}
		if slices.ContainsFunc(members[list], func(m int) bool { return seen[s.Names[m]] }) {
			here.kind = repeatKind
		}
		for _, piece := range tokenizer.Pieces(placeholder) {
			text = append(text, network.Token{Piece: piece.ID, Kind: here.kind})
		}
		here.To = len(text)
		for _, m := range members[list] {
			places[m] = here
			seen[s.Names[m]] = true
		}
	}
	return append(text, passageOf(tokenizer.Pieces(string(runes[read:])))...), places
}

// named returns a sentence as it is written, with each mention's type as its kind, and the place of each mention.
func named(
	tokenizer *wordpiece.Tokenizer, source *corpus.Sentence, s *prep.Sentence, types []string,
) (passage, []place) {
	pieces := tokenizer.Pieces(source.Text)
	text := passageOf(pieces)
	if len(text) == 0 {
		text = passage{{Piece: tokenizer.Unknown}}
	}
	places := make([]place, len(s.At))
	for m, at := range s.At {
		here := place{Range: cover(pieces, s.Tokens[at].Span), kind: mentionKind}
		// A mention of nothing but spaces takes the piece beside it.
		here.From = min(here.From, len(text)-1)
		here.To = max(here.To, here.From+1)
		if i := slices.Index(types, source.Mentions[m].Type); i >= 0 {
			here.kind = int32(firstTypeKind + i)
		}
		text.mark(here.Range, here.kind)
		places[m] = here
	}
	return text, places
}
