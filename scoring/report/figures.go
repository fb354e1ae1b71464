package report

import (
	"fmt"

	"github.com/ddiboard/ddiboard/scoring"
	"github.com/ddiboard/ddiboard/scoring/chart"
)

type figure struct {
	name, caption string
	labelPrefix   string
	*chart.Figure
}

func (k *Kit) figures(teams []team) []figure {
	title := scoring.RankingTitle(k.Task)
	averages := scoring.RankingMeasure(k.Task).Averages()
	var points []chart.Point
	var runs []chart.Run
	for _, team := range teams {
		// The rank still tells who is meant if the font lacks the name's script.
		name, kind := team.lead.Team, chart.Team
		if team.lead.Baseline {
			kind = chart.Baseline
		} else if team.lead.Rank > 0 {
			name = fmt.Sprintf("%d. %s", team.lead.Rank, name)
			for _, r := range team.runs {
				runs = append(runs, chart.Run{Name: name, Time: r.Time, F1: r.Score.Ranking().F1})
			}
		}
		if m := team.lead.Score.Ranking(); team.lead.Counted {
			point := chart.Point{Name: name, Kind: kind, Precision: m.Precision, Recall: m.Recall}
			if averages {
				point.F1 = m.F1
			}
			points = append(points, point)
		}
	}
	for _, r := range k.Published {
		if r.HasPrecisionRecall() {
			points = append(points, chart.Point{
				Name: publishedName(r), Kind: chart.Published, Precision: r.Precision, Recall: r.Recall,
			})
		}
	}
	plotted := "Precision and recall of the counted runs, over curves of equal F1. "
	if averages {
		plotted = "Precision and recall of the counted runs, each a mean over the types, " +
			"with curves on which their harmonic mean is equal. "
	}
	figures := []figure{{
		name:    "precision-recall",
		caption: plotted + "A number before a name is its final rank.",
		Figure:  chart.PrecisionRecall(points, title),
	}, {
		name: "best-over-time",
		caption: "The highest " + chart.InSentence(title) + " of any run of a ranked team so far, " +
			"whether or not that run counts.",
		Figure: chart.BestOverTime(runs, title),
	}}
	for i := range figures {
		k.Scope.noteOnFigure(&figures[i])
	}
	return figures
}
