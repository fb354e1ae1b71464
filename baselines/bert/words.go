package bert

import (
	"context"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/ddiboard/ddiboard/baselines/bert/network"
	"github.com/ddiboard/ddiboard/baselines/bert/pretrained"
	"github.com/ddiboard/ddiboard/baselines/chunk"
	"github.com/ddiboard/ddiboard/baselines/prep"
	"github.com/ddiboard/ddiboard/corpus"
)

// A wordReader reads an entities task. Its items are the tokens of package chunk. Their classes are
// outside a mention, then beginning one of each type, then continuing one of each type.
type wordReader struct {
	types         []string
	marksCapitals bool
}

func (r wordReader) shape(encoder pretrained.Config) network.Shape {
	shape := network.Shape{Encoder: encoder, Kinds: 1, Ranges: wordRanges, Classes: 1 + 2*len(r.types)}
	if r.marksCapitals {
		shape.Kinds = capitalKinds
	}
	return shape
}

func (r wordReader) beginning(p []float64) []float64  { return p[1 : 1+len(r.types)] }
func (r wordReader) continuing(p []float64) []float64 { return p[1+len(r.types):] }

func (r wordReader) ask(ctx context.Context, q *questions, documents []corpus.Document, gold *corpus.Split) error {
	for d := range documents {
		if err := ctx.Err(); err != nil {
			return err
		}
		for _, sentence := range chunk.Read(&documents[d], r.types) {
			pieces := q.tokenizer.Pieces(sentence.Text)
			text := passageOf(pieces)
			items := make([]item, len(sentence.Tokens))
			for t, token := range sentence.Tokens {
				covered := cover(pieces, token.Span)
				first := place{Range: network.Range{From: covered.From, To: covered.From + 1}}
				items[t] = item{subject: subject{first, first}, leftOut: covered.From == covered.To}
				if r.marksCapitals {
					text.mark(covered, capitalsOf(token.Text))
				}
			}
			if gold != nil {
				for t, class := range r.classes(sentence) {
					items[t].targets = []int{class}
				}
			}
			q.add(text, items)
		}
	}
	return nil
}

func (r wordReader) classes(sentence chunk.Sentence) []int {
	classes := make([]int, len(sentence.Tokens))
	for _, c := range sentence.Chunks {
		begins := 1 + slices.Index(r.types, c.Type)
		classes[c.First] = begins
		for t := c.First + 1; t <= c.Last; t++ {
			classes[t] = begins + len(r.types)
		}
	}
	return classes
}

func (r wordReader) answer(documents []corpus.Document, probabilities [][]float64) corpus.Answers {
	var found [][]corpus.Mention
	for d := range documents {
		sentences := chunk.Read(&documents[d], nil)
		proposals := make([][]chunk.Proposal, len(sentences))
		for s, sentence := range sentences {
			proposals[s] = r.propose(probabilities[:len(sentence.Tokens)])
			probabilities = probabilities[len(sentence.Tokens):]
		}
		for s, chunks := range chunk.Choose(sentences, proposals, r.types) {
			found = append(found, sentences[s].Mentions(chunks))
		}
	}
	return corpus.AnswerSentences(documents, found)
}

// propose takes the rows of a sentence's words. A run of words is a mention if its first word begins
// one, the others continue it, and the next does not. Its words then vote on the type.
func (r wordReader) propose(words [][]float64) []chunk.Proposal {
	continues := make([]float64, len(words)+1)
	for t, p := range words {
		continues[t] = floats.Sum(r.continuing(p))
	}
	var proposals []chunk.Proposal
	for first := range words {
		soFar := floats.Sum(r.beginning(words[first]))
		// A word that continues nothing begins a mention too.
		outsideBefore := 1.0
		if first > 0 {
			outsideBefore = words[first-1][0]
		}
		soFar += outsideBefore * continues[first]
		votes := make([]float64, len(r.types))
		for last := first; last < len(words) && soFar >= chunk.MinProposed; last++ {
			floats.Add(votes, r.beginning(words[last]))
			floats.Add(votes, r.continuing(words[last]))
			if whole := soFar * (1 - continues[last+1]); whole >= chunk.MinProposed {
				byType := floats.ScaleTo(make([]float64, len(votes)), whole/floats.Sum(votes), votes)
				run := prep.Range{First: first, Last: last}
				proposals = append(proposals, chunk.Proposal{Range: run, ByType: byType})
			}
			soFar *= continues[last+1]
		}
	}
	return proposals
}
