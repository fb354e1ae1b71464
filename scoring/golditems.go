package scoring

import (
	"iter"
	"slices"
	"strings"

	"github.com/ddiboard/ddiboard/corpus"
)

// A goldItem is what one version of the gold says of a pair, a mention or a concept.
type goldItem struct {
	// labels are sorted. A listed pair that is not related has none.
	labels []string
	text   string
}

func (g goldItem) words(task corpus.Task) string {
	if len(g.labels) == 0 {
		return none.name(task)
	}
	return strings.Join(g.labels, "; ")
}

// goldItems are by their ids. They take labels as they come, since a
// corrected gold may have a type that the task does not know.
func goldItems(task corpus.Task, split corpus.View) iter.Seq2[string, goldItem] {
	return func(yield func(string, goldItem) bool) {
		for doc, relations := range corpus.Each(split) {
			for id, item := range itemsIn(task, doc, doc.Gold(task.Kind, relations)) {
				if !yield(id, item) {
					return
				}
			}
		}
	}
}

func itemsIn(task corpus.Task, stored *corpus.Document, gold corpus.Annotations) map[string]goldItem {
	items := make(map[string]goldItem, len(stored.Pairs))
	doc := &document{Document: stored, sentenceTexts: stored.SentenceTexts()}
	add := func(id, label string, mentions ...corpus.Mention) {
		labels := append(items[id].labels, label)
		slices.Sort(labels)
		items[id] = goldItem{labels: slices.Compact(labels), text: doc.passageOf(&task, mentions, nil).text}
	}
	if task.Kind.GivesMentions() {
		for _, pair := range doc.Pairs {
			items[pair.ID] = goldItem{text: doc.sentenceTexts[doc.Mentions[pair.E1].Sentence]}
		}
	}
	mentions := inStandardForm(gold.Mentions, doc.Document, task.RunningText)
	if task.Kind.AsksMentions() {
		for _, m := range mentions {
			add(placeID(&task, doc.Document, m), m.Type, m)
		}
	}
	for _, concept := range gold.Concepts {
		add(doc.ID+"|"+concept.ID, concept.Type)
	}
	for _, r := range gold.Relations {
		var arguments []corpus.Mention
		if !r.OfConcepts() {
			arguments = []corpus.Mention{mentions[r.Head.Mention], mentions[r.Tail.Mention]}
		}
		add(relationID(&task, doc.Document, r, mentions), relationWords(&task, r, arguments), arguments...)
	}
	return items
}

// relationWords is a relation's label, with its direction and novelty where the task has them.
func relationWords(task *corpus.Task, r corpus.Relation, arguments []corpus.Mention) string {
	words := string(r.Label)
	if r.Label == corpus.Untyped {
		words = untyped.name(*task)
	}
	switch {
	case !task.Directed:
	case r.OfConcepts():
		words += " from " + r.Head.Concept + " to " + r.Tail.Concept
	case compareMention(arguments[0], arguments[1]) > 0:
		words += " from the second to the first"
	default:
		words += " from the first to the second"
	}
	if task.Novelty && r.Novel {
		words += ", novel"
	}
	return words
}
