package contest

import (
	"cmp"
	"slices"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/server/store"
)

// This file counts how many answers of a secret test split are also in other
// splits, and decides which of those must wait.

// An overlap is what one other split has of a secret test split's positive answers.
type overlap struct {
	corpus.Overlap
	taskID int64
	// split is test, or train for train and dev, which are one download.
	split string
	// held says that teams must wait for the split.
	held bool
	// together is, for a split that is held, the count with the others that it would add to.
	together corpus.Overlap
}

// overlaps are all that there are with one secret test split.
type overlaps struct {
	splits []overlap
	// out counts the answers that teams can get from the splits that are not held.
	out corpus.Overlap
}

// A source is a split that could have some of the answers.
type source struct {
	task  *task
	split string
	// golds are all its versions, since teams keep their downloads and boards keep their scores.
	golds []*store.Gold
	// open says that teams can get or work out its answers, unless it is held.
	open bool
}

// sourcesFor lists the splits that have the kind of answers which the task asks for.
func (c *catalog) sourcesFor(secret *task) []source {
	var sources []source
	for _, t := range c.tasks {
		if !t.ready() || t.Kind == corpus.Entities && secret.Kind != corpus.Entities {
			continue
		}
		train := source{task: t, split: corpus.Train, open: true}
		test := source{task: t, split: corpus.Test, open: t.listsAnswersOf(secret) || t.tellsTestGold()}
		for _, gold := range t.golds {
			if gold.Split == corpus.Test {
				test.golds = append(test.golds, gold)
			} else {
				train.golds = append(train.golds, gold)
			}
		}
		sources = append(sources, train)
		if t != secret {
			sources = append(sources, test)
		}
	}
	// Of two that have as many answers, the name decides, and not which was made first.
	slices.SortStableFunc(sources, func(a, b source) int { return cmp.Compare(a.task.Slug, b.task.Slug) })
	return sources
}

// listsAnswersOf reports whether even the task's blind download has what the other asks for: the mentions.
func (t *task) listsAnswersOf(other *task) bool {
	return other.Kind == corpus.Entities && t.Kind != corpus.Entities
}

// tellsTestGold reports whether the task gives out its test gold, or scores from which a team could work it out.
func (t *task) tellsTestGold() bool {
	scores := func(p *phase) bool { return p.Split == corpus.Test && p.Feedback != store.FeedbackNone }
	return t.GoldWasReleased || slices.ContainsFunc(t.phases, scores)
}

// A candidate is a source's overlap while it is being decided.
type candidate struct {
	overlap
	texts []corpus.Fingerprint
	open  bool
	// own marks the train split of the secret split's own task.
	own bool
	// adds counts the answers that it has beyond those in that train split.
	adds int
}

// fewAnswers are as many as unrelated texts may share through stock sentences.
const fewAnswers = 3

// holdBack decides which candidates wait, so that the others together have less than a tenth of the answers.
func holdBack(answers corpus.Fingerprint, candidates []candidate) overlaps {
	// A task is no use without its own train split, so that waits only if it alone has too many.
	var base []corpus.Fingerprint
	for i := range candidates {
		c := &candidates[i]
		c.Overlap = answers.Overlap(c.texts...)
		c.held, c.together = c.TooLarge(), c.Overlap
		if c.own && !c.held {
			base = c.texts
		}
	}
	inBase := answers.Overlap(base...).Given

	var small []*candidate
	for i := range candidates {
		c := &candidates[i]
		if c.held || c.own || c.Given == 0 {
			continue
		}
		c.together = answers.Overlap(slices.Concat(base, c.texts)...)
		c.held, c.adds = c.together.TooLarge(), c.together.Given-inBase
		if !c.held && c.open && c.adds > 0 {
			small = append(small, c)
		}
	}

	result := overlaps{out: holdTogether(answers, base, small)}
	for _, c := range candidates {
		result.splits = append(result.splits, c.overlap)
	}
	return result
}

// holdTogether holds candidates that have too many answers only between them, and counts what is left.
// It holds all that add more than a few: to let the smaller ones out would not do, as teams may have the larger.
func holdTogether(answers corpus.Fingerprint, base []corpus.Fingerprint, small []*candidate) corpus.Overlap {
	count := func(out []*candidate) corpus.Overlap {
		texts := slices.Clone(base)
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
		small[0].held, small[0].together = true, all
		small = small[1:]
	}
	return count(small)
}
