package importer

import (
	"slices"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/internal/english"
)

// Giveaways says, a sentence each, how the pairs of the split's blind download tell its answers.
// An import rules out the causes, so this is for splits that are already stored. It is for organizers only.
func Giveaways(task corpus.Task, split corpus.View) []string {
	if !task.Kind.GivesMentions() {
		return nil
	}
	words := task.Words()
	pairs := tallyPairs(split)
	found := []string{pairs.idGiveaway(split, words), pairs.orderGiveaway(words), pairs.directionGiveaway(words)}
	if !task.AnyPair { // then the pairs are offered by rule
		found = slices.Insert(found, 0, pairs.listGiveaway(words))
	}
	return slices.DeleteFunc(found, func(text string) bool { return text == "" })
}

// listCounts are those of a split's candidate pairs, and of the pairs of mentions that are no candidates.
type listCounts struct{ positive, negative, unlisted int }

// countListed takes a document's sentences, and the labels of their pairs.
func countListed(sentences []corpus.Sentence, labels []corpus.Label) listCounts {
	positive := countPositive(labels)
	return listCounts{
		positive: positive,
		negative: len(labels) - positive,
		unlisted: possiblePairs(sentences) - len(labels),
	}
}

func (c *listCounts) add(other listCounts) {
	c.positive += other.positive
	c.negative += other.negative
	c.unlisted += other.unlisted
}

func (c listCounts) possible() int { return c.positive + c.negative + c.unlisted }

// tellsAnswers reports whether over four in five candidates are positive, and only because most negatives are missing.
func (c listCounts) tellsAnswers() bool { return c.positive > 4*c.negative && c.unlisted > c.negative }

func (c listCounts) describe(words corpus.Words) string {
	return english.Sprintf("%d of the %d listed pairs %s, and %d other pairs of mentions are not listed",
		c.positive, c.positive+c.negative, words.AreRelated, c.unlisted)
}

func possiblePairs(sentences []corpus.Sentence) int {
	n := 0
	for _, sentence := range sentences {
		n += len(sentence.Mentions) * (len(sentence.Mentions) - 1) / 2
	}
	return n
}

func countPositive(labels []corpus.Label) int {
	n := 0
	for _, label := range labels {
		if label != corpus.None {
			n++
		}
	}
	return n
}

// A pairTally is what could tell the answers in a split's pairs.
type pairTally struct {
	listed listCounts
	// related says of each pair in turn whether it is.
	related []bool
	ids     idTally
	// paired counts the sentences with pairs, and mixed those with pairs of both kinds. Of those,
	// first and last count the ones whose positives all lie at that end.
	paired, mixed, first, last int
	disordered                 bool
	// reversed counts the pairs whose second mention comes first in the text.
	reversed listCounts
}

func tallyPairs(split corpus.View) *pairTally {
	t := &pairTally{}
	for doc, relations := range corpus.Each(split) {
		sentences, labels := doc.Sentences(), doc.PairLabels(relations)
		t.listed.add(countListed(sentences, labels))
		for s, sentence := range sentences {
			t.add(&sentences[s], labels[:len(sentence.Pairs)])
			labels = labels[len(sentence.Pairs):]
		}
	}
	return t
}

func (t *pairTally) add(sentence *corpus.Sentence, labels []corpus.Label) {
	if len(labels) == 0 {
		return
	}
	t.paired++
	t.ids.add(sentence)
	for i, pair := range sentence.Pairs {
		related := labels[i] != corpus.None
		t.related = append(t.related, related)
		switch {
		case sentence.Mentions[pair.E2].Spans[0].Start >= sentence.Mentions[pair.E1].Spans[0].Start:
		case related:
			t.reversed.positive++
		default:
			t.reversed.negative++
		}
	}
	positive := countPositive(labels)
	if positive == 0 || positive == len(labels) {
		return
	}
	t.mixed++
	if countPositive(labels[:positive]) == positive {
		t.first++
	}
	if countPositive(labels[len(labels)-positive:]) == positive {
		t.last++
	}
	if !slices.IsSortedFunc(sentence.Pairs, pairOrder(sentence, compareMentions)) {
		t.disordered = true
	}
}

func (t *pairTally) listGiveaway(words corpus.Words) string {
	if t.listed.tellsAnswers() {
		return t.listed.describe(words) + ", so the list of pairs is nearly the gold."
	}
	return ""
}

func (t *pairTally) idGiveaway(split corpus.View, words corpus.Words) string {
	// Corrections that add or remove pairs make a few exceptions.
	if 10*t.ids.exceptions() <= t.paired {
		return ""
	}
	var foreign, positive int
	example := ""
	for doc, relations := range corpus.Each(split) {
		labels := doc.PairLabels(relations)
		for i, pair := range doc.Pairs {
			if !hasMadeID(doc, pair) {
				foreign++
				positive += countPositive(labels[i : i+1])
				example = pair.ID
			}
		}
	}
	if foreign == 0 {
		return ""
	}
	return english.Sprintf("%d of the %d pairs have an id that follows neither from their mentions "+
		"nor from their place, such as %.80q, and so may tell their label. Of those, %d %s.",
		foreign, len(t.related), example, positive, words.AreRelated)
}

func (t *pairTally) orderGiveaway(words corpus.Words) string {
	atOneEnd := max(t.first, t.last)
	if t.disordered && 10*atOneEnd >= 9*t.mixed {
		return english.Sprintf("The pairs that %s come all first, or all last, in %d of the %d sentences "+
			"that have pairs of both kinds.", words.AreRelated, atOneEnd, t.mixed)
	}
	return t.documentOrderGiveaway(words)
}

func countTrue(flags []bool) (n int) {
	for _, flag := range flags {
		if flag {
			n++
		}
	}
	return n
}

func (t *pairTally) documentOrderGiveaway(words corpus.Words) string {
	const few = 10 // fewer may lie together by chance
	positive, negative := t.listed.positive, t.listed.negative
	if min(positive, negative) < few {
		return ""
	}
	together := max(countTrue(t.related[:positive]), countTrue(t.related[negative:]))
	if 10*(positive-together) > min(positive, negative) {
		return ""
	}
	return english.Sprintf("Of the %d pairs that %s, %d lie together at one end of the split.",
		positive, words.AreRelated, together)
}

func (t *pairTally) directionGiveaway(words corpus.Words) string {
	positive := share{part: t.reversed.positive, whole: t.listed.positive}
	negative := share{part: t.reversed.negative, whole: t.listed.negative}
	if !positive.farAbove(negative) && !negative.farAbove(positive) {
		return ""
	}
	return english.Sprintf("The second mention comes first in the text in %d of the %d pairs that %s, "+
		"and in %d of the %d others.", positive.part, positive.whole, words.AreRelated, negative.part, negative.whole)
}

type share struct{ part, whole int }

// farAbove reports whether the share is many times the other, with enough cases to tell.
func (s share) farAbove(other share) bool {
	const enough, times = 3, 5
	if s.part < enough {
		return false
	}
	expected := float64(s.part) / float64(s.whole) * float64(other.whole)
	return expected >= enough && expected > float64(times*other.part)
}
