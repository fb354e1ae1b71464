package study

import (
	"slices"

	"github.com/ddiboard/ddiboard/baselines/bilstm"
	"github.com/ddiboard/ddiboard/baselines/bilstm/network"
	"github.com/ddiboard/ddiboard/scoring/published"
)

// Figures are what Putelli et al. (2019) report of one configuration.
type Figures struct {
	// Recall is from their Table 1, and F1ByType from Table 2.
	Recall   float64            `json:"recall"`
	F1ByType map[string]float64 `json:"f1_by_type"`
	// Overall is from Table 3, which has only the three attentions on all inputs.
	Overall *published.Result `json:"overall,omitempty"`
}

// A table has a row for each of bilstm.AllInputs, and a column for each of network.Attentions.
type table [3][4]float64

var (
	paperRecall = table{
		{0.6444, 0.6532, 0.6660, 0.6972},
		{0.6537, 0.6520, 0.6757, 0.6895},
		{0.6067, 0.6582, 0.6947, 0.7088},
	}
	paperF1 = map[string]table{
		"effect":    {{0.68, 0.71, 0.72, 0.70}, {0.67, 0.70, 0.70, 0.69}, {0.65, 0.70, 0.70, 0.69}},
		"mechanism": {{0.69, 0.72, 0.72, 0.70}, {0.71, 0.73, 0.74, 0.70}, {0.68, 0.73, 0.74, 0.76}},
		"advise":    {{0.77, 0.71, 0.74, 0.78}, {0.78, 0.73, 0.77, 0.77}, {0.74, 0.75, 0.79, 0.78}},
		"int":       {{0.53, 0.49, 0.45, 0.45}, {0.55, 0.50, 0.45, 0.43}, {0.50, 0.52, 0.50, 0.49}},
	}
	paperSystems = map[network.Attention]string{
		network.Context:  "BiLSTM, context attention",
		network.Standard: "BiLSTM, attention",
		network.Self:     "BiLSTM, self-interaction attention",
	}
)

func paper(c Configuration) *Figures {
	row := slices.Index(bilstm.AllInputs(), c.Inputs)
	column := slices.Index(network.Attentions(), c.Attention)
	figures := &Figures{Recall: paperRecall[row][column], F1ByType: map[string]float64{}}
	for name, f1 := range paperF1 {
		figures.F1ByType[name] = f1[row][column]
	}
	for _, result := range published.Results("ddi2013") {
		if c.Inputs == bilstm.WordTagOffset && result.System == paperSystems[c.Attention] {
			figures.Overall = &result
		}
	}
	return figures
}
