package crf

import (
	"maps"
	"slices"

	"github.com/ddiboard/ddiboard/baselines/chunk"
	"github.com/ddiboard/ddiboard/baselines/dictionary"
)

// A gazetteer is the names in labelled documents, and how often each word is part of one.
type gazetteer struct {
	Names []dictionary.Entry
	// Words are in alphabetical order.
	Words []usage

	lexicon *dictionary.Lexicon
	usages  map[string]usage
}

// A usage counts the documents that have a word inside a mention, and outside.
type usage struct {
	Word            string
	Inside, Outside int
}

func newGazetteer(documents [][]chunk.Sentence) *gazetteer {
	type occurrence struct {
		word   string
		inside bool
	}
	usages := map[string]usage{}
	for _, sentences := range documents {
		seen := map[occurrence]bool{}
		for _, s := range sentences {
			chunks := s.Chunks
			for i, word := range s.Words {
				if len(chunks) > 0 && chunks[0].Last < i {
					chunks = chunks[1:]
				}
				seen[occurrence{word, len(chunks) > 0 && chunks[0].First <= i}] = true
			}
		}
		for s := range seen {
			u := usages[s.word]
			u.Word = s.word
			if s.inside {
				u.Inside++
			} else {
				u.Outside++
			}
			usages[s.word] = u
		}
	}
	g := &gazetteer{Names: dictionary.Collect(slices.Concat(documents...))}
	for _, word := range slices.Sorted(maps.Keys(usages)) {
		g.Words = append(g.Words, usages[word])
	}
	g.index()
	return g
}

// index makes a gazetteer ready for use from its stored fields.
func (g *gazetteer) index() {
	g.lexicon = dictionary.NewLexicon(g.Names)
	g.usages = make(map[string]usage, len(g.Words))
	for _, u := range g.Words {
		g.usages[u.Word] = u
	}
}

// familiarity sums up a word's usage in a few classes.
func (g *gazetteer) familiarity(word string) string {
	switch u := g.usages[word]; {
	case u.Inside+u.Outside == 0:
		return unseen
	case u.Outside == 0:
		return "inside"
	case u.Inside >= u.Outside:
		return "mostly inside"
	case u.Inside*10 >= u.Outside:
		return "mostly outside"
	case u.Outside < 3:
		return "rare"
	}
	return common
}

const (
	unseen = "unseen"
	common = "common"
)

// matches gives each token its place in a known name and that name's type, or nothing.
func (g *gazetteer) matches(s *chunk.Sentence) []string {
	marks := make([]string, len(s.Words))
	for _, match := range g.lexicon.Matches(s, func(dictionary.Entry) bool { return true }) {
		kind := match.Type
		if !match.Reliable() {
			kind = "?"
		}
		for i := match.First; i <= match.Last; i++ {
			marks[i] = string("BILU"[placeIn(match.Range, i)]) + kind
		}
	}
	return marks
}
