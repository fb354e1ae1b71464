package importer

import (
	"slices"

	"github.com/ddiboard/ddiboard/corpus"
)

// inferRelations completes a task from the relations of train and dev. Teams see all of it, so test has no say.
func inferRelations(task corpus.Task, options Options, training relationFacts) corpus.Task {
	if !task.Kind.AsksRelations() {
		return task
	}
	task.Directed = training.areDirected(task.RunningText)
	if options.Directed != nil {
		task.Directed = *options.Directed
	}
	task.MultiLabel = training.furtherLabels
	if task.Directed {
		task.MultiLabel = training.furtherIfDirected
	}
	if options.MultiLabel != nil {
		task.MultiLabel = *options.MultiLabel
	}
	if task.Kind.RelatesConcepts() {
		task.Novelty = training.tellNovelty
	}
	offersByType := task.RunningText || !task.Kind.GivesMentions()
	if offersByType {
		task.ArgumentTypes = training.sortedArgumentTypes(task.Directed)
	}
	// Where one label for each pair of a sentence tells all, those pairs are the candidates, and true negatives count.
	beyondLabels := task.Directed || task.MultiLabel
	task.AnyPair = offersByType || training.crossSentences || beyondLabels && !training.listCandidates()
	return task
}

// areDirected is false if some relations have a direction and others none, which the organizer must settle.
func (f relationFacts) areDirected(runningText bool) bool {
	return !f.anyUnordered && (f.showDirection || f.anyPositive && runningText)
}

// listCandidates reports whether the files say which pairs are not related, or have no such pair.
func (f relationFacts) listCandidates() bool {
	return !f.anyUnlisted && (f.counts.negative > 0 || f.counts.unlisted == 0)
}

// sortedArgumentTypes has the lesser of two types first, unless the task is directed.
func (f relationFacts) sortedArgumentTypes(directed bool) [][2]string {
	var all [][2]string
	for types := range f.argumentTypes {
		if !directed {
			slices.Sort(types[:])
		}
		all = append(all, types)
	}
	slices.SortFunc(all, func(a, b [2]string) int { return slices.Compare(a[:], b[:]) })
	return slices.Compact(all)
}
