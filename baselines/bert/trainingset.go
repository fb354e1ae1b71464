package bert

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/ddiboard/ddiboard/baselines/bert/network"
	"github.com/ddiboard/ddiboard/baselines/bert/pretrained"
	"github.com/ddiboard/ddiboard/baselines/concept"
	"github.com/ddiboard/ddiboard/baselines/model"
	"github.com/ddiboard/ddiboard/corpus"
)

// A trainingSet is the data of one training, ready for the network.
type trainingSet struct {
	data    model.Data
	encoder *pretrained.Encoder
	inputs  inputs
	shape   network.Shape
	// trainAndDev is the windows of train and then those of dev.
	train, trainAndDev []network.Window
	// dev asks about blindDev as a model is asked about a test split.
	dev      *questions
	blindDev []corpus.Document
}

// minPositions leaves each block of a window a piece.
const minPositions = 2 + windowBlocks

func newTrainingSet(ctx context.Context, data model.Data, encoder *pretrained.Encoder) (*trainingSet, error) {
	if encoder.Config.Positions < minPositions {
		return nil, fmt.Errorf("the encoder reads only %d word pieces at a time", encoder.Config.Positions)
	}
	task := data.Task
	s := &trainingSet{
		data:     data,
		encoder:  encoder,
		inputs:   inputs{Encoder: encoder.Config, Tokenizer: encoder.Tokenizer},
		blindDev: data.Dev.Blind(task).Documents(),
	}
	if task.Kind.AsksRelations() && !model.LikeDDI(task) {
		s.inputs.MentionTypes = data.MentionTask().Task.Types
	}
	s.inputs.MarksCapitals = !task.Kind.AsksRelations()
	if task.Novelty {
		s.inputs.Novelty = concept.LearnNovelty(data.Whole())
	}
	train, err := s.inputs.questions(ctx, task, data.Train.Documents, data.Train)
	if err != nil {
		return nil, err
	}
	if len(train.windows) == 0 {
		return nil, errors.New("the training split has nothing to learn from: no text, or no unfiltered pair")
	}
	dev, err := s.inputs.questions(ctx, task, data.Dev.Documents, data.Dev)
	if err != nil {
		return nil, err
	}
	s.shape = train.shape
	s.trainAndDev = slices.Concat(train.windows, dev.windows)
	s.train = s.trainAndDev[:len(train.windows)]
	s.dev, err = s.inputs.questions(ctx, task, s.blindDev, nil)
	return s, err
}

// fingerprint covers all that a training's result depends on, but for the processor's rounding.
func (s *trainingSet) fingerprint(settings Baseline, seed uint64) (string, error) {
	settings.Encoder = s.encoder.Digest
	hash := sha256.New()
	out := json.NewEncoder(hash)
	err := out.Encode(struct {
		Settings Baseline
		Seed     uint64
		Task     corpus.Task
		Shape    network.Shape
		Train    int
		Dev      string
	}{settings, seed, s.data.Task, s.shape, len(s.train), corpus.ChecksumOf(s.data.Dev)})
	for i := 0; i < len(s.trainAndDev) && err == nil; i++ {
		err = out.Encode(s.trainAndDev[i])
	}
	return hex.EncodeToString(hash.Sum(nil)), err
}
