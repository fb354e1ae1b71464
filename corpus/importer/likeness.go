package importer

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/overlap"
)

// Likeness is what two imports of a split tell about their files, if different versions of the importer made them.
type Likeness int

// The likenesses, from least to most.
const (
	// Edited splits differ in a way that only a change of the files explains.
	Edited Likeness = iota
	// Unsure splits differ, but another importer might have made that of the same files.
	Unsure
	// Same splits differ at most in their order, and in the ids of pairs.
	Same
)

// Compare says how like a stored split one that has just been imported is.
func Compare(stored, imported *corpus.Split) Likeness {
	if slices.Equal(contents(stored), contents(imported)) {
		return Same
	}
	before, after := gistOf(stored), gistOf(imported)
	if !maps.Equal(before.names, after.names) {
		return Edited
	}
	for pair, labels := range before.labels {
		if others, found := after.labels[pair]; found && relabelled(labels, others) {
			return Edited
		}
	}
	return Unsure
}

// contents has a sorted line for each document, sentence, mention and pair.
func contents(s *corpus.Split) []string {
	var lines []string
	for _, doc := range s.Documents {
		lines = append(lines, fmt.Sprintf("%q %q %q", doc.ID, doc.Name, doc.Source))
		for i, sentence := range doc.Sentences() {
			lines = append(lines, fmt.Sprintf("%q %d %q %q", doc.ID, i, sentence.ID, sentence.Text))
			for _, m := range sentence.Mentions {
				lines = append(lines, fmt.Sprintf("%q %q %v %q %q", sentence.ID, m.ID, m.Spans, m.Text, m.Type))
			}
		}
	}
	labels := s.PairLabels()
	for i, pair := range corpus.Candidates(s.Documents) {
		e1, e2 := pair.Mentions()
		lines = append(lines, fmt.Sprintf("%q %q %q", min(e1.ID, e2.ID), max(e1.ID, e2.ID), labels[i]))
	}
	slices.Sort(lines)
	return lines
}

// A gist is what a split says whatever its ids, its sentences' ends and its duplicates.
type gist struct {
	// names has each document's text, alone and with the text of each mention.
	names map[gistName]bool
	// labels has the LabelKeys of each pair's interactions.
	labels map[gistPair][]string
}

type gistName struct {
	document [sha256.Size]byte
	mention  string
}

type gistPair struct {
	sentence [sha256.Size]byte
	e1, e2   string
}

func gistOf(s *corpus.Split) gist {
	g := gist{names: map[gistName]bool{}, labels: map[gistPair][]string{}}
	for d, doc := range s.Documents {
		labels := doc.PairLabels(s.Relations[d])
		document := sha256.Sum256([]byte(overlap.Wording(withoutSpaces(doc.Text))))
		g.names[gistName{document: document}] = true
		for _, sentence := range doc.Sentences() {
			for _, m := range sentence.Mentions {
				g.names[gistName{document, overlap.Wording(m.Text)}] = true
			}
			g.addPairs(sentence, labels)
			labels = labels[len(sentence.Pairs):]
		}
	}
	return g
}

func (g gist) addPairs(sentence corpus.Sentence, labels []corpus.Label) {
	text := sha256.Sum256([]byte(sentence.Text))
	for i, pair := range sentence.Pairs {
		e1 := fmt.Sprint(sentence.Mentions[pair.E1].Spans)
		e2 := fmt.Sprint(sentence.Mentions[pair.E2].Spans)
		key := gistPair{text, min(e1, e2), max(e1, e2)}
		found := g.labels[key]
		if labels[i] != corpus.None {
			found = append(found, corpus.LabelKey(string(labels[i])))
		}
		g.labels[key] = found
	}
}

// relabelled reports whether a pair's relations changed. A word whose meaning is the importer's choice tells nothing.
func relabelled(stored, imported []string) bool {
	if len(stored) == 0 {
		return len(imported) > 0
	}
	vocabulary := slices.Concat(corpus.NoRelationWords(), corpus.DoubtfulWords(), corpus.RelationWords())
	for _, label := range stored {
		if slices.Contains(imported, label) || slices.Contains(vocabulary, label) || corpus.LooksNegative(label) {
			return false
		}
	}
	return true
}
