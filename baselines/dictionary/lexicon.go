package dictionary

import (
	"maps"
	"slices"
	"strings"

	"github.com/ddiboard/ddiboard/baselines/chunk"
	"github.com/ddiboard/ddiboard/baselines/prep"
)

// An Entry is a name, and how the training text used it.
type Entry struct {
	// Name is as chunk.Sentence.Name gives it.
	Name string
	// Type is the commonest of its mentions, and of equals the first in the alphabet.
	Type string
	// Mentions and Others count where it stood as a mention, and where outside of any.
	Mentions, Others int
}

// Reliable reports whether the name was a mention at least half of the time.
func (e Entry) Reliable() bool { return e.Mentions >= e.Others }

// Collect lists the names in labelled sentences, in alphabetical order.
func Collect(sentences []chunk.Sentence) []Entry {
	counts := map[string]map[string]int{} // by name and type
	for _, s := range sentences {
		for _, c := range s.Chunks {
			name := s.Name(c.Range)
			if counts[name] == nil {
				counts[name] = map[string]int{}
			}
			counts[name][c.Type]++
		}
	}
	entries := make([]Entry, 0, len(counts))
	for _, name := range slices.Sorted(maps.Keys(counts)) {
		entry := Entry{Name: name}
		byType := counts[name]
		for _, kind := range slices.Sorted(maps.Keys(byType)) {
			if entry.Mentions == 0 || byType[kind] > byType[entry.Type] {
				entry.Type = kind
			}
			entry.Mentions += byType[kind]
		}
		entries = append(entries, entry)
	}
	lexicon := NewLexicon(entries)
	for _, s := range sentences {
		for _, match := range lexicon.Matches(&s, func(Entry) bool { return true }) {
			within := func(c chunk.Chunk) bool { return c.First <= match.First && match.Last <= c.Last }
			if !slices.ContainsFunc(s.Chunks, within) {
				match.Others++
			}
		}
	}
	return entries
}

// A Lexicon is a trie of names, with a word on each edge.
type Lexicon struct {
	entry *Entry
	next  map[string]*Lexicon
}

// NewLexicon indexes entries, and keeps pointers into them.
func NewLexicon(entries []Entry) *Lexicon {
	root := &Lexicon{}
	for i := range entries {
		node := root
		for word := range strings.SplitSeq(entries[i].Name, " ") {
			if node.next == nil {
				node.next = map[string]*Lexicon{}
			}
			if node.next[word] == nil {
				node.next[word] = &Lexicon{}
			}
			node = node.next[word]
		}
		node.entry = &entries[i]
	}
	return root
}

// A Match is where a name stands in a sentence.
type Match struct {
	prep.Range
	*Entry
}

// Matches reads from left to right, and takes the longest accepted name at each place.
func (l *Lexicon) Matches(s *chunk.Sentence, accept func(Entry) bool) []Match {
	var matches []Match
	for first := 0; first < len(s.Words); first++ {
		var longest Match
		for last, node := first, l; last < len(s.Words); last++ {
			node = node.next[s.Words[last]]
			if node == nil {
				break
			}
			if node.entry != nil && accept(*node.entry) {
				longest = Match{prep.Range{First: first, Last: last}, node.entry}
			}
		}
		if longest.Entry != nil {
			matches = append(matches, longest)
			first = longest.Last
		}
	}
	return matches
}
