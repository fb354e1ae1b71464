package feature

import (
	"strings"

	"github.com/ddiboard/ddiboard/baselines/prep"
)

// A pair is one instance's sentence, with each list of mentions as one token and without articles
// and hyphens, and the features found in it so far. Its slices have an item for each token.
type pair struct {
	bag
	in            *prep.Instance
	first, second int
	tokens        []prep.Token
	stems         []key
	cues          []prep.Cue
	// classes generalise the words: a cue, or a function word itself, or a coarse tag.
	classes []key
}

func (p *pair) read(in *prep.Instance) {
	view := in.Folded()
	*p = pair{
		bag:     bag{features: p.features[:0]},
		in:      in,
		tokens:  view.Tokens[:0],
		stems:   p.stems[:0],
		cues:    p.cues[:0],
		classes: p.classes[:0],
	}
	for i, token := range view.Tokens {
		if Ignored(token.Word) {
			continue
		}
		if i == view.First {
			p.first = len(p.tokens)
		}
		if i == view.Second {
			p.second = len(p.tokens)
		}
		stem := hash(prep.Stem(token.Word))
		if token.Type != "" {
			stem = mix(stem, hash(token.Type))
		}
		cue := prep.CueOf(token.Word)
		class := hash(token.Tag[:min(2, len(token.Tag))])
		switch {
		case cue != prep.NoCue:
			class = hash(string(cue))
		case token.IsMention(), len(token.Word) == 1, isPreposition(token), token.Tag == "CC", token.Tag == "WRB":
			class = stem
		}
		p.tokens = append(p.tokens, token)
		p.stems = append(p.stems, stem)
		p.cues = append(p.cues, cue)
		p.classes = append(p.classes, class)
	}
}

// Ignored reports whether the features pass over a word.
func Ignored(word string) bool { return word == "the" || word == "a" || word == "an" || word == "-" }

func isPreposition(token prep.Token) bool { return token.Tag == "IN" || token.Tag == "TO" }

func isVerb(token prep.Token) bool { return strings.HasPrefix(token.Tag, "VB") }

// region is 0 up to the first candidate, 1 up to the second, and 2 after it.
func (p *pair) region(i int) key { return flag(i > p.first) + flag(i > p.second) }

// addWords adds the global context of the shallow linguistic kernel (Giuliano
// et al. 2006) as explicit n-grams.
func (p *pair) addWords() {
	p.open = wordsBefore
	p.addGrams("stems", p.stems[:p.first+1], 1, 2)
	p.open = wordsBetween
	p.addGrams("stems", p.stems[p.first:p.second+1], 1, 3)
	p.open = wordsAfter
	p.addGrams("stems", p.stems[p.second:], 1, 2)
	p.open = classGrams
	p.addGrams("classes", p.classes[max(0, p.first-3):min(len(p.classes), p.second+4)], 2, 4)
}

// addNeighbours adds that kernel's local context, and what governs each candidate.
func (p *pair) addNeighbours() {
	p.open = neighbours
	var governors, beforeGovernors [2]key
	for side, i := range [...]int{p.first, p.second} {
		which := key(side)
		for _, offset := range [...]int{-3, -2, -1, 1, 2, 3} {
			p.add("stem", which, key(offset), at(p.stems, i+offset))
			p.add("class", which, key(offset), at(p.classes, i+offset))
		}
		p.add("around", which, at(p.stems, i-1), at(p.stems, i+1))
		p.add("two before", which, at(p.stems, i-1), at(p.stems, i-2))
		p.add("two after", which, at(p.stems, i+1), at(p.stems, i+2))
		for g := i - 1; g >= max(0, i-6); g-- {
			if isPreposition(p.tokens[g]) || isVerb(p.tokens[g]) {
				governors[side] = p.stems[g]
				beforeGovernors[side] = at(p.classes, g-1)
				p.add("governor", which, p.stems[g])
				p.add("governor phrase", which, p.stems[g], at(p.stems, g-1))
				break
			}
		}
	}
	p.add("governors", governors[0], governors[1])
	p.add("governors after", governors[0], governors[1], beforeGovernors[0])
	p.add("governors around", governors[0], governors[1], beforeGovernors[1])
	p.add("before both", at(p.stems, p.first-1), at(p.stems, p.second-1))
	p.add("after both", at(p.stems, p.first+1), at(p.stems, p.second+1))
	p.add("outside", at(p.classes, p.first-1), at(p.classes, p.second+1))
	p.add("inside", at(p.classes, p.first+1), at(p.classes, p.second-1))
}

// addPath adds n-grams of the dependency path, less its steps along a list.
func (p *pair) addPath() {
	if p.in.Path == nil {
		return
	}
	p.open = dependencies
	var walk, relations []key
	for _, step := range p.in.Path {
		if step.Relation == "appos" || step.Relation == "conj" && step.Word == prep.Drug {
			continue
		}
		relation := mix(hash(step.Relation), flag(step.Up))
		walk = append(walk, relation, hash(prep.Stem(step.Word)))
		relations = append(relations, relation)
	}
	p.addGrams("walk", walk, 1, 3)
	p.addGrams("relations", relations, 2, 3)
	p.add("whole", fold(relations))
	p.add("length", bucket(len(relations)))
}
