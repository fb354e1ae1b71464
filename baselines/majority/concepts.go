package majority

import (
	"context"
	"maps"
	"slices"

	"github.com/ddiboard/ddiboard/baselines/model"
	"github.com/ddiboard/ddiboard/corpus"
)

// sameConcept answers every document with one concept, or with none if it has no ID.
type sameConcept corpus.Concept

// commonestConcept is the one that most documents name, and of equals the first by id.
func commonestConcept(split *corpus.Split) sameConcept {
	counts := map[string]int{}
	types := map[string]string{}
	for _, doc := range split.Documents {
		for _, c := range corpus.ConceptsOf(doc.Mentions) {
			counts[c.ID]++
			types[c.ID] = c.Type
		}
	}
	best := ""
	for _, id := range slices.Sorted(maps.Keys(counts)) {
		if counts[id] > counts[best] {
			best = id
		}
	}
	return sameConcept{ID: best, Type: types[best]}
}

func (c sameConcept) Predict(_ context.Context, blind *corpus.Blind, _ model.Options) (corpus.Answers, error) {
	answers := blind.NoAnswers()
	if c.ID == "" {
		return answers, nil
	}
	for d := range answers {
		answers[d].Concepts = []corpus.Concept{corpus.Concept(c)}
	}
	return answers, nil
}

func (c sameConcept) MarshalBinary() ([]byte, error) { return model.Marshal(corpus.Concept(c)) }
