// Package overlap tells how many of a split's answers lie in text that another
// split has too. It goes by wording alone, and knows nothing of tasks or files.
package overlap

import (
	"hash/fnv"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/ddiboard/ddiboard/corpus"
)

// minContext is in bytes of wording. A clause that is shorter, such as a drug's
// name as a heading, is in many texts by chance.
const minContext = 40

// A Fingerprint is what is needed to tell whether one split holds another's
// answers. It goes by wording alone, so other ids, letter case, spacing and
// bounds of sentences do not hide a copy. It is as secret as the gold.
type Fingerprint struct {
	// Text has the hashes of every sentence and of every clause, sorted.
	Text []uint64 `json:"text"`
	// Passages are the parts of the text that have positive answers.
	Passages []Passage `json:"passages,omitempty"`
}

// A Passage is the clauses of a sentence, or of two, that some answers lie in.
type Passage struct {
	Sentence uint64   `json:"sentence"`
	Clauses  []uint64 `json:"clauses"`
	Answers  int      `json:"answers"`
}

// An Overlap counts a split's positive answers, and those whose text is also elsewhere.
type Overlap struct {
	Given   int `json:"given"`
	Answers int `json:"answers"`
}

// TooLarge reports whether a tenth of the answers, or more, is given away.
func (o Overlap) TooLarge() bool { return o.Given > 0 && 10*o.Given >= o.Answers }

// NewFingerprint describes the split for a task of this kind, whose positive
// answers are the relations, mentions or concepts that it asks for.
func NewFingerprint(split corpus.View, kind corpus.Kind) Fingerprint {
	var f Fingerprint
	for doc, relations := range corpus.Each(split) {
		f.add(doc, locate(doc, doc.Gold(kind, relations), kind))
	}
	f.Text = distinct(f.Text)
	return f
}

func distinct(hashes []uint64) []uint64 {
	slices.Sort(hashes)
	return slices.Clone(slices.Compact(hashes))
}

// AnswerText is the part of f's text that its answers lie in.
func (f Fingerprint) AnswerText() Fingerprint {
	var hashes []uint64
	for _, passage := range f.Passages {
		hashes = append(hashes, passage.Sentence)
		hashes = append(hashes, passage.Clauses...)
	}
	return Fingerprint{Text: distinct(hashes)}
}

// Within is the part of f's text that the other has too. Within a split's AnswerText, it is all that Overlap needs.
func (f Fingerprint) Within(other Fingerprint) Fingerprint {
	var shared Fingerprint
	rest := other.Text
	for _, hash := range f.Text {
		for len(rest) > 0 && rest[0] < hash {
			rest = rest[1:]
		}
		if len(rest) > 0 && rest[0] == hash {
			shared.Text = append(shared.Text, hash)
		}
	}
	return shared
}

// Overlap counts the answers of f that lie in text which one of the others has.
// Of the others it needs only Text.
func (f Fingerprint) Overlap(others ...Fingerprint) Overlap {
	unknown := func(hash uint64) bool {
		return !slices.ContainsFunc(others, func(other Fingerprint) bool {
			_, found := slices.BinarySearch(other.Text, hash)
			return found
		})
	}
	var overlap Overlap
	for _, passage := range f.Passages {
		overlap.Answers += passage.Answers
		if !unknown(passage.Sentence) || !slices.ContainsFunc(passage.Clauses, unknown) {
			overlap.Given += passage.Answers
		}
	}
	return overlap
}

// A hashedSentence has the hashes of its wording, and of that of each clause.
type hashedSentence struct {
	whole   uint64
	clauses []clause
	hashes  []uint64
}

func hashSentence(text string) hashedSentence {
	s := hashedSentence{whole: hashOf(Wording(text)), clauses: splitClauses(text)}
	for _, c := range s.clauses {
		s.hashes = append(s.hashes, hashOf(c.wording))
	}
	return s
}

// A clauseRange is the clauses from first to last of one sentence.
type clauseRange struct{ sentence, first, last int }

func (f *Fingerprint) add(doc *corpus.Document, answers []answer) {
	var sentences []hashedSentence
	for _, text := range doc.SentenceTexts() {
		s := hashSentence(text)
		sentences = append(sentences, s)
		if len(s.clauses) > 0 {
			f.Text = append(f.Text, s.whole)
			f.Text = append(f.Text, s.hashes...)
		}
	}
	passages := map[[2]clauseRange]int{}
	for _, a := range answers {
		var ranges [2]clauseRange
		var passage Passage
		for i, part := range a {
			s := sentences[part.sentence]
			if len(s.clauses) == 0 {
				continue
			}
			first, last := clausesAround(s.clauses, part.Span)
			ranges[i] = clauseRange{part.sentence, first, last}
			passage.Clauses = append(passage.Clauses, s.hashes[first:last+1]...)
			passage.Sentence ^= s.whole // of two sentences it is no text's hash, so the clauses decide
		}
		if len(passage.Clauses) == 0 {
			continue
		}
		at, ok := passages[ranges]
		if !ok {
			at = len(f.Passages)
			passages[ranges] = at
			f.Passages = append(f.Passages, passage)
		}
		f.Passages[at].Answers++
	}
}

// A clause runs up to a mark at which some tool might end a sentence.
type clause struct {
	end     int
	wording string
}

func splitClauses(text string) []clause {
	var clauses []clause
	runes := []rune(text)
	start := 0
	for i, r := range runes {
		if i < len(runes)-1 && !strings.ContainsRune(".?!:;。？！", r) {
			continue
		}
		if words := Wording(string(runes[start : i+1])); words != "" {
			clauses = append(clauses, clause{i + 1, words})
		}
		start = i + 1
	}
	return clauses
}

// clausesAround finds the clauses that a span lies in, with as many neighbours as make up minContext.
func clausesAround(clauses []clause, span corpus.Span) (first, last int) {
	holding := func(offset int) int {
		at, _ := slices.BinarySearchFunc(clauses, offset, func(c clause, offset int) int { return c.end - offset - 1 })
		return min(at, len(clauses)-1)
	}
	first = holding(span.Start)
	last = holding(max(span.Start, span.End-1))
	length := 0
	for i := first; i <= last && length < minContext; i++ {
		length += len(clauses[i].wording)
	}
	for length < minContext && last < len(clauses)-1 {
		last++
		length += len(clauses[last].wording)
	}
	for length < minContext && first > 0 {
		first--
		length += len(clauses[first].wording)
	}
	return first, last
}

// Wording is what two copies of a sentence share, whatever their case, accents, spacing and punctuation.
func Wording(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, norm.NFKD.String(text))
}

func hashOf(text string) uint64 {
	hash := fnv.New64a()
	_, _ = hash.Write([]byte(text)) // a hash takes every write
	return hash.Sum64()
}
