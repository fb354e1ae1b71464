package httpx

import (
	"github.com/ddiboard/ddiboard/scoring"
	"github.com/ddiboard/ddiboard/server/leaderboard"
	"github.com/ddiboard/ddiboard/server/runs"
)

// BoardParams are the query parameters of a board, the same on its page and in the API.
type BoardParams struct {
	Phase   string `query:"phase" doc:"By default, the test-split phase that opened last."`
	Runs    string `query:"runs" enum:"counted,all" doc:"Each team's counted run, or every run."`
	Subset  string `query:"cut" doc:"Rank on one source or type, such as source:MedLine or type:effect."`
	Sort    string `query:"sort" doc:"rank, team, run, runs, sent, or a figure's column in the CSV export."`
	Reverse bool   `query:"reverse"`
	Gold    int    `query:"gold" doc:"An earlier version of the gold."`
	Page    int    `query:"page"`
}

// Query converts the parameters.
func (p BoardParams) Query() leaderboard.Query {
	return leaderboard.Query{
		Phase: p.Phase, Gold: p.Gold, Page: p.Page,
		Order: leaderboard.Order{
			AllRuns: p.Runs == "all", Subset: scoring.Subset(p.Subset), Sort: p.Sort, Reverse: p.Reverse,
		},
	}
}

// RunParams are the query parameters with which a board's row opens its run.
type RunParams struct {
	Phase string `query:"phase" doc:"The phase whose board gives the score. By default its own."`
	Gold  int    `query:"gold" doc:"Another version of the gold."`
}

// Query converts the parameters.
func (p RunParams) Query() runs.Query { return runs.Query{Phase: p.Phase, Gold: p.Gold} }

// ErrorParams are the query parameters of a list of errors.
type ErrorParams struct {
	Kind   string `query:"kind" doc:"false-positive, false-negative, wrong-type, wrong-span, wrong-direction or wrong-novelty."` //nolint:lll // a tag cannot be split
	Label  string `query:"label" doc:"The gold or the predicted label."`
	Source string `query:"source"`
	Word   string `query:"word" doc:"Any text that the passage holds, or a concept's id."`
	Page   int    `query:"page"`
}

// Filter converts the parameters.
func (p ErrorParams) Filter() scoring.Filter {
	return scoring.Filter{Kind: scoring.ErrorKind(p.Kind), Label: p.Label, Source: p.Source, Word: p.Word}
}
