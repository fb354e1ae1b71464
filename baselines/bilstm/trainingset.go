package bilstm

import (
	"context"
	"errors"
	"slices"

	"github.com/ddiboard/ddiboard/baselines/bilstm/network"
	"github.com/ddiboard/ddiboard/baselines/model"
	"github.com/ddiboard/ddiboard/baselines/nn"
	"github.com/ddiboard/ddiboard/baselines/prep"
	"github.com/ddiboard/ddiboard/baselines/word2vec"
)

// A trainingSet is the data of one training, ready for the network.
type trainingSet struct {
	data model.Data
	// text is let go once the word vectors are there.
	text text
	// fileVectors are those of --vectors, or nil.
	fileVectors *word2vec.Vectors
	encoder     encoder
	shape       network.Shape
	// trainAndDev is the examples of train and then those of dev.
	train, trainAndDev []nn.Example
	dev                distinctExamples
	devPairs           []prep.Instance
	// devTargets has the gold class of each of devPairs.
	devTargets []int
}

func (b *Baseline) newTrainingSet(ctx context.Context, data model.Data, opts model.Options) (*trainingSet, error) {
	opts.Notify(model.Progress{Stage: "Preparing", Total: 1})
	named := !model.LikeDDI(data.Task)
	s := &trainingSet{
		data:       data,
		text:       readText(data.Train.Documents, named),
		devTargets: model.Targets(data.Task, data.Dev),
	}
	s.encoder = encoder{
		Inputs:    b.Inputs,
		Filter:    model.FilterFor(data.Task, b.Filter),
		Named:     named,
		MaxLength: b.MaxLength,
		Words:     newVocabulary(mentionWords[:]...),
		Tags:      newVocabulary(),
	}
	// Words seen once stay unknown, which teaches the network what to make of new ones.
	s.encoder.Words.addCommon(s.text.words, 2)
	s.encoder.Tags.addCommon(s.text.tags, 1)
	wordSize := b.WordSize
	if b.Vectors != "" {
		opts.Notify(model.Progress{Stage: "Reading vectors", Total: 1})
		var err error
		s.fileVectors, err = readVectors(ctx, b.Vectors, s.text)
		if err != nil {
			return nil, err
		}
		s.encoder.Words.addCommon([][]string{s.fileVectors.Words}, 1)
		wordSize = s.fileVectors.Size
	}
	s.shape = network.Shape{
		Tables:    s.encoder.tables(wordSize),
		Hidden:    b.Hidden,
		Attention: b.Attention,
		Classes:   len(model.Classes(data.Task)),
		MaxLength: b.MaxLength,
	}

	var train, dev exampleSet
	targets := model.AllTargets(data.Task, data.Train)
	for part := range model.Parts(data.Train.Documents) {
		pairs, err := prepare(ctx, data.Task, part, opts.Parses)
		if err != nil {
			return nil, err
		}
		s.encoder.encodeForTraining(&train, pairs, targets)
		targets = targets[len(pairs):]
	}
	var err error
	s.devPairs, err = prepare(ctx, data.Task, data.Dev.Documents, opts.Parses)
	if err != nil {
		return nil, err
	}
	s.encoder.encodeForTraining(&dev, s.devPairs, model.AllTargets(data.Task, data.Dev))
	s.trainAndDev = slices.Concat(train.examples, dev.examples)
	s.train = s.trainAndDev[:len(train.examples)]
	s.dev = s.encoder.encodeForPrediction(s.devPairs)
	if len(s.train) == 0 || s.shape.Classes < 2 {
		return nil, errors.New("the training split has no pair to learn from that passes the negative filter")
	}
	return s, nil
}

// devHasInteraction reports whether dev has an interaction. Without one, its F1 is always 0.
func (s *trainingSet) devHasInteraction() bool {
	return slices.ContainsFunc(s.devTargets, func(class int) bool { return class > 0 })
}
