package leaderboard

import (
	"maps"
	"slices"

	"github.com/ddiboard/ddiboard/scoring"
	"github.com/ddiboard/ddiboard/server/contest"
)

// cutsOf lists the parts that a board can be ranked on.
func cutsOf(t *contest.Task, gold *contest.Gold) (cuts []scoring.Subset) {
	if sources := slices.Sorted(maps.Keys(gold.Stats.BySource)); len(sources) > 1 {
		for _, source := range sources {
			cuts = append(cuts, scoring.SourceSubset(source))
		}
	}
	for _, name := range t.Spec.Types {
		cuts = append(cuts, scoring.TypeSubset(name))
	}
	return cuts
}
