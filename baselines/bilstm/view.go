package bilstm

import (
	"cmp"
	"slices"

	"github.com/ddiboard/ddiboard/baselines/prep"
	"github.com/ddiboard/ddiboard/corpus"
)

// These stand for another mention of a candidate's drug. A sentence that names a
// drug twice mostly states its interaction of only one of the two.
const again1, again2 = "Again1", "Again2"

// mentionWords have the first rows of the word table, after the unknown word.
var mentionWords = [...]string{prep.Drug, prep.PairDrug1, prep.PairDrug2, prep.NoPair, again1, again2}

// margin is how many tokens are read before the first candidate and after the second.
const margin = 15

// blinded is the sentence with drug names hidden and each list of drugs as one token.
// A mention or a list that repeats a candidate's name becomes again1 or again2.
func blinded(in *prep.Instance) prep.View {
	view, s := in.Folded(), in.Sentence
	for m, name := range s.Names {
		word := again1
		if name == s.Names[in.M2] {
			word = again2
		} else if name != s.Names[in.M1] {
			continue
		}
		first := s.Tokens[s.Lists[s.At[m]].First]
		if i := slices.Index(view.Tokens, first); i >= 0 {
			view.Tokens[i].Word = word
		}
	}
	return view
}

// withHeads has the last word of each candidate after it. Where mentions are ordinary words, they say much.
func withHeads(view prep.View) prep.View {
	view.Tokens = slices.Insert(view.Tokens, view.Second+1, head(view.Tokens[view.Second]))
	view.Tokens = slices.Insert(view.Tokens, view.First+1, head(view.Tokens[view.First]))
	view.Second++
	return view
}

// head is the last word of a mention, with the mention's tag.
func head(mention prep.Token) prep.Token {
	words := prep.Tokenize(mention.Text)
	if len(words) == 0 {
		return mention
	}
	last := words[len(words)-1]
	span := corpus.Span{Start: mention.Start + last.Start, End: mention.Start + last.End}
	return prep.Token{Text: last.Text, Word: last.Word, Tag: mention.Tag, Span: span}
}

// nearest picks up to n tokens, in order: those nearest to a candidate, where
// a token between the two counts as half as far. So both candidates stay.
func nearest(view prep.View, n int) []int {
	kept := indexes(min(len(view.Tokens), view.Second+margin+1))[max(view.First-margin, 0):]
	if len(kept) <= n {
		return kept
	}
	distance := func(i int) int {
		return max(2*(view.First-i), 2*(i-view.Second), min(i-view.First, view.Second-i))
	}
	slices.SortStableFunc(kept, func(i, j int) int { return cmp.Compare(distance(i), distance(j)) })
	slices.Sort(kept[:n])
	return kept[:n]
}
