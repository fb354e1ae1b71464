package leaderboard

import (
	"maps"
	"slices"

	"github.com/ddiboard/ddiboard/scoring"
	"github.com/ddiboard/ddiboard/server/contest"
)

// subsetsOf lists the parts that a board can be ranked on.
func subsetsOf(t *contest.Task, gold *contest.Gold) (subsets []scoring.Subset) {
	if sources := slices.Sorted(maps.Keys(gold.Stats.BySource)); len(sources) > 1 {
		for _, source := range sources {
			subsets = append(subsets, scoring.SourceSubset(source))
		}
	}
	if !t.Kind.Typed() {
		return subsets
	}
	for _, name := range t.Spec.Types {
		subsets = append(subsets, scoring.TypeSubset(name))
	}
	return subsets
}
