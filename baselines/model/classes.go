package model

import (
	"slices"

	"github.com/ddiboard/ddiboard/corpus"
)

// A Class is one thing that a model may say of a pair of mentions.
type Class struct {
	Label corpus.Label
	// Reversed says that the relation runs from the later mention to the earlier,
	// where their types would allow either way.
	Reversed bool
}

// Unknown is the target of a relation that is of no class, such as one with no
// type in a classification task. Training leaves such a pair out.
const Unknown = -1

// Classes lists those of a relation task. Class 0 is always corpus.None. Labels come in both
// directions only if some arguments' types leave that open, so that no class is split needlessly.
func Classes(task corpus.Task) []Class {
	names := task.Types
	if !task.Kind.Typed() {
		names = []string{string(corpus.Untyped)}
	}
	classes := []Class{{Label: corpus.None}}
	for _, name := range names {
		classes = append(classes, Class{Label: corpus.Label(name)})
	}
	eitherWay := func(types [2]string) bool { return mayRun(task, types[1], types[0]) }
	if task.Directed && (len(task.ArgumentTypes) == 0 || slices.ContainsFunc(task.ArgumentTypes, eitherWay)) {
		for _, name := range names {
			classes = append(classes, Class{Label: corpus.Label(name), Reversed: true})
		}
	}
	return classes
}

// mayRun reports whether the task has relations from a mention of one type to a mention of another.
func mayRun(task corpus.Task, head, tail string) bool {
	return len(task.ArgumentTypes) == 0 || slices.Contains(task.ArgumentTypes, [2]string{head, tail})
}

// Relatable reports whether the task relates mentions of these types, in either direction.
func Relatable(task corpus.Task, a, b string) bool { return mayRun(task, a, b) || mayRun(task, b, a) }

// Backward reports whether a relation of the class runs from the later of two mentions to the earlier.
// It takes their types.
func (c Class) Backward(task corpus.Task, earlier, later string) bool {
	forward, backward := mayRun(task, earlier, later), mayRun(task, later, earlier)
	if forward == backward {
		return c.Reversed
	}
	return backward
}

// relation is what the class says of one of the document's pairs.
func (c Class) relation(task corpus.Task, doc *corpus.Document, pair int) corpus.Relation {
	r := doc.Relate(pair, c.Label)
	if !task.Directed {
		return r
	}
	if startsAfter(doc, r.Head.Mention, r.Tail.Mention) {
		r.Head, r.Tail = r.Tail, r.Head
	}
	if c.Backward(task, doc.Mentions[r.Head.Mention].Type, doc.Mentions[r.Tail.Mention].Type) {
		r.Head, r.Tail = r.Tail, r.Head
	}
	return r
}

// startsAfter orders two mentions of a document as package prep does.
func startsAfter(doc *corpus.Document, a, b int) bool {
	startA, startB := doc.Mentions[a].Spans[0].Start, doc.Mentions[b].Spans[0].Start
	return startA > startB || startA == startB && a > b
}

// ClassOf returns the index in classes of a relation on one of the document's pairs, or Unknown.
func ClassOf(task corpus.Task, classes []Class, doc *corpus.Document, r corpus.Relation) int {
	return slices.IndexFunc(classes, func(c Class) bool {
		return c.Label == r.Label && (!task.Directed || c.relation(task, doc, r.Pair).Head == r.Head)
	})
}

// AllTargets gives the gold of each pair as indexes into Classes, or Unknown. A pair has
// at least one. A relation that is on no pair is left out: no model is asked about it.
func AllTargets(task corpus.Task, split *corpus.Split) [][]int {
	classes := Classes(task)
	var targets [][]int
	for d, gold := range split.Gold(task.Kind) {
		doc := &split.Documents[d]
		own := make([][]int, len(doc.Pairs))
		for _, r := range gold.Relations {
			if r.Pair != corpus.NoPair {
				own[r.Pair] = append(own[r.Pair], ClassOf(task, classes, doc, r))
			}
		}
		for pair := range own {
			if own[pair] == nil {
				own[pair] = []int{0}
			}
		}
		targets = append(targets, own...)
	}
	return targets
}

// Targets gives the first of each pair's AllTargets.
func Targets(task corpus.Task, split *corpus.Split) []int {
	var targets []int
	for _, all := range AllTargets(task, split) {
		targets = append(targets, all[0])
	}
	return targets
}

// Answers takes, for each pair of the documents, the indexes into Classes of its relations.
func Answers(task corpus.Task, documents []corpus.Document, predicted [][]int) corpus.Answers {
	classes := Classes(task)
	answers := make(corpus.Answers, len(documents))
	for d := range documents {
		doc := &documents[d]
		var relations []corpus.Relation
		for pair, own := range predicted[:len(doc.Pairs)] {
			for _, class := range own {
				if class != 0 {
					relations = append(relations, classes[class].relation(task, doc, pair))
				}
			}
		}
		slices.SortFunc(relations, corpus.Relation.Compare)
		answers[d] = corpus.Annotations{Mentions: doc.Mentions, Relations: slices.Compact(relations)}
		predicted = predicted[len(doc.Pairs):]
	}
	return answers
}

// furtherLabel is the probability that a pair's second label needs. Training shares a pair among
// its labels, so two come out near a half each. A guess pays if it is right about this often.
const furtherLabel = 0.3

// WithFurtherLabels returns a pair's best class and, if the task allows several, the others that are likely.
func WithFurtherLabels(task corpus.Task, best int, probabilities []float64) []int {
	classes := []int{best}
	if !task.MultiLabel || best == 0 {
		return classes
	}
	for class := 1; class < len(probabilities); class++ {
		if class != best && probabilities[class] > furtherLabel {
			classes = append(classes, class)
		}
	}
	return classes
}

// Best is the index of the highest score, and the first of equals.
func Best[F float32 | float64](scores []F) int {
	best := 0
	for class, score := range scores {
		if score > scores[best] {
			best = class
		}
	}
	return best
}
