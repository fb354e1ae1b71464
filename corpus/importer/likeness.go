package importer

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/overlap"
	"github.com/ddiboard/ddiboard/internal/hashkey"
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
func Compare(stored, imported corpus.View) Likeness {
	if contents(stored) == contents(imported) {
		return Same
	}
	before, after := gistOf(stored), gistOf(imported)
	if !slices.Equal(before.names, after.names) {
		return Edited
	}
	// A split that fits sentences may be of an importer that lost what they cannot hold.
	if !corpus.FitsSentences(stored) && !slices.Equal(before.answers, after.answers) {
		return Edited
	}
	for pair, labels := range before.labels {
		if others, found := after.labels[pair]; found && relabelled(strings.Fields(labels), strings.Fields(others)) {
			return Edited
		}
	}
	return Unsure
}

// contents is the same for splits with the same documents, sentences, mentions, pairs and relations, in any order.
func contents(s corpus.View) (sum hashkey.Key) {
	add := func(layout string, values ...any) { sum = sum.Plus(hashkey.Of(fmt.Sprintf(layout, values...))) }
	for doc, relations := range corpus.Each(s) {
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
		for _, r := range relations {
			add("%q %s", doc.ID, relationKey(doc, r, func(m corpus.Mention) string { return m.ID }))
		}
	}
	return sum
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
	names []hashkey.Key
	// answers has each document's text with each of its relations and mentions, by their places.
	answers []hashkey.Key
	// labels has the LabelKeys of each pair's relations, each followed by a space.
	labels map[hashkey.Key]string
}

func gistOf(s corpus.View) gist {
	g := gist{labels: map[hashkey.Key]string{}}
	for doc, relations := range corpus.Each(s) {
		labels := make([]string, len(doc.Pairs))
		for _, r := range relations {
			if r.Pair != corpus.NoPair {
				labels[r.Pair] += corpus.LabelKey(string(r.Label)) + " "
			}
		}
		document := fmt.Sprint(hashkey.Of(overlap.Wording(withoutSpaces(doc.Text))))
		g.names = append(g.names, hashkey.Of(document, ""))
		place := func(m corpus.Mention) string { return fmt.Sprint(m.Spans, m.Type) }
		for _, r := range relations {
			g.answers = append(g.answers, hashkey.Of(document, relationKey(doc, r, place)))
		}
		for _, m := range doc.Mentions {
			g.answers = append(g.answers, hashkey.Of(document, fmt.Sprint(place(m), m.Concepts)))
		}
		for _, sentence := range doc.Sentences() {
			for _, m := range sentence.Mentions {
				g.names = append(g.names, hashkey.Of(document, overlap.Wording(m.Text)))
			}
			g.addPairs(sentence, labels)
			labels = labels[len(sentence.Pairs):]
		}
	}
	g.names, g.answers = distinct(g.names), distinct(g.answers)
	return g
}

func distinct(keys []hashkey.Key) []hashkey.Key {
	slices.SortFunc(keys, hashkey.Key.Compare)
	return slices.Compact(keys)
}

func (g gist) addPairs(sentence corpus.Sentence, labels []string) {
	for i, pair := range sentence.Pairs {
		e1 := fmt.Sprint(sentence.Mentions[pair.E1].Spans)
		e2 := fmt.Sprint(sentence.Mentions[pair.E2].Spans)
		key := hashkey.Of(sentence.Text, min(e1, e2), max(e1, e2))
		if labels[i] == "" || !strings.Contains(" "+g.labels[key], " "+labels[i]) {
			g.labels[key] += labels[i]
		}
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
