package feature

import (
	"slices"

	"github.com/ddiboard/ddiboard/baselines/prep"
)

// addSkeleton reads the sentence as only its mentions, cue words and a few linking words,
// so that "X may markedly raise serum levels of Y" is "X Modal Change Kinetics Y".
func (p *pair) addSkeleton() {
	skeleton := make([]key, 0, 64)
	var first, second int
	for i, token := range p.tokens {
		switch token.Word {
		case ":", "with", "when", "by", "and":
		default:
			if p.cues[i] == prep.NoCue && !token.IsMention() {
				continue
			}
		}
		if len(skeleton) == 0 || skeleton[len(skeleton)-1] != p.classes[i] {
			skeleton = append(skeleton, p.classes[i])
		}
		if i == p.first {
			first = len(skeleton) - 1
		}
		if i == p.second {
			second = len(skeleton) - 1
		}
	}
	p.open = skeletonGrams
	p.addGrams("before", skeleton[:first+1], 1, 3)
	p.addGrams("between", skeleton[first:second+1], 1, 4)
	p.addGrams("after", skeleton[second:], 1, 3)

	p.open = wholePatterns
	between := fold(skeleton[first : second+1])
	before := at(skeleton, first-1)
	after := at(skeleton, second+1)
	p.add("skeleton", between)
	p.add("skeleton after", between, before)
	p.add("skeleton before", between, after)
	p.add("skeleton amid", between, before, after)
	between = fold(p.classes[p.first : p.second+1])
	p.add("classes", between)
	p.add("classes after", between, at(p.stems, p.first-1))
	p.add("classes before", between, at(p.stems, p.second+1))
}

// addCues adds conjunctions of cues, which a linear model cannot form itself.
func (p *pair) addCues() {
	p.open = cuePairs
	placed := make([]key, 0, 64)
	for i, token := range p.tokens {
		if p.cues[i] == prep.NoCue && token.Word != "with" && token.Word != ":" {
			continue
		}
		if cue := mix(p.classes[i], p.region(i)); !slices.Contains(placed, cue) {
			for _, earlier := range placed {
				p.add("both", earlier, cue)
			}
			placed = append(placed, cue)
		}
	}

	p.open = nearestCues
	for side, from := range [...]int{p.first, p.second} {
		for _, direction := range [...]int{-1, 1} {
			i, pastMention := from+direction, false
			for ; i >= 0 && i < len(p.tokens) && (p.cues[i] == prep.NoCue || p.cues[i] == prep.Modal); i += direction {
				pastMention = pastMention || p.tokens[i].IsMention()
			}
			p.add("stem", key(side), key(direction), at(p.stems, i))
			p.add("class", key(side), key(direction), at(p.classes, i), flag(pastMention))
		}
	}
	p.addClause()
}

// addClause adds the cues of the clauses that hold the candidates.
func (p *pair) addClause() {
	start, end := p.first, p.second+1
	for start > 0 && !p.endsClause(start-1) {
		start--
	}
	for end < len(p.tokens) && !p.endsClause(end) {
		end++
	}
	split, negated, others := false, false, 0
	for i := start; i < end; i++ {
		split = split || p.endsClause(i)
		negated = negated || p.cues[i] == prep.Negation
		if p.tokens[i].Word == prep.Drug {
			others++
		}
	}
	p.open = clauseCues
	p.add("clause", flag(split), flag(negated), bucket(others))
	for i := start; i < end; i++ {
		if p.cues[i] != prep.NoCue {
			p.add("class", p.classes[i], flag(split), flag(negated), flag(others > 0))
			p.add("stem", p.stems[i], flag(split), flag(negated))
		}
	}
}

func (p *pair) endsClause(i int) bool {
	word := p.tokens[i].Word
	// A full stop before a single character is that of "e.g.".
	return p.cues[i] == prep.Clause || word == ":" || word == "." && i+1 < len(p.tokens) && len(p.tokens[i+1].Word) > 1
}
