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

// A Passage is the clauses of a sentence that some answers lie in.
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
// answers are its relations, or in an entities task its mentions.
func NewFingerprint(split *corpus.Split, kind corpus.Kind) Fingerprint {
	var f Fingerprint
	labels := split.PairLabels()
	for _, sentence := range corpus.Sentences(split.Documents) {
		f.add(sentence.Text, answerSpans(sentence, kind, labels))
		labels = labels[len(sentence.Pairs):]
	}
	slices.Sort(f.Text)
	f.Text = slices.Compact(f.Text)
	return f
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

// answerSpans returns the stretch of text that each positive answer takes up. The labels begin with the sentence's.
func answerSpans(s *corpus.Sentence, kind corpus.Kind, labels []corpus.Label) []corpus.Span {
	var spans []corpus.Span
	if !kind.AsksRelations() {
		for _, m := range s.Mentions {
			spans = append(spans, extent(m.Spans))
		}
		return spans
	}
	for i, pair := range s.Pairs {
		if labels[i] != corpus.None {
			spans = append(spans, extent(slices.Concat(s.Mentions[pair.E1].Spans, s.Mentions[pair.E2].Spans)))
		}
	}
	return spans
}

func extent(spans []corpus.Span) corpus.Span {
	whole := spans[0]
	for _, span := range spans {
		whole = whole.Union(span)
	}
	return whole
}

func (f *Fingerprint) add(text string, answers []corpus.Span) {
	clauses := splitClauses(text)
	if len(clauses) == 0 {
		return
	}
	whole := hashOf(Wording(text))
	hashes := make([]uint64, len(clauses))
	for i, c := range clauses {
		hashes[i] = hashOf(c.wording)
	}
	f.Text = append(f.Text, whole)
	f.Text = append(f.Text, hashes...)

	passages := map[[2]int]int{}
	for _, answer := range answers {
		first, last := clausesAround(clauses, answer)
		at, ok := passages[[2]int{first, last}]
		if !ok {
			at = len(f.Passages)
			passages[[2]int{first, last}] = at
			f.Passages = append(f.Passages, Passage{Sentence: whole, Clauses: hashes[first : last+1]})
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
