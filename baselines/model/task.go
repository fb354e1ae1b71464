package model

import (
	"context"
	"maps"
	"slices"

	"github.com/ddiboard/ddiboard/baselines/prep"
	"github.com/ddiboard/ddiboard/corpus"
)

// LikeDDI reports whether a task has the form of the DDI challenges: one of their kinds and
// formats, no direction, and one label for a pair. The baselines read such a task as the
// papers on those challenges do. In any other, they also read the mentions' types and words.
//
// A model file keeps its task, so this must always say the same of a stored one.
func LikeDDI(task corpus.Task) bool {
	kinds := append(RelationKinds(), corpus.Entities)
	return slices.Contains(kinds, task.Kind) && task.Format == "" && !task.Directed && !task.MultiLabel
}

// Prepare returns an instance for each of corpus.Candidates(documents), as the task's baselines read it.
func Prepare(
	ctx context.Context, task corpus.Task, documents []corpus.Document, parses *prep.Parses,
) ([]prep.Instance, error) {
	instances, err := prep.Prepare(ctx, documents, parses)
	if !LikeDDI(task) {
		prep.Generalize(instances)
	}
	return instances, err
}

// FilterFor is the negative filter that applies to a task. Its reasons hold only of drugs' interactions.
func FilterFor(task corpus.Task, chosen prep.Filter) prep.Filter {
	if LikeDDI(task) {
		return chosen
	}
	return prep.FilterNone
}

// MentionTask is the data of a relation task, as that of finding its arguments: mentions or concepts.
func (d Data) MentionTask() Data {
	types := map[string]bool{}
	for _, doc := range d.Whole().Documents {
		for _, mention := range doc.Mentions {
			types[mention.Type] = true
		}
	}
	d.Task = MentionTask(d.Task, slices.Sorted(maps.Keys(types)))
	return d
}

// MentionTask is that of finding the arguments of a relation task, which have these types.
func MentionTask(task corpus.Task, types []string) corpus.Task {
	kind := corpus.Entities
	if task.Kind.RelatesConcepts() {
		kind = corpus.Concepts
	}
	task.Kind = kind
	task.Types = types
	task.GiveMentions = false
	task.RankBy = ""
	return task
}

// GivenMentions is a relation task as it would be with its mentions given.
func GivenMentions(task corpus.Task) corpus.Task {
	switch {
	case task.Kind.RelatesConcepts():
		task.GiveMentions = true
	case task.Kind.AsksMentions():
		if slices.Contains(task.Kind.Measures(), task.RankBy) {
			task.RankBy = ""
		}
		task.Kind = corpus.Classification
	}
	return task
}

// maxPartners is how many of a sentence's later mentions one is paired with, which bounds the work on a long list.
const maxPartners = 100

// PairUp lists the pairs of a sentence whose types the task relates. Its mentions must be in order.
func PairUp(task corpus.Task, sentence *corpus.Sentence) []corpus.Pair {
	var pairs []corpus.Pair
	mentions := sentence.Mentions
	for e1 := range mentions {
		for e2 := e1 + 1; e2 < min(len(mentions), e1+1+maxPartners); e2++ {
			if Relatable(task, mentions[e1].Type, mentions[e2].Type) {
				pairs = append(pairs, corpus.Pair{ID: mentions[e1].ID + "-" + mentions[e2].ID, E1: e1, E2: e2})
			}
		}
	}
	return pairs
}
