// Package majority holds the two baselines that give every pair, or every document, the same answer.
// They read no text, and are the shortest examples of model.Baseline.
package majority

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/ddiboard/ddiboard/baselines/concept"
	"github.com/ddiboard/ddiboard/baselines/model"
	"github.com/ddiboard/ddiboard/corpus"
)

// Baseline answers with the commonest label of the training data.
type Baseline struct {
	// Related leaves "no relation" out of the count.
	Related bool
}

// New returns `majority`.
func New() *Baseline { return &Baseline{} }

// Cooccurrence returns `cooccurrence`, for which every pair is related.
func Cooccurrence() *Baseline { return &Baseline{Related: true} }

// Describe implements model.Baseline.
func (b *Baseline) Describe() model.Description {
	if b.Related {
		return model.Description{
			Name:    "cooccurrence",
			Summary: "Any two mentions in one sentence are related",
			About: "Says that every candidate pair is related, with the commonest type and direction of the " +
				"training data. Two concepts are related if a sentence names both. If the task gives no " +
				"mentions, `dictionary` finds them first.\n\n" +
				"Its precision is at best the share of pairs that are related. A system below it has " +
				"learned nothing from the text.",
			Kinds: append(model.RelationKinds(), corpus.DocumentRelations, corpus.EndToEnd),
		}
	}
	return model.Description{
		Name:    "majority",
		Summary: "Always gives the commonest answer",
		About: "Gives every pair the commonest label of the training data, which in most corpora is " +
			"*no relation*. Asked for concepts, it gives every document the commonest one.\n\n" +
			"It can be right about most pairs and find nothing, which is why runs are ranked by F1 " +
			"and not by accuracy.",
		Kinds: append(model.RelationKinds(), corpus.Concepts),
	}
}

// Train implements model.Baseline.
func (b *Baseline) Train(ctx context.Context, data model.Data, opts model.Options) (model.Model, model.Report, error) {
	return model.FitTwice(ctx, data, opts, func(split *corpus.Split) (model.Model, error) {
		if data.Task.Kind.AsksConcepts() {
			return commonestConcept(split), nil
		}
		return constant{data.Task, Commonest(data.Task, split, b.Related)}, nil
	})
}

// Commonest is the class that most pairs of the split have, or most related pairs.
func Commonest(task corpus.Task, split *corpus.Split, related bool) model.Class {
	var targets [][]int
	if task.Kind.RelatesConcepts() {
		targets = concept.Targets(task, split, concept.Pairs(task, split.Documents, 0))
	} else {
		targets = model.AllTargets(task, split)
	}
	classes := model.Classes(task)
	counts := make([]float64, len(classes))
	for _, class := range slices.Concat(targets...) {
		if class != model.Unknown {
			counts[class]++
		}
	}
	if related {
		counts[0] = -1
	}
	return classes[model.Best(counts)]
}

// Load implements model.Baseline.
func (*Baseline) Load(task corpus.Task, state []byte) (model.Model, error) {
	if task.Kind.AsksConcepts() {
		var c corpus.Concept
		err := model.Unmarshal(state, &c)
		return sameConcept(c), err
	}
	label, reversed := strings.CutSuffix(string(state), reversedMark)
	class := model.Class{Label: corpus.Label(label), Reversed: reversed}
	if !slices.Contains(model.Classes(task), class) {
		return nil, fmt.Errorf("its task has no label %q", label)
	}
	return constant{task, class}, nil
}

// reversedMark follows the label in the state of a model whose class is reversed.
const reversedMark = "\x00"

type constant struct {
	task  corpus.Task
	class model.Class
}

func (c constant) Predict(_ context.Context, blind *corpus.Blind, _ model.Options) (corpus.Answers, error) {
	documents := blind.Documents()
	answer := [][]int{{slices.Index(model.Classes(c.task), c.class)}}
	if !c.task.Kind.RelatesConcepts() {
		return model.Answers(c.task, documents, slices.Repeat(answer, corpus.CountPairs(documents))), nil
	}
	pairs := concept.Pairs(c.task, documents, 0)
	strengths := make([]float64, len(pairs))
	return concept.Answers(c.task, documents, pairs, slices.Repeat(answer, len(pairs)), strengths), nil
}

func (c constant) MarshalBinary() ([]byte, error) {
	if c.class.Reversed {
		return []byte(c.class.Label + reversedMark), nil
	}
	return []byte(c.class.Label), nil
}
