package prep

import (
	"context"
	"slices"

	"github.com/ddiboard/ddiboard/corpus"
)

// An Instance is a candidate pair in its prepared sentence.
type Instance struct {
	Candidate corpus.Candidate
	// Sentence is shared by all its pairs, and must not be changed.
	Sentence *Sentence
	// M1 and M2 index the two mentions, in the order of the text.
	M1, M2 int
	// Path is the shortest dependency path from M1 to M2. It is nil without
	// parses, or if there is none.
	Path []Step
	// Dropped is why the negative filter rules the pair out, or Kept.
	Dropped Reason
}

// Prepare returns an instance for each of corpus.Candidates(documents). Parses may be nil.
func Prepare(ctx context.Context, documents []corpus.Document, parses *Parses) ([]Instance, error) {
	return PrepareCandidates(ctx, corpus.Candidates(documents), func(int) *Parses { return parses })
}

// PrepareCandidates returns an instance for each candidate. Those that share a sentence must
// be neighbours, and have the same parses, which may be nil.
func PrepareCandidates(
	ctx context.Context, candidates []corpus.Candidate, parsesOf func(candidate int) *Parses,
) ([]Instance, error) {
	instances := make([]Instance, len(candidates))
	var sentence *Sentence
	var parsed *parsedSentence
	for i, candidate := range candidates {
		if i == 0 || candidate.Sentence != candidates[i-1].Sentence {
			err := ctx.Err()
			if err != nil {
				return nil, err
			}
			sentence = NewSentence(candidate.Sentence)
			parsed, err = parsesOf(i).align(candidate.Sentence, sentence)
			if err != nil {
				return nil, err
			}
		}
		instances[i] = newInstance(candidate, sentence, parsed)
	}
	return instances, nil
}

// PrepareOne prepares a single pair. Parses may be nil.
func PrepareOne(candidate corpus.Candidate, parses *Parses) (Instance, error) {
	sentence := NewSentence(candidate.Sentence)
	parsed, err := parses.align(candidate.Sentence, sentence)
	return newInstance(candidate, sentence, parsed), err
}

func newInstance(candidate corpus.Candidate, sentence *Sentence, parsed *parsedSentence) Instance {
	in := Instance{Candidate: candidate, Sentence: sentence, M1: candidate.E1, M2: candidate.E2}
	if sentence.At[in.M1] > sentence.At[in.M2] {
		in.M1, in.M2 = in.M2, in.M1
	}
	if parsed != nil {
		in.Path = parsed.path(in.M1, in.M2)
	}
	in.Dropped = in.reason(parsed != nil)
	return in
}

// A View is a sentence as a model reads it for one pair: the candidates are
// PairDrug1 and PairDrug2, or both NoPair if they have the same name.
type View struct {
	Tokens []Token
	// First and Second index the two candidates.
	First, Second int
}

// Offsets are the signed distances of token i from the two candidates, divided
// by the length of the sentence.
func (v View) Offsets(i int) (d1, d2 float32) {
	n := float32(len(v.Tokens))
	return float32(i-v.First) / n, float32(i-v.Second) / n
}

// Blinded is the paper's view, which keeps every token.
func (in *Instance) Blinded() View {
	s := in.Sentence
	return in.blind(View{slices.Clone(s.Tokens), s.At[in.M1], s.At[in.M2]})
}

// Folded is the view in which each coordinate list is one token: its candidate,
// or else its first mention. So every member of a list gets the same context.
// A list that holds both candidates keeps them and the token before the second.
func (in *Instance) Folded() View {
	s := in.Sentence
	first, second := s.At[in.M1], s.At[in.M2]
	view := View{Tokens: make([]Token, 0, len(s.Tokens))}
	for i, token := range s.Tokens {
		list := s.Lists[i]
		holdsFirst := list == s.Lists[first]
		holdsSecond := list == s.Lists[second]
		if i == first {
			view.First = len(view.Tokens)
		}
		if i == second {
			view.Second = len(view.Tokens)
		}
		if i == first || i == second || i == list.First && !holdsFirst && !holdsSecond ||
			i == second-1 && holdsFirst && holdsSecond {
			view.Tokens = append(view.Tokens, token)
		}
	}
	return in.blind(view)
}

func (in *Instance) blind(view View) View {
	first, second := &view.Tokens[view.First], &view.Tokens[view.Second]
	first.Word, second.Word = PairDrug1, PairDrug2
	if in.Dropped == SameName {
		first.Word, second.Word = NoPair, NoPair
	}
	return view
}
