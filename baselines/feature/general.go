package feature

import (
	"strings"

	"github.com/ddiboard/ddiboard/baselines/prep"
	"github.com/ddiboard/ddiboard/corpus"
)

// The features of this file are for tasks whose mentions are not all names of one sort.

// addOwnWords adds the words of the candidates, which say much where they are ordinary ones: a bottle contains.
func (p *pair) addOwnWords() {
	mentions := p.in.Candidate.Sentence.Mentions
	var heads [2]key
	p.open = ownWords
	for side, m := range [...]int{p.in.M1, p.in.M2} {
		// Where the types tell the two apart, a name means the same on either side.
		which := hash(mentions[m].Type)
		if mentions[p.in.M1].Type == mentions[p.in.M2].Type {
			which = key(side)
		}
		head := ""
		for _, token := range prep.Tokenize(mentions[m].Text) {
			head = token.Word
			p.add("word", which, hash(prep.Stem(head)))
			p.add("either", hash(prep.Stem(head)))
		}
		heads[side] = hash(prep.Stem(head))
		p.add("head", which, hash(head))
		for n := 1; n <= 4 && n < len(head); n++ {
			p.add("ending", which, hash(head[len(head)-n:]))
		}
		for n := 3; n <= 5; n++ {
			p.add("start", which, hash(head[:min(n, len(head))]))
		}
	}
	p.open = ownWordsInPlace
	p.add("heads", heads[0], heads[1])
	for side, head := range heads {
		p.add("head and next", key(side), head, at(p.stems, p.first+1))
		p.add("head and last", key(side), head, at(p.stems, p.second-1))
	}
}

// addLink adds the words between the candidates as they are written, and by the candidates' types,
// since "A inhibits B" says one thing of a chemical and a gene, and another of a gene and a chemical.
func (p *pair) addLink() {
	types := mix(hash(p.tokens[p.first].Type), hash(p.tokens[p.second].Type))
	s := p.in.Sentence
	var words, tags key
	p.open = linkWords
	for _, token := range s.Tokens[s.At[p.in.M1]+1 : s.At[p.in.M2]] {
		words = mix(words, hash(token.Word))
		tags = mix(tags, hash(token.Tag[:min(1, len(token.Tag))]))
	}
	for _, token := range p.tokens[p.first+1 : p.second] {
		p.add("word", types, hash(token.Word))
		p.add("start", hash(token.Word[:min(5, len(token.Word))]))
	}
	p.open = linkShape
	p.add("words", types, words)
	p.add("tags", types, tags)
	p.add("first", types, at(p.stems, p.first+1))
	p.add("last", types, at(p.stems, p.second-1))
	p.add("distance", types, bucket(p.second-p.first))
	p.add("overlap", types, overlap(p.tokens[p.first].Span, p.tokens[p.second].Span))
}

// overlap tells apart the ways in which a span can meet one that starts no earlier.
func overlap(first, second corpus.Span) key {
	switch {
	case first == second:
		return 1
	case second.End <= first.End:
		return 2
	case second.Start < first.End:
		return 3
	case second.Start == first.End:
		return 4
	}
	return 0
}

// addNearWords adds the words near each candidate, in no order.
func (p *pair) addNearWords() {
	const near = 5
	p.open = nearWords
	for _, i := range [...]int{p.first, p.second} {
		which := hash(p.tokens[i].Type)
		for j := max(0, i-near); j < min(len(p.tokens), i+near+1); j++ {
			word := strings.ToLower(p.tokens[j].Word)
			p.add("near", which, flag(j < i), hash(word[:min(6, len(word))]))
		}
	}
}
