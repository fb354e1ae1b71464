package model

import (
	"slices"

	"github.com/ddiboard/ddiboard/corpus"
)

// Unknown is the target of an interaction with no type in a classification
// task. Training leaves such a pair out.
const Unknown = -1

// Classes lists the labels of a relation task. Class 0 is always corpus.None.
func Classes(task corpus.Task) []corpus.Label {
	if !task.Kind.Typed() {
		return []corpus.Label{corpus.None, corpus.Untyped}
	}
	classes := []corpus.Label{corpus.None}
	for _, name := range task.Types {
		classes = append(classes, corpus.Label(name))
	}
	return classes
}

// Targets gives the gold of each pair as an index into Classes, or Unknown.
func Targets(task corpus.Task, split *corpus.Split) []int {
	classes := Classes(task)
	labels := split.Gold(task.Kind).PairLabels(split.Documents)
	targets := make([]int, len(labels))
	for i, label := range labels {
		targets[i] = slices.Index(classes, label)
	}
	return targets
}

// Answers takes an index into Classes for each pair of the documents.
func Answers(task corpus.Task, documents []corpus.Document, predicted []int) corpus.Answers {
	classes := Classes(task)
	labels := make([]corpus.Label, len(predicted))
	for i, class := range predicted {
		labels[i] = classes[class]
	}
	return corpus.AnswerPairs(documents, labels)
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
