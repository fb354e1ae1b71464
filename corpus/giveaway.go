package corpus

import (
	"fmt"
	"slices"
)

// Giveaways says, a sentence each, how the split's blind download tells its
// answers. An import rules out the causes, so this is for splits that are
// already stored. It is for organizers only. An entities task has none.
func (s *Split) Giveaways() []string {
	found := []string{s.tellingList(), s.tellingIDs(), s.tellingOrder(), s.tellingDirection()}
	return slices.DeleteFunc(found, func(text string) bool { return text == "" })
}

// A listing counts a split's candidate pairs, and the pairs of mentions that are none.
type listing struct{ positive, negative, unlisted int }

func (s *Split) listing() listing {
	positive := countPositive(s.Labels)
	return listing{positive, len(s.Labels) - positive, possiblePairs(Sentences(s.Documents)) - len(s.Labels)}
}

// telling reports whether more than four in five candidates are positive, and only because most negatives are missing.
func (l listing) telling() bool { return l.positive > 4*l.negative && l.unlisted > l.negative }

func (l listing) String() string {
	return fmt.Sprintf("%d of the %d listed pairs interact, and %d other pairs of mentions are not listed",
		l.positive, l.positive+l.negative, l.unlisted)
}

func possiblePairs(sentences []*Sentence) (n int) {
	for _, sentence := range sentences {
		n += len(sentence.Mentions) * (len(sentence.Mentions) - 1) / 2
	}
	return n
}

func countPositive(labels []Label) (n int) {
	for _, label := range labels {
		if label != None {
			n++
		}
	}
	return n
}

func (s *Split) tellingList() string {
	if l := s.listing(); l.telling() {
		return l.String() + ", so the list of pairs is nearly the gold."
	}
	return ""
}

func (s *Split) tellingIDs() string {
	// Corrections that add or remove pairs make a few exceptions.
	paired := slices.DeleteFunc(Sentences(s.Documents), func(sentence *Sentence) bool { return len(sentence.Pairs) == 0 })
	if 10*idExceptions(s.Documents) <= len(paired) {
		return ""
	}
	var foreign []Label
	example := ""
	for i, c := range Candidates(s.Documents) {
		if !c.hasMadeID() {
			foreign, example = append(foreign, s.Labels[i]), c.ID
		}
	}
	if len(foreign) == 0 {
		return ""
	}
	return fmt.Sprintf("%d of the %d pairs have an id that follows neither from their mentions nor from their place, "+
		"such as %.80q, and so may tell their label. Of those, %d interact.",
		len(foreign), len(s.Labels), example, countPositive(foreign))
}

func (s *Split) tellingOrder() string {
	mixed, first, last, disordered := 0, 0, 0, false
	rest := s.Labels
	for _, sentence := range Sentences(s.Documents) {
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
		disordered = disordered || !slices.IsSortedFunc(sentence.Pairs, sentence.pairOrder(compareMentions))
	}
	if disordered && 10*max(first, last) >= 9*mixed {
		return fmt.Sprintf("The pairs that interact come all first, or all last, in %d of the %d sentences "+
			"that have pairs of both kinds.", max(first, last), mixed)
	}
	return s.tellingDocumentOrder()
}

func (s *Split) tellingDocumentOrder() string {
	const few = 10 // fewer may lie together by chance
	l := s.listing()
	if min(l.positive, l.negative) < few {
		return ""
	}
	together := max(countPositive(s.Labels[:l.positive]), countPositive(s.Labels[l.negative:]))
	if 10*(l.positive-together) > min(l.positive, l.negative) {
		return ""
	}
	return fmt.Sprintf("Of the %d pairs that interact, %d lie together at one end of the split.", l.positive, together)
}

func (s *Split) tellingDirection() string {
	var reversed []Label
	for i, c := range Candidates(s.Documents) {
		if e1, e2 := c.Mentions(); e2.Spans[0].Start < e1.Spans[0].Start {
			reversed = append(reversed, s.Labels[i])
		}
	}
	all := s.listing()
	positive := countPositive(reversed)
	negative := len(reversed) - positive
	if !lopsided(positive, all.positive, negative, all.negative) && !lopsided(negative, all.negative, positive, all.positive) {
		return ""
	}
	return fmt.Sprintf("The second mention comes first in the text in %d of the %d pairs that interact, "+
		"and in %d of the %d others.", positive, all.positive, negative, all.negative)
}

// lopsided reports whether a of allA is many times the share that b of allB is, with enough cases to tell.
func lopsided(a, allA, b, allB int) bool {
	const enough, times = 3, 5
	if a < enough {
		return false
	}
	expected := float64(a) / float64(allA) * float64(allB)
	return expected >= enough && expected > float64(times*b)
}
