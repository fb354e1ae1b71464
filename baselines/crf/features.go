package crf

import (
	"slices"
	"unicode"

	"github.com/ddiboard/ddiboard/baselines/chunk"
	"github.com/ddiboard/ddiboard/baselines/prep"
)

// Stored models must keep the features that they learned with: see docs/developers/baselines.md.

// A key is the 64-bit hash of a feature.
type key = uint64

// A bag collects the features of one token.
type bag []key

// add adds one feature: a name, and the values that it takes together. The hash
// is FNV-1a, inline because hash/fnv would allocate.
func (b *bag) add(parts ...string) {
	k := key(14695981039346656037)
	for _, part := range parts {
		for i := range len(part) {
			k = (k ^ key(part[i])) * 1099511628211
		}
		k = (k ^ 0xff) * 1099511628211 // a byte that UTF-8 never has
	}
	*b = append(*b, k)
}

// A word is a token with all that its own and its neighbours' features read.
type word struct {
	prep.Token
	shape, familiarity, match string
	// joined is "+" if no space comes before the token.
	joined string
}

// sentenceWords are the words of one sentence.
type sentenceWords []word

// at is a blank word beyond either end.
func (l sentenceWords) at(i int) *word {
	if i < 0 || i >= len(l) {
		return &word{}
	}
	return &l[i]
}

func (g *gazetteer) read(s *chunk.Sentence) sentenceWords {
	prep.Tag(s.Tokens)
	l := make(sentenceWords, len(s.Tokens))
	for i, match := range g.matches(s) {
		token := s.Tokens[i]
		l[i] = word{Token: token, shape: shape(token.Text), familiarity: g.familiarity(s.Words[i]), match: match}
		if i > 0 && s.Tokens[i-1].End == token.Start {
			l[i].joined = "+"
		}
	}
	return l
}

// shape is "Aa" for Aspirin and "A0A0" for CYP3A4.
func shape(text string) string {
	var classes []rune
	for _, r := range text {
		switch {
		case unicode.IsUpper(r):
			r = 'A'
		case unicode.IsLetter(r):
			r = 'a'
		case unicode.IsDigit(r):
			r = '0'
		}
		classes = append(classes, r)
	}
	return string(slices.Compact(classes))
}

// suffix and prefix count bytes, which is as good for a hash.
func suffix(text string, n int) string { return text[max(0, len(text)-n):] }
func prefix(text string, n int) string { return text[:min(n, len(text))] }

// features visits each token of a document in turn. The bag is reused.
func (g *gazetteer) features(sentences []chunk.Sentence, visit func(sentence int, features bag)) {
	lines := make([]sentenceWords, len(sentences))
	for i := range sentences {
		lines[i] = g.read(&sentences[i])
	}
	elsewhere := documentFeatures(lines)
	kind := genre(lines)
	var b bag
	for s, l := range lines {
		for i := range l {
			b = b[:0]
			b.addWord(&l[i])
			b.addContext(l, i)
			b = append(b, elsewhere[l[i].Word]...)
			b.addGenre(&l[i], kind)
			visit(s, b)
		}
	}
}

func (b *bag) addWord(w *word) {
	b.add("bias")
	b.add("word", w.Word)
	b.add("written", w.Text)
	b.add("tag", w.Tag)
	b.add("shape", w.shape)
	b.add("length", w.shape, string(rune(min(len(w.Text), 12))))
	b.add("familiarity", w.familiarity)
	b.add("familiar shape", w.familiarity, w.shape)
	b.add("familiar ending", w.familiarity, suffix(w.Word, 1))
	b.add("match", w.match)
	b.add("familiar match", w.familiarity, w.match)
	if w.Word == prep.Number {
		return
	}
	for n := 2; n <= 6 && n < len(w.Word); n++ {
		b.add("suffix", suffix(w.Word, n))
		if n <= 5 {
			b.add("prefix", prefix(w.Word, n))
		}
	}
	if w.familiarity != common {
		inner := prefix(w.Word, 40)
		for n := 3; n <= 4; n++ {
			for i := 1; i+n < len(inner); i++ {
				b.add("within", inner[i:i+n])
			}
		}
	}
}

func (b *bag) addContext(l sentenceWords, i int) {
	w := l.at(i)
	before := l.at(i - 1)
	after := l.at(i + 1)
	for offset, name := range [...]string{"-2", "-1", "", "+1", "+2"} {
		if other := l.at(i + offset - 2); name != "" {
			b.add("word", name, other.Word)
			b.add("tag", name, other.Tag)
			b.add("shape", name, other.shape)
			b.add("match", name, other.match)
			b.add("familiarity", name, other.familiarity)
		}
	}
	b.add("suffix before", suffix(before.Word, 3))
	b.add("suffix after", suffix(after.Word, 3))
	b.add("with before", before.Word, w.Word)
	b.add("with after", w.Word, after.Word)
	b.add("two before", l.at(i-2).Word, before.Word)
	b.add("two after", after.Word, l.at(i+2).Word)
	b.add("around", before.Word, after.Word)
	b.add("joins", w.joined, w.shape, after.joined)
	b.add("shapes before", before.shape, w.joined, w.shape)
	b.add("shapes after", w.shape, after.joined, after.shape)
	b.add("shapes two before", l.at(i-2).shape, before.joined, before.shape, w.joined, w.shape)
	b.add("shapes two after", w.shape, after.joined, after.shape, l.at(i+2).joined, l.at(i+2).shape)
	b.add("listed after", l.at(i-2).match, before.Word)
	b.add("listed before", after.Word, l.at(i+2).match)
	for distance := 1; distance <= 4; distance++ {
		b.add("near before", l.at(i-distance).Word)
		b.add("near after", l.at(i+distance).Word)
	}
}
