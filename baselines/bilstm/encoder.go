package bilstm

import (
	"context"
	"math"

	"github.com/ddiboard/ddiboard/baselines/model"
	"github.com/ddiboard/ddiboard/baselines/nn"
	"github.com/ddiboard/ddiboard/baselines/prep"
	"github.com/ddiboard/ddiboard/corpus"
)

const (
	tagSize    = 4
	offsetSize = 5
	// An offset, which is between -1 and 1, is rounded away from zero to a multiple of 1/offsetSteps.
	offsetSteps = 16
)

// An encoder turns pairs into the network's examples.
type encoder struct {
	Inputs      Inputs
	Filter      prep.Filter
	MaxLength   int
	Words, Tags *vocabulary
	// Named puts each candidate's last word after the word that hides it.
	Named bool `json:",omitempty"`
}

func (e *encoder) tables(wordSize int) []nn.Table {
	offsets := nn.Table{Rows: 2*offsetSteps + 1, Size: offsetSize}
	all := []nn.Table{{Rows: e.Words.len(), Size: wordSize}, {Rows: e.Tags.len(), Size: tagSize}, offsets, offsets}
	return all[:e.Inputs.tables()]
}

func (i Inputs) tables() int {
	switch i {
	case Word:
		return 1
	case WordTag:
		return 2
	}
	return 4
}

// prepare is model.Prepare, with each mention's type as its tag: a tagger can only call it a noun.
func prepare(
	ctx context.Context, task corpus.Task, documents []corpus.Document, parses *prep.Parses,
) ([]prep.Instance, error) {
	instances, err := model.Prepare(ctx, task, documents, parses)
	for i, in := range instances {
		if i == 0 || in.Sentence != instances[i-1].Sentence {
			tagMentions(in.Sentence, in.Candidate.Sentence)
		}
	}
	return instances, err
}

func tagMentions(sentence *prep.Sentence, source *corpus.Sentence) {
	for m, at := range sentence.At {
		sentence.Tokens[at].Tag = "mention " + source.Mentions[m].Type
	}
}

// encode returns the tokens that the network reads for a pair, and their example.
func (e *encoder) encode(in *prep.Instance) (prep.View, nn.Example) {
	whole := blinded(in)
	if e.Named {
		whole = withHeads(whole)
	}
	kept := nearest(whole, e.MaxLength)
	view := prep.View{Tokens: make([]prep.Token, 0, len(kept))}
	rows := make([][]int32, e.Inputs.tables())
	for table := range rows {
		rows[table] = make([]int32, 0, len(kept))
	}
	for _, i := range kept {
		if i == whole.First {
			view.First = len(view.Tokens)
		}
		if i == whole.Second {
			view.Second = len(view.Tokens)
		}
		token := whole.Tokens[i]
		view.Tokens = append(view.Tokens, token)
		d1, d2 := whole.Offsets(i)
		features := [...]int32{e.Words.row(token.Word), e.Tags.row(token.Tag), offsetRow(d1), offsetRow(d2)}
		for table := range rows {
			rows[table] = append(rows[table], features[table])
		}
	}
	return view, nn.Example{Rows: rows}
}

func offsetRow(offset float32) int32 {
	x := float64(offset) * offsetSteps
	return offsetSteps + int32(math.Copysign(math.Ceil(math.Abs(x)), x))
}
