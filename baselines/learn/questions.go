package learn

import (
	"context"

	"github.com/ddiboard/ddiboard/baselines/concept"
	"github.com/ddiboard/ddiboard/baselines/feature"
	"github.com/ddiboard/ddiboard/baselines/model"
	"github.com/ddiboard/ddiboard/baselines/prep"
	"github.com/ddiboard/ddiboard/corpus"
)

// questions are the pairs of mentions that a classifier is asked about, in the order of their documents.
type questions struct {
	task      corpus.Task
	documents []corpus.Document
	// rivals has an item for each question, and so has ofConcepts in a task that relates concepts.
	rivals     []rivals
	ofConcepts []concept.Pair
	// groups is how many groups of rivals there are.
	groups int32
}

// ask finds the questions, and shows each document's to visit. It keeps
// no prepared sentence, since those are several times the size of the corpus.
func ask(
	ctx context.Context, task corpus.Task, documents []corpus.Document, parses *prep.Parses,
	visit func(document int, instances []prep.Instance),
) (*questions, error) {
	q := &questions{task: task, documents: documents}
	for d := range documents {
		instances, err := q.prepare(ctx, d, parses)
		if err != nil {
			return nil, err
		}
		if len(instances) > 0 {
			q.addRivals(instances)
			visit(d, instances)
		}
	}
	return q, nil
}

func (q *questions) prepare(ctx context.Context, document int, parses *prep.Parses) ([]prep.Instance, error) {
	alone := q.documents[document : document+1]
	if !q.task.Kind.RelatesConcepts() {
		return model.Prepare(ctx, q.task, alone, parses)
	}
	pairs := concept.Pairs(q.task, alone, concept.Reach)
	candidates := make([]corpus.Candidate, len(pairs))
	for i := range pairs {
		pairs[i].DocumentIndex = document
		candidates[i] = pairs[i].Candidate
	}
	q.ofConcepts = append(q.ofConcepts, pairs...)
	instances, err := prep.PrepareCandidates(ctx, candidates, func(i int) *prep.Parses {
		if pairs[i].Joined {
			return nil
		}
		return parses
	})
	prep.Generalize(instances)
	return instances, err
}

// before counts the questions on the first so many documents.
func (q *questions) before(documents int) int {
	if !q.task.Kind.RelatesConcepts() {
		return corpus.CountPairs(q.documents[:documents])
	}
	n := 0
	for n < len(q.ofConcepts) && q.ofConcepts[n].DocumentIndex < documents {
		n++
	}
	return n
}

// targets takes the split that has the questions' documents.
func (q *questions) targets(split *corpus.Split) [][]int {
	if q.task.Kind.RelatesConcepts() {
		return concept.Targets(q.task, split, q.ofConcepts)
	}
	return model.AllTargets(q.task, split)
}

// A decision turns scores into answers.
type decision struct {
	threshold   float64
	calibration calibration
	novelty     concept.Novelty
}

// answers takes the scores of the first questions. The others are answered with no relation.
func (q *questions) answers(scores [][]float64, d decision) corpus.Answers {
	predicted := make([][]int, len(q.rivals))
	strengths := make([]float64, len(q.rivals))
	for i, s := range scores {
		if s != nil && s[0] > d.threshold {
			predicted[i] = model.WithFurtherLabels(q.task, bestType(s), d.calibration.probabilities(s, len(s)))
			strengths[i] = s[0]
		}
	}
	if !q.task.Kind.RelatesConcepts() {
		return model.Answers(q.task, q.documents, predicted)
	}
	answers := concept.Answers(q.task, q.documents, q.ofConcepts, predicted, strengths)
	if q.task.Novelty {
		d.novelty.Mark(q.documents, answers)
	}
	return answers
}

func newExtractor(task corpus.Task, vocabulary *feature.Vocabulary) *feature.Extractor {
	return &feature.Extractor{
		Vocabulary: vocabulary,
		General:    !model.LikeDDI(task),
		Concepts:   task.Kind.RelatesConcepts(),
	}
}
