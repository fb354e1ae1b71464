package vote

import (
	"context"

	"gonum.org/v1/gonum/floats"

	"github.com/ddiboard/ddiboard/baselines/bert"
	"github.com/ddiboard/ddiboard/baselines/bilstm"
	"github.com/ddiboard/ddiboard/baselines/model"
	"github.com/ddiboard/ddiboard/baselines/svm"
	"github.com/ddiboard/ddiboard/corpus"
)

// On training documents any svmShare from 0.3 to 0.7 does as well. The networks have equal parts of the rest.
const svmShare = 0.5

type voter interface {
	model.Model
	model.Probabilistic
}

// An ensemble is a model.Model, and is also Probabilistic.
type ensemble struct {
	task corpus.Task
	// voters are the svm and then the networks.
	voters    []voter
	threshold float64
	// bert may be nil. The voters have what its share leaves.
	bert      voter
	bertShare float64
}

// combine takes each voter's probabilities, and returns their weighted mean.
func combine(votes [][][]float64) [][]float64 {
	mean := make([][]float64, len(votes[0]))
	for pair, p := range votes[0] {
		mean[pair] = floats.ScaleTo(make([]float64, len(p)), svmShare, p)
		for _, network := range votes[1:] {
			floats.AddScaled(mean[pair], (1-svmShare)/float64(len(votes)-1), network[pair])
		}
	}
	return mean
}

// addBERT moves the voters' mean towards bert's probabilities.
func (e *ensemble) addBERT(mean, ofBERT [][]float64) {
	for pair, p := range mean {
		floats.Scale(1-e.bertShare, p)
		floats.AddScaled(p, e.bertShare, ofBERT[pair])
	}
}

func (e *ensemble) Probabilities(
	ctx context.Context, blind *corpus.Blind, opts model.Options,
) (_ [][]float64, err error) {
	votes := make([][][]float64, len(e.voters))
	for i, v := range e.voters {
		votes[i], err = v.Probabilities(ctx, blind, opts)
		if err != nil {
			return nil, err
		}
	}
	mean := combine(votes)
	if e.bert == nil {
		return mean, nil
	}
	ofBERT, err := e.bert.Probabilities(ctx, blind, opts)
	if err != nil {
		return nil, err
	}
	e.addBERT(mean, ofBERT)
	return mean, nil
}

func (e *ensemble) Predict(ctx context.Context, blind *corpus.Blind, opts model.Options) (corpus.Answers, error) {
	probabilities, err := e.Probabilities(ctx, blind, opts)
	if err != nil {
		return nil, err
	}
	return bilstm.Decide(e.task, blind.Documents(), probabilities, e.threshold), nil
}

type stored struct {
	Voters    [1 + len(attentions)][]byte
	Threshold float64
	BERT      []byte
	BERTShare float64
}

func (e *ensemble) MarshalBinary() (_ []byte, err error) {
	s := stored{Threshold: e.threshold, BERTShare: e.bertShare}
	for i, v := range e.voters {
		s.Voters[i], err = v.MarshalBinary()
		if err != nil {
			return nil, err
		}
	}
	if e.bert != nil {
		s.BERT, err = e.bert.MarshalBinary()
		if err != nil {
			return nil, err
		}
	}
	return model.Marshal(s)
}

// Load implements model.Baseline.
func (*Baseline) Load(task corpus.Task, state []byte) (model.Model, error) {
	var s stored
	if err := model.Unmarshal(state, &s); err != nil {
		return nil, err
	}
	e := &ensemble{task: task, threshold: s.Threshold, bertShare: s.BERTShare}
	for i, state := range s.Voters {
		var member model.Baseline = bilstm.New()
		if i == 0 {
			member = svm.New()
		}
		m, err := member.Load(task, state)
		if err != nil {
			return nil, err
		}
		e.voters = append(e.voters, m.(voter))
	}
	if s.BERT != nil {
		m, err := bert.New().Load(task, s.BERT)
		if err != nil {
			return nil, err
		}
		e.bert = m.(voter)
	}
	return e, nil
}
