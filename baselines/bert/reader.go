package bert

import (
	"context"

	"github.com/ddiboard/ddiboard/baselines/bert/network"
	"github.com/ddiboard/ddiboard/baselines/bert/pretrained"
	"github.com/ddiboard/ddiboard/baselines/bert/wordpiece"
	"github.com/ddiboard/ddiboard/baselines/concept"
	"github.com/ddiboard/ddiboard/corpus"
)

// A reader turns a kind of task into items to classify, and their classes into answers.
type reader interface {
	shape(encoder pretrained.Config) network.Shape
	// ask adds the documents' items to q. In training gold is the split that has those documents, and otherwise nil.
	ask(ctx context.Context, q *questions, documents []corpus.Document, gold *corpus.Split) error
	// answer takes a row for each item that ask added.
	answer(documents []corpus.Document, probabilities [][]float64) corpus.Answers
}

// inputs is what a model must remember in order to read new text as it read its training data.
type inputs struct {
	Encoder   pretrained.Config
	Tokenizer wordpiece.Settings
	// MentionTypes are those that the training data has, where mentions keep their names.
	MentionTypes []string
	Novelty      concept.Novelty
	// MarksCapitals says that the encoder is told how each word is written. Models of format 3 learned without it.
	MarksCapitals bool
}

func (in *inputs) reader(task corpus.Task) reader {
	if task.Kind.AsksRelations() {
		return pairReader{task: task, inputs: in}
	}
	return wordReader{types: task.Types, marksCapitals: in.MarksCapitals}
}

// questions returns what reader.ask adds.
func (in *inputs) questions(
	ctx context.Context, task corpus.Task, documents []corpus.Document, gold *corpus.Split,
) (*questions, error) {
	tokenizer, err := wordpiece.New(in.Tokenizer)
	if err != nil {
		return nil, err
	}
	r := in.reader(task)
	q := &questions{tokenizer: tokenizer, shape: r.shape(in.Encoder)}
	return q, r.ask(ctx, q, documents, gold)
}
