package report

import (
	"fmt"
	"slices"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/scoring"
	"github.com/ddiboard/ddiboard/scoring/chart"
)

// testedTeams is how many of the ranked teams are tested, as on the board.
const testedTeams = 50

// significanceTable tests the leading teams, and every baseline, against the winner.
func significanceTable(task corpus.Task, counted []Run) *Table {
	measure, title := scoring.RankingMeasure(task), scoring.RankingTitle(task)
	t := &Table{
		Name:    "significance",
		Columns: []string{"Rank", "Team", title, "Gap", "Low", "High", "p", "p next", "Tied"},
		Caption: fmt.Sprintf("Each run against the winner. "+
			"Gap is the winner's lead in %s, and Low and High bound its 95%% paired bootstrap interval. "+
			"p is against the winner and p next against the team below, "+
			"by two-sided approximate randomization over documents (%d trials), "+
			"not corrected for the number of tests. Tied says that a run cannot be told from the winner "+
			"by 95%% intervals that hold for all pairs of teams at once.", chart.InSentence(title), scoring.Trials),
	}
	ranked := slices.DeleteFunc(slices.Clone(counted), func(r Run) bool { return r.Rank == 0 })
	baselines := slices.DeleteFunc(slices.Clone(counted), func(r Run) bool { return !r.Baseline })
	if len(ranked) == 0 || len(ranked)+len(baselines) < 2 {
		return t
	}
	if len(ranked) > testedTeams {
		ranked = ranked[:testedTeams]
		t.Caption += fmt.Sprintf(" Only the first %d teams are tested.", testedTeams)
	}
	if slices.ContainsFunc(counted, func(r Run) bool { return r.Kept }) {
		t.Caption += " A run that keeps its score from an earlier version of the scorer cannot be tested."
	}
	tied := tiedWithWinner(measure, ranked)
	for i, r := range slices.Concat(ranked, baselines) {
		var gap, low, high, p, pNext, mark Cell
		if i > 0 && testable(ranked[0], r) {
			c := scoring.Compare(measure, ranked[0].Counts, r.Counts)
			gap = Measure(c.Difference)
			low, high = Measure(c.Interval.Low), Measure(c.Interval.High)
			p = Measure(c.PValue)
		}
		if i+1 < len(ranked) && testable(r, ranked[i+1]) {
			pNext = Measure(scoring.Compare(measure, r.Counts, ranked[i+1].Counts).PValue)
		}
		if i > 0 && i < len(ranked) && testable(ranked[0], r) {
			mark = Text("no")
			if tied[i] {
				mark = Text("yes")
			}
		}
		t.Add(Rank(r.Rank), Text(r.owner()), Measure(r.Score.Ranking().F1), gap, low, high, p, pNext, mark)
	}
	return t
}
