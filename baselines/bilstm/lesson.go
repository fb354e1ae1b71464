package bilstm

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"slices"

	"github.com/ddiboard/ddiboard/baselines/bilstm/network"
	"github.com/ddiboard/ddiboard/baselines/model"
	"github.com/ddiboard/ddiboard/baselines/nn"
	"github.com/ddiboard/ddiboard/baselines/prep"
	"github.com/ddiboard/ddiboard/baselines/word2vec"
)

// A lesson is the data of one training, ready for the network.
type lesson struct {
	data    model.Data
	text    text
	outside *word2vec.Vectors
	encoder encoder
	shape   network.Shape
	// whole is the examples of train and then those of dev.
	train, whole []nn.Example
	dev          questions
	devPairs     []prep.Instance
	devTargets   []int
}

func (b *Baseline) newLesson(ctx context.Context, data model.Data, opts model.Options) (*lesson, error) {
	opts.Notify(model.Progress{Stage: "Preparing", Total: 1})
	l := &lesson{data: data, text: readText(data.Train.Documents), devTargets: model.Targets(data.Task, data.Dev)}
	l.encoder = encoder{b.Inputs, b.Filter, b.MaxLength, newVocabulary(mentionWords[:]...), newVocabulary()}
	// Words seen once stay unknown, which teaches the network what to make of new ones.
	l.encoder.Words.addCommon(l.text.words, 2)
	l.encoder.Tags.addCommon(l.text.tags, 1)
	wordSize := b.WordSize
	if b.Vectors != "" {
		opts.Notify(model.Progress{Stage: "Reading vectors", Total: 1})
		var err error
		if l.outside, err = readVectors(ctx, b.Vectors, l.text); err != nil {
			return nil, err
		}
		l.encoder.Words.addCommon([][]string{l.outside.Words}, 1)
		wordSize = l.outside.Size
	}
	l.shape = network.Shape{Tables: l.encoder.tables(wordSize), Hidden: b.Hidden, Attention: b.Attention, Classes: len(model.Classes(data.Task)), MaxLength: b.MaxLength}

	trainPairs, err := prepare(ctx, data.Train.Documents, opts.Parses)
	if err != nil {
		return nil, err
	}
	if l.devPairs, err = prepare(ctx, data.Dev.Documents, opts.Parses); err != nil {
		return nil, err
	}
	l.train = l.encoder.toLearn(trainPairs, model.Targets(data.Task, data.Train))
	l.whole = slices.Concat(l.train, l.encoder.toLearn(l.devPairs, l.devTargets))
	l.dev = l.encoder.toAnswer(l.devPairs)
	if len(l.train) == 0 || l.shape.Classes < 2 {
		return nil, errors.New("the training split has no pair to learn from that passes the negative filter")
	}
	return l, nil
}

// canJudge reports whether dev has an interaction. Without one, its F1 is always 0.
func (l *lesson) canJudge() bool {
	return slices.ContainsFunc(l.devTargets, func(class int) bool { return class > 0 })
}

// fingerprint covers all that a training's result depends on, but for the processor's rounding.
func (l *lesson) fingerprint(settings *Baseline, seed uint64) (string, error) {
	hash := sha256.New()
	err := json.NewEncoder(hash).Encode([]any{model.FileVersion, settings, seed, l.data, l.outside, l.whole, l.dev.of})
	return hex.EncodeToString(hash.Sum(nil)), err
}
