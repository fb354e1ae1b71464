package feature

import (
	"strings"

	"github.com/ddiboard/ddiboard/baselines/prep"
	"github.com/ddiboard/ddiboard/corpus"
)

// addStructure adds counts of what lies before, between and after the candidates.
func (p *pair) addStructure() {
	var in [3]struct{ mentions, verbs, commas, colons, clauses, negations, brackets int }
	for i, token := range p.tokens {
		count := &in[p.region(i)]
		switch {
		case p.cues[i] == prep.Negation:
			count.negations++
		case token.Word == prep.Drug:
			count.mentions++
		case isVerb(token) || token.Tag == "MD":
			count.verbs++
		case token.Word == ",":
			count.commas++
		case token.Word == ":":
			count.colons++
		case p.cues[i] == prep.Clause:
			count.clauses++
		default:
			count.brackets += bracket(token)
		}
	}
	before, between, after := in[0], in[1], in[2]
	p.open = structure
	p.add("bias")
	p.add("distance", bucket(p.second-p.first))
	p.add("mentions", bucket(between.mentions))
	p.add("verbs", bucket(between.verbs))
	p.add("commas", bucket(between.commas))
	p.add("heading", bucket(between.colons), flag(p.first == 0))
	p.add("clauses", bucket(between.clauses))
	p.add("brackets", key(between.brackets))
	p.add("negations", flag(before.negations > 0), flag(between.negations > 0), flag(after.negations > 0))
	p.add("other mentions", flag(before.mentions > 0), flag(between.mentions > 0), flag(after.mentions > 0))
	p.add("shape", flag(between.verbs > 0), flag(between.mentions > 0), flag(between.commas > 0))
	p.addLists()
}

func bracket(token prep.Token) int {
	switch token.Word {
	case "(":
		return 1
	case ")":
		return -1
	}
	return 0
}

// addLists adds what is lost when a list becomes one token: where each candidate stands in its list.
func (p *pair) addLists() {
	s := p.in.Sentence
	first, second := s.At[p.in.M1], s.At[p.in.M2]
	size1 := s.ListSize(p.in.M1)
	size2 := s.ListSize(p.in.M2)
	p.add("first list", bucket(size1))
	p.add("second list", bucket(size2))
	p.add("lists", flag(size1 > 1), flag(size2 > 1))
	p.add("leading", flag(s.Lists[first].First == first), flag(s.Lists[second].First == second),
		flag(s.Lists[first] == s.Lists[second]))

	p.open = listPlace
	p.add("tokens apart", bucket(second-first))
	p.add("mentions apart", bucket(max(p.in.M2-p.in.M1, 0)))
	word := func(i int) key {
		if i < 0 || i >= len(s.Tokens) {
			return 0
		}
		return hash(s.Tokens[i].Word)
	}
	for side, i := range [...]int{first, second} {
		which := key(side)
		list := s.Lists[i]
		depth := 0
		for _, token := range s.Tokens[:i] {
			depth += bracket(token)
		}
		p.add("before", which, word(i-1))
		p.add("after", which, word(i+1))
		p.add("around", which, word(i-1), word(i+1))
		p.add("place", which, bucket((i-list.First)/2), flag(i == list.Last))
		p.add("bracketed", which, flag(depth > 0), flag(i == list.First))
	}
}

// addNames adds what blinding hides: the names and types, whether a name recurs
// in the sentence, and whether it is the one that the document is about.
func (p *pair) addNames(document *documentNames) {
	s, mentions := p.in.Sentence, p.in.Candidate.Sentence.Mentions
	m1, m2 := p.in.M1, p.in.M2
	var recurs [2][3]key // by candidate and region
	subjectElsewhere := false
	for m, name := range s.Names {
		if m == m1 || m == m2 {
			continue
		}
		region := flag(s.At[m] > s.At[m1]) + flag(s.At[m] > s.At[m2])
		recurs[0][region] |= flag(name == s.Names[m1])
		recurs[1][region] |= flag(name == s.Names[m2])
		subjectElsewhere = subjectElsewhere || document.rank(name) == subject
	}
	p.open = structure
	p.add("types", hash(mentions[m1].Type), hash(mentions[m2].Type))
	p.add("contained", flag(strings.Contains(s.Names[m1], s.Names[m2]) || strings.Contains(s.Names[m2], s.Names[m1])))
	p.add("recurrences", fold(recurs[0][:]), fold(recurs[1][:]))
	for side := range recurs {
		for region, found := range recurs[side] {
			p.add("recurs", key(side), key(region), found)
		}
	}

	p.open = prominence
	rank1 := document.rank(s.Names[m1])
	rank2 := document.rank(s.Names[m2])
	p.add("ranks", rank1, rank2)
	p.add("subject", flag(rank1 == subject || rank2 == subject), flag(subjectElsewhere))

	p.open = names
	for side, name := range [...]string{s.Names[m1], s.Names[m2]} {
		p.add("either", hash(name))
		p.add("name", key(side), hash(name))
		p.add("ending", hash(name[max(0, len(name)-4):]))
	}
}

// documentNames counts the sentences of a document in which each name occurs.
type documentNames struct {
	document  *corpus.Document
	sentences map[string]int
	most      int
}

// How prominent a name is in its document.
const (
	noSubject key = iota // no name recurs
	subject
	frequent
	repeated
	single
)

func (d *documentNames) of(document *corpus.Document) *documentNames {
	if d.document == document {
		return d
	}
	*d = documentNames{document: document, sentences: map[string]int{}}
	lastSentence := map[string]int{}
	for _, mention := range document.Mentions {
		name := prep.PlainName(mention.Text)
		if last, seen := lastSentence[name]; seen && last == mention.Sentence {
			continue
		}
		lastSentence[name] = mention.Sentence
		d.sentences[name]++
		d.most = max(d.most, d.sentences[name])
	}
	return d
}

func (d *documentNames) rank(name string) key {
	switch count := d.sentences[name]; {
	case d.most < 2:
		return noSubject
	case count == d.most:
		return subject
	case count < 2:
		return single
	case 2*count >= d.most:
		return frequent
	}
	return repeated
}
