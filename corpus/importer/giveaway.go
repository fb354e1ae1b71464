package importer

import (
	"fmt"
	"slices"

	"github.com/ddiboard/ddiboard/corpus"
)

// Giveaways says, a sentence each, how the pairs of the split's blind download tell its answers.
// An import rules out the causes, so this is for splits that are already stored. It is for organizers only.
func Giveaways(task corpus.Task, split *corpus.Split) []string {
	if !task.Kind.GivesMentions() {
		return nil
	}
	words := task.Words()
	found := []string{idGiveaway(split, words), orderGiveaway(split, words), directionGiveaway(split, words)}
	if !task.AnyPair { // then the pairs are offered by rule
		found = slices.Insert(found, 0, listGiveaway(split, words))
	}
	return slices.DeleteFunc(found, func(text string) bool { return text == "" })
}

// listCounts are those of a split's candidate pairs, and of the pairs of mentions that are no candidates.
type listCounts struct{ positive, negative, unlisted int }

func countListed(split *corpus.Split) listCounts {
	labels := split.PairLabels()
	positive := countPositive(labels)
	return listCounts{
		positive: positive,
		negative: len(labels) - positive,
		unlisted: possiblePairs(corpus.Sentences(split.Documents)) - len(labels),
	}
}

// tellsAnswers reports whether over four in five candidates are positive, and only because most negatives are missing.
func (c listCounts) tellsAnswers() bool { return c.positive > 4*c.negative && c.unlisted > c.negative }

func (c listCounts) describe(words corpus.Words) string {
	return fmt.Sprintf("%d of the %d listed pairs %s, and %d other pairs of mentions are not listed",
		c.positive, c.positive+c.negative, words.AreRelated, c.unlisted)
}

func possiblePairs(sentences []*corpus.Sentence) int {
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

func listGiveaway(split *corpus.Split, words corpus.Words) string {
	if counts := countListed(split); counts.tellsAnswers() {
		return counts.describe(words) + ", so the list of pairs is nearly the gold."
	}
	return ""
}

func idGiveaway(split *corpus.Split, words corpus.Words) string {
	paired := slices.DeleteFunc(corpus.Sentences(split.Documents), func(s *corpus.Sentence) bool {
		return len(s.Pairs) == 0
	})
	// Corrections that add or remove pairs make a few exceptions.
	if 10*idExceptions(paired) <= len(paired) {
		return ""
	}
	labels := split.PairLabels()
	var foreign []corpus.Label
	example := ""
	for i, c := range corpus.Candidates(split.Documents) {
		if !hasMadeID(c) {
			foreign = append(foreign, labels[i])
			example = c.ID
		}
	}
	if len(foreign) == 0 {
		return ""
	}
	return fmt.Sprintf("%d of the %d pairs have an id that follows neither from their mentions nor from their place, "+
		"such as %.80q, and so may tell their label. Of those, %d %s.",
		len(foreign), len(labels), example, countPositive(foreign), words.AreRelated)
}

func orderGiveaway(split *corpus.Split, words corpus.Words) string {
	// mixed counts the sentences with pairs of both kinds, and the others those whose positives all lie at that end.
	var mixed, first, last int
	disordered := false
	rest := split.PairLabels()
	for _, sentence := range corpus.Sentences(split.Documents) {
		labels := rest[:len(sentence.Pairs)]
		rest = rest[len(labels):]
		positive := countPositive(labels)
		if positive == 0 || positive == len(labels) {
			continue
		}
		mixed++
		if countPositive(labels[:positive]) == positive {
			first++
		}
		if countPositive(labels[len(labels)-positive:]) == positive {
			last++
		}
		if !slices.IsSortedFunc(sentence.Pairs, pairOrder(sentence, compareMentions)) {
			disordered = true
		}
	}
	if disordered && 10*max(first, last) >= 9*mixed {
		return fmt.Sprintf("The pairs that %s come all first, or all last, in %d of the %d sentences "+
			"that have pairs of both kinds.", words.AreRelated, max(first, last), mixed)
	}
	return documentOrderGiveaway(split.PairLabels(), words)
}

func documentOrderGiveaway(labels []corpus.Label, words corpus.Words) string {
	const few = 10 // fewer may lie together by chance
	positive := countPositive(labels)
	negative := len(labels) - positive
	if min(positive, negative) < few {
		return ""
	}
	together := max(countPositive(labels[:positive]), countPositive(labels[negative:]))
	if 10*(positive-together) > min(positive, negative) {
		return ""
	}
	return fmt.Sprintf("Of the %d pairs that %s, %d lie together at one end of the split.",
		positive, words.AreRelated, together)
}

func directionGiveaway(split *corpus.Split, words corpus.Words) string {
	labels := split.PairLabels()
	var reversed []corpus.Label
	for i, c := range corpus.Candidates(split.Documents) {
		e1, e2 := c.Mentions()
		if e2.Spans[0].Start < e1.Spans[0].Start {
			reversed = append(reversed, labels[i])
		}
	}
	positive := share{part: countPositive(reversed), whole: countPositive(labels)}
	negative := share{part: len(reversed) - positive.part, whole: len(labels) - positive.whole}
	if !positive.farAbove(negative) && !negative.farAbove(positive) {
		return ""
	}
	return fmt.Sprintf("The second mention comes first in the text in %d of the %d pairs that %s, "+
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
