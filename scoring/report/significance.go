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
func significanceTable(task corpus.Task, counted []Run) (*Table, error) {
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
		return t, nil
	}
	if len(ranked) > testedTeams {
		ranked = ranked[:testedTeams]
		t.Caption += fmt.Sprintf(" Only the first %d teams are tested.", testedTeams)
	}
	if slices.ContainsFunc(counted, func(r Run) bool { return r.Kept }) {
		t.Caption += " A run that keeps its score from an earlier version of the scorer cannot be tested."
	}
	runs := slices.Concat(ranked, baselines)
	tests, err := testRuns(measure, runs, len(ranked))
	if err != nil {
		return nil, err
	}
	for i, r := range runs {
		test := tests[i]
		f1 := Measure(r.Score.Ranking().F1)
		t.Add(Rank(r.Rank), Text(r.owner()), f1, test.gap, test.low, test.high, test.p, test.pNext, test.tied)
	}
	return t, nil
}

// A tested run has its cells of the significance table. Those that a kept score leaves untested are empty.
type tested struct{ gap, low, high, p, pNext, tied Cell }

// testRuns tests runs of which the first are ranked, and loads each one's counts once.
func testRuns(measure scoring.Measure, runs []Run, ranked int) ([]tested, error) {
	tests := make([]tested, len(runs))
	var winner, above *scoring.Counts
	var bootstraps []scoring.Bootstrap
	var places []int
	for i, r := range runs {
		counts, err := r.counts()
		if err != nil {
			return nil, err
		}
		if i == 0 {
			winner = counts
		} else if winner != nil && counts != nil {
			c := scoring.Compare(measure, winner, counts)
			tests[i] = tested{
				gap: Measure(c.Difference), low: Measure(c.Interval.Low), high: Measure(c.Interval.High),
				p: Measure(c.PValue),
			}
		}
		if i < ranked && counts != nil {
			bootstraps = append(bootstraps, counts.Bootstrap(measure))
			places = append(places, i)
			if above != nil {
				tests[i-1].pNext = Measure(scoring.Compare(measure, above, counts).PValue)
			}
		}
		above = counts
	}
	for i, tied := range scoring.Ties(bootstraps) {
		if places[i] == 0 || winner == nil {
			continue
		}
		tests[places[i]].tied = Text("no")
		if tied {
			tests[places[i]].tied = Text("yes")
		}
	}
	return tests, nil
}
