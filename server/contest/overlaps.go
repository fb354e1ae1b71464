package contest

import (
	"cmp"
	"slices"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/overlap"
)

// This file counts how many answers of a secret test split are also in other
// splits, and decides which of those must wait.

// A SplitOverlap is what one other split has of a secret test split's positive answers.
type SplitOverlap struct {
	overlap.Overlap
	TaskID int64
	// Split is test, or train for train and dev, which are one download.
	Split string
	// HeldBack says that teams must wait for the split.
	HeldBack bool
	// Together is, for a split that is held back, the count with the others that it would add to.
	Together overlap.Overlap
}

// Overlaps are all that there are with one secret test split.
type Overlaps struct {
	Splits []SplitOverlap
	// Out counts the answers that teams can get from the splits that are not held back.
	Out overlap.Overlap
}

// A source is a split that could have some of the answers.
type source struct {
	task  *Task
	split string
	// golds are all its versions, since teams keep their downloads and boards keep their scores.
	golds []*Gold
	// open says that teams can get or work out its answers, unless it is held back.
	open bool
}

// sourcesFor lists the splits that have the kind of answers which the task asks for.
func sourcesFor(secret *Task, among []*Task) []source {
	var sources []source
	for _, t := range among {
		if !t.Ready() || !t.mayHaveAnswersOf(secret) {
			continue
		}
		train := source{task: t, split: corpus.Train, open: true}
		test := source{task: t, split: corpus.Test, open: t.ListsAnswersOf(secret) || t.tellsTestGold()}
		for _, gold := range t.Golds {
			if gold.Split == corpus.Test {
				test.golds = append(test.golds, gold)
			} else {
				train.golds = append(train.golds, gold)
			}
		}
		sources = append(sources, train)
		if t != secret && !t.AwaitsTest() {
			sources = append(sources, test)
		}
	}
	// Of two that have as many answers, the name decides, and not which was made first.
	slices.SortStableFunc(sources, func(a, b source) int { return cmp.Compare(a.task.Slug, b.task.Slug) })
	return sources
}

// mayHaveAnswersOf reports whether the task's gold has what the other asks for. Every gold has mentions.
func (t *Task) mayHaveAnswersOf(other *Task) bool {
	onlyRelations := other.Kind.AsksRelations() && !other.Kind.AsksMentions()
	return t.Kind.AsksRelations() || !onlyRelations
}

// ListsAnswersOf reports whether even the task's blind download has what the other asks for: mentions or concepts.
func (t *Task) ListsAnswersOf(other *Task) bool {
	if t.Spec.GiveMentions {
		return other.Kind.AsksMentions() || other.Kind.AsksConcepts()
	}
	return other.Kind.AsksMentions() && t.Kind.GivesMentions()
}

// tellsTestGold reports whether the task gives out its test gold, or scores from which a team could work it out.
func (t *Task) tellsTestGold() bool {
	scores := func(p *Phase) bool { return p.Split == corpus.Test && p.Feedback != FeedbackNone }
	return t.GoldWasReleased || slices.ContainsFunc(t.Phases, scores)
}

// A candidate is a source's overlap while it is being decided.
type candidate struct {
	SplitOverlap
	texts []overlap.Fingerprint
	open  bool
	// own marks the train split of the secret split's own task.
	own bool
	// adds counts the answers that it has beyond those in that train split.
	adds int
}

// fewAnswers are as many as unrelated texts may share through stock sentences.
const fewAnswers = 3

// holdBack decides which candidates wait, so that the others together have less than a tenth of the answers.
func holdBack(answers overlap.Fingerprint, candidates []candidate) Overlaps {
	// A task is no use without its own train split, so that waits only if it alone has too many.
	var ownTrain []overlap.Fingerprint
	for i := range candidates {
		c := &candidates[i]
		c.Overlap = answers.Overlap(c.texts...)
		c.Together = c.Overlap
		c.HeldBack = c.TooLarge()
		if c.own && !c.HeldBack {
			ownTrain = c.texts
		}
	}
	inOwnTrain := answers.Overlap(ownTrain...).Given

	var small []*candidate
	for i := range candidates {
		c := &candidates[i]
		if c.HeldBack || c.own || c.Given == 0 {
			continue
		}
		c.Together = answers.Overlap(slices.Concat(ownTrain, c.texts)...)
		c.HeldBack = c.Together.TooLarge()
		c.adds = c.Together.Given - inOwnTrain
		if !c.HeldBack && c.open && c.adds > 0 {
			small = append(small, c)
		}
	}

	result := Overlaps{Out: holdTogether(answers, ownTrain, small)}
	for _, c := range candidates {
		result.Splits = append(result.Splits, c.SplitOverlap)
	}
	return result
}

// holdTogether holds candidates that have too many answers only between them, and counts what is left.
// It holds all that add more than a few: to let the smaller ones out would not do, as teams may have the larger.
func holdTogether(answers overlap.Fingerprint, ownTrain []overlap.Fingerprint, small []*candidate) overlap.Overlap {
	count := func(out []*candidate) overlap.Overlap {
		texts := slices.Clone(ownTrain)
		for _, c := range out {
			texts = append(texts, c.texts...)
		}
		return answers.Overlap(texts...)
	}
	all := count(small)
	if !all.TooLarge() {
		return all
	}
	slices.SortStableFunc(small, func(a, b *candidate) int { return b.adds - a.adds })
	for len(small) > 0 && (small[0].adds > fewAnswers || count(small).TooLarge()) {
		small[0].HeldBack = true
		small[0].Together = all
		small = small[1:]
	}
	return count(small)
}
