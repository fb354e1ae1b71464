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
	// A split that fits sentences may be of an importer that lost what they cannot hold.
	if !stored.FitsSentences() && !maps.Equal(before.answers, after.answers) {
		return Edited
	}
	for pair, labels := range before.labels {
		if others, found := after.labels[pair]; found && relabelled(labels, others) {
			return Edited
		}
	}
	return Unsure
}

// contents has a sorted line for each document, sentence, mention, pair and relation.
func contents(s *corpus.Split) []string {
	var lines []string
	add := func(layout string, values ...any) { lines = append(lines, fmt.Sprintf(layout, values...)) }
	for d, doc := range s.Documents {
		add("%q %q %q %q", doc.ID, doc.Name, doc.Source, doc.Text)
		for i, sentence := range doc.Sentences() {
			add("%q %d %q %q", doc.ID, i, sentence.ID, sentence.Text)
			for _, m := range sentence.Mentions {
				add("%q %q %v %q %q %q", sentence.ID, m.ID, m.Spans, m.Text, m.Type, m.Concepts)
			}
		}
		for _, pair := range doc.Pairs {
			e1, e2 := doc.Mentions[pair.E1].ID, doc.Mentions[pair.E2].ID
			add("%q %q", min(e1, e2), max(e1, e2))
		}
		for _, r := range s.Relations[d] {
			add("%q %s", doc.ID, relationKey(&doc, r, func(m corpus.Mention) string { return m.ID }))
		}
	}
	slices.Sort(lines)
	return lines
}

// relationKey tells a relation from the others of its document. One that follows its pair
// may have no direction, so its mentions' order is then immaterial.
func relationKey(doc *corpus.Document, r corpus.Relation, name func(corpus.Mention) string) string {
	head, tail := r.Head.Concept, r.Tail.Concept
	if !r.OfConcepts() {
		head, tail = name(doc.Mentions[r.Head.Mention]), name(doc.Mentions[r.Tail.Mention])
	}
	followsPair := r.Pair != corpus.NoPair && r.Head.Mention == doc.Pairs[r.Pair].E1
	if followsPair {
		head, tail = min(head, tail), max(head, tail)
	}
	return fmt.Sprintf("%q %q %t %q %t", head, tail, followsPair, r.Label, r.Novel)
}

// A gist is what a split says whatever its ids, its sentences' ends and its duplicates.
type gist struct {
	// names has each document's text, alone and with the text of each mention.
	names map[gistName]bool
	// answers has each document's text with each of its relations and mentions, by their places.
	answers map[gistName]bool
	// labels has the LabelKeys of each pair's relations.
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
	g := gist{names: map[gistName]bool{}, answers: map[gistName]bool{}, labels: map[gistPair][]string{}}
	for d, doc := range s.Documents {
		labels := make([][]string, len(doc.Pairs))
		for _, r := range s.Relations[d] {
			if r.Pair != corpus.NoPair {
				labels[r.Pair] = append(labels[r.Pair], corpus.LabelKey(string(r.Label)))
			}
		}
		document := sha256.Sum256([]byte(overlap.Wording(withoutSpaces(doc.Text))))
		g.names[gistName{document: document}] = true
		place := func(m corpus.Mention) string { return fmt.Sprint(m.Spans, m.Type) }
		for _, r := range s.Relations[d] {
			g.answers[gistName{document, relationKey(&doc, r, place)}] = true
		}
		for _, m := range doc.Mentions {
			g.answers[gistName{document, fmt.Sprint(place(m), m.Concepts)}] = true
		}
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

func (g gist) addPairs(sentence corpus.Sentence, labels [][]string) {
	text := sha256.Sum256([]byte(sentence.Text))
	for i, pair := range sentence.Pairs {
		e1 := fmt.Sprint(sentence.Mentions[pair.E1].Spans)
		e2 := fmt.Sprint(sentence.Mentions[pair.E2].Spans)
		key := gistPair{text, min(e1, e2), max(e1, e2)}
		g.labels[key] = append(g.labels[key], labels[i]...)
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
