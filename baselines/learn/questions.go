package learn

import (
	"context"

	"github.com/ddiboard/ddiboard/baselines/concept"
	"github.com/ddiboard/ddiboard/baselines/feature"
	"github.com/ddiboard/ddiboard/baselines/model"
	"github.com/ddiboard/ddiboard/baselines/prep"
	"github.com/ddiboard/ddiboard/corpus"
)

// reach is how many sentences apart two concepts may be named, and still be asked about.
// It was chosen on the dev splits of BC5CDR and BioRED. Stored models depend on it.
const reach = 3

// questions are the pairs of mentions that a classifier is asked about, in the order of their documents.
type questions struct {
	task      corpus.Task
	documents []corpus.Document
	instances []prep.Instance
	// ofConcepts has an item for each instance, in a task that relates concepts.
	ofConcepts []concept.Pair
}

func newQuestions(
	ctx context.Context, task corpus.Task, documents []corpus.Document, parses *prep.Parses,
) (_ *questions, err error) {
	q := &questions{task: task, documents: documents}
	if !task.Kind.RelatesConcepts() {
		q.instances, err = model.Prepare(ctx, task, documents, parses)
		return q, err
	}
	q.ofConcepts = concept.Pairs(task, documents, reach)
	candidates := make([]corpus.Candidate, len(q.ofConcepts))
	for i, pair := range q.ofConcepts {
		candidates[i] = pair.Candidate
	}
	q.instances, err = prep.PrepareCandidates(ctx, candidates, func(i int) *prep.Parses {
		if q.ofConcepts[i].Joined {
			return nil
		}
		return parses
	})
	prep.Generalize(q.instances)
	return q, err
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
	predicted := make([][]int, len(q.instances))
	strengths := make([]float64, len(q.instances))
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
