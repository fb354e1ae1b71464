package importer

import (
	"fmt"
	"slices"

	"github.com/ddiboard/ddiboard/corpus"
)

// Giveaways says, a sentence each, how the split's blind download tells its
// answers. An import rules out the causes, so this is for splits that are
// already stored. It is for organizers only. An entities task has none.
func Giveaways(split *corpus.Split) []string {
	found := []string{listGiveaway(split), idGiveaway(split), orderGiveaway(split), directionGiveaway(split)}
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

func (c listCounts) String() string {
	return fmt.Sprintf("%d of the %d listed pairs interact, and %d other pairs of mentions are not listed",
		c.positive, c.positive+c.negative, c.unlisted)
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

func listGiveaway(split *corpus.Split) string {
	if counts := countListed(split); counts.tellsAnswers() {
		return counts.String() + ", so the list of pairs is nearly the gold."
	}
	return ""
}

func idGiveaway(split *corpus.Split) string {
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
		"such as %.80q, and so may tell their label. Of those, %d interact.",
		len(foreign), len(labels), example, countPositive(foreign))
}

func orderGiveaway(split *corpus.Split) string {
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
		return fmt.Sprintf("The pairs that interact come all first, or all last, in %d of the %d sentences "+
			"that have pairs of both kinds.", max(first, last), mixed)
	}
	return documentOrderGiveaway(split.PairLabels())
}

func documentOrderGiveaway(labels []corpus.Label) string {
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
	return fmt.Sprintf("Of the %d pairs that interact, %d lie together at one end of the split.", positive, together)
}

func directionGiveaway(split *corpus.Split) string {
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
	return fmt.Sprintf("The second mention comes first in the text in %d of the %d pairs that interact, "+
		"and in %d of the %d others.", positive.part, positive.whole, negative.part, negative.whole)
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
