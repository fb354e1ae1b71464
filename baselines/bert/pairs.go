package bert

import (
	"context"
	"slices"

	"github.com/ddiboard/ddiboard/baselines/bert/network"
	"github.com/ddiboard/ddiboard/baselines/bert/pretrained"
	"github.com/ddiboard/ddiboard/baselines/concept"
	"github.com/ddiboard/ddiboard/baselines/model"
	"github.com/ddiboard/ddiboard/baselines/prep"
	"github.com/ddiboard/ddiboard/corpus"
)

// A pairReader reads a relation task. Its items are pairs of mentions, and its classes are model.Classes.
type pairReader struct {
	task corpus.Task
	*inputs
}

func (r pairReader) shape(encoder pretrained.Config) network.Shape {
	return network.Shape{
		Encoder: encoder,
		Kinds:   firstTypeKind + len(r.MentionTypes),
		Ranges:  pairRanges,
		Classes: len(model.Classes(r.task)),
	}
}

// pairs lists the candidates, and their gold classes if gold is not nil.
func (r pairReader) pairs(documents []corpus.Document, gold *corpus.Split) (_ []corpus.Candidate, targets [][]int) {
	if !r.task.Kind.RelatesConcepts() {
		if gold != nil {
			targets = model.AllTargets(r.task, gold)
		}
		return corpus.Candidates(documents), targets
	}
	pairs := concept.Pairs(r.task, documents, concept.Reach)
	candidates := make([]corpus.Candidate, len(pairs))
	for i := range pairs {
		candidates[i] = pairs[i].Candidate
	}
	if gold != nil {
		targets = concept.Targets(r.task, gold, pairs)
	}
	return candidates, targets
}

func (r pairReader) ask(ctx context.Context, q *questions, documents []corpus.Document, gold *corpus.Split) error {
	candidates, targets := r.pairs(documents, gold)
	filter := model.FilterFor(r.task, prep.FilterBoth)
	for first, next := 0, 0; first < len(candidates); first = next {
		source := candidates[first].Sentence
		for next < len(candidates) && candidates[next].Sentence == source {
			next++
		}
		instances, err := prep.PrepareCandidates(ctx, candidates[first:next], func(int) *prep.Parses { return nil })
		if err != nil {
			return err
		}
		var text passage
		var places []place
		if model.LikeDDI(r.task) {
			text, places = blinded(q.tokenizer, source, instances[0].Sentence)
		} else {
			text, places = named(q.tokenizer, source, instances[0].Sentence, r.MentionTypes)
		}
		items := make([]item, len(instances))
		for i, in := range instances {
			items[i] = item{subject: subject{places[in.M1], places[in.M2]}, leftOut: !filter.Predicts(&in)}
			if gold != nil {
				items[i].targets = slices.DeleteFunc(targets[first+i], isUnknown)
				items[i].leftOut = items[i].leftOut || len(items[i].targets) == 0
			}
		}
		q.add(text, items)
	}
	return nil
}

func isUnknown(class int) bool { return class == model.Unknown }

func (r pairReader) answer(documents []corpus.Document, probabilities [][]float64) corpus.Answers {
	predicted := make([][]int, len(probabilities))
	strengths := make([]float64, len(probabilities))
	for i, p := range probabilities {
		predicted[i] = model.WithFurtherLabels(r.task, model.Best(p), p)
		strengths[i] = 1 - p[0]
	}
	if !r.task.Kind.RelatesConcepts() {
		return model.Answers(r.task, documents, predicted)
	}
	pairs := concept.Pairs(r.task, documents, concept.Reach)
	answers := concept.Answers(r.task, documents, pairs, predicted, strengths)
	if r.task.Novelty {
		r.Novelty.Mark(documents, answers)
	}
	return answers
}
