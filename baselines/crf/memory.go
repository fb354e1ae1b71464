package crf

import (
	"maps"
	"slices"

	"github.com/ddiboard/ddiboard/baselines/chunk"
	"github.com/ddiboard/ddiboard/baselines/dictionary"
)

// A memory is what labelled documents say of names and words.
type memory struct {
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

func remember(documents [][]chunk.Sentence) *memory {
	type sighting struct {
		word   string
		inside bool
	}
	usages := map[string]usage{}
	seen := map[sighting]bool{}
	for _, sentences := range documents {
		clear(seen)
		for _, s := range sentences {
			chunks := s.Chunks
			for i, word := range s.Words {
				if len(chunks) > 0 && chunks[0].Last < i {
					chunks = chunks[1:]
				}
				seen[sighting{word, len(chunks) > 0 && chunks[0].First <= i}] = true
			}
		}
		for s := range seen {
			u := usages[s.word]
			if u.Word = s.word; s.inside {
				u.Inside++
			} else {
				u.Outside++
			}
			usages[s.word] = u
		}
	}
	m := &memory{Names: dictionary.Collect(slices.Concat(documents...))}
	for _, word := range slices.Sorted(maps.Keys(usages)) {
		m.Words = append(m.Words, usages[word])
	}
	m.index()
	return m
}

// index makes a memory ready for use from its stored fields.
func (m *memory) index() {
	m.lexicon, m.usages = dictionary.NewLexicon(m.Names), make(map[string]usage, len(m.Words))
	for _, u := range m.Words {
		m.usages[u.Word] = u
	}
}

// familiarity sums up a word's usage in a few classes.
func (m *memory) familiarity(word string) string {
	switch u := m.usages[word]; {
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
func (m *memory) matches(s *chunk.Sentence) []string {
	marks := make([]string, len(s.Words))
	for _, match := range m.lexicon.Matches(s, func(dictionary.Entry) bool { return true }) {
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
