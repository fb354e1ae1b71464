package scoring

import (
	"slices"
	"strings"

	"github.com/ddiboard/ddiboard/corpus"
)

// sortedConcepts returns the ids, each once. A run may give them bare, so their types are not scored.
func sortedConcepts(concepts []corpus.Concept) []string {
	ids := make([]string, len(concepts))
	for i, concept := range concepts {
		ids[i] = concept.ID
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}

func matchConcepts(gold, predicted []string) []outcome {
	outcomes := make([]outcome, 0, max(len(gold), len(predicted)))
	for inGold, inRun := range groups(gold, predicted, func(a, b *string) int { return strings.Compare(*a, *b) }) {
		o := outcome{goldAt: int32(inGold.start), predictedAt: int32(inRun.start)}
		if inGold.end > inGold.start {
			o.gold = untyped
		}
		if inRun.end > inRun.start {
			o.predicted = untyped
		}
		outcomes = append(outcomes, o)
	}
	return outcomes
}
