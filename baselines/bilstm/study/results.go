package study

import (
	"gonum.org/v1/gonum/stat"

	"github.com/ddiboard/ddiboard/baselines/bilstm"
	"github.com/ddiboard/ddiboard/baselines/bilstm/network"
	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/scoring"
)

// Results are what an experiment found.
type Results struct {
	Task  string `json:"task"`
	Split string `json:"split"`
	Seeds int    `json:"seeds"`
	// Cells are in the order of the paper's tables: by inputs, then by attention.
	Cells []Cell `json:"cells"`
	// Friedman tests untuned recall: for each of the inputs with the seeds as
	// blocks, and last for all of them together.
	Friedman  []RecallTest `json:"friedman"`
	Trainings []Training   `json:"trainings"`
}

// A Spread is a figure's mean over the seeds, and its sample standard deviation.
type Spread struct {
	Mean float64 `json:"mean"`
	// Deviation is 0 with one seed.
	Deviation float64 `json:"deviation"`
}

// A Cell sums up the seeds of one configuration.
type Cell struct {
	Configuration
	Precision Spread `json:"precision"`
	Recall    Spread `json:"recall"`
	F1        Spread `json:"f1"`
	// Interval has the means of the ends of the runs' own intervals.
	Interval      scoring.Interval  `json:"interval"`
	UntunedRecall Spread            `json:"untuned_recall"`
	UntunedF1     Spread            `json:"untuned_f1"`
	F1ByType      map[string]Spread `json:"f1_by_type,omitempty"`
	// Paper is nil unless the experiment is the paper's, on the test split of 2013.
	Paper *Figures `json:"paper,omitempty"`
}

// A RecallTest ranks the attentions, in the order of network.Attentions.
type RecallTest struct {
	// Inputs is empty in the test of all.
	Inputs bilstm.Inputs `json:"inputs,omitempty"`
	Friedman
}

func summarise(task corpus.Task, split string, seeds int, trainings []Training) *Results {
	results := &Results{Task: task.Name, Split: split, Seeds: seeds, Trainings: trainings}
	bySeed := map[Configuration][]Training{}
	for _, t := range trainings {
		bySeed[t.Configuration] = append(bySeed[t.Configuration], t)
	}
	var allBlocks [][]float64
	for _, inputs := range bilstm.AllInputs() {
		blocks := make([][]float64, seeds)
		for _, attention := range network.Attentions() {
			configuration := Configuration{attention, inputs}
			cell := newCell(bySeed[configuration])
			if task.Name == "ddi2013" && split == corpus.Test {
				cell.Paper = paper(configuration)
			}
			results.Cells = append(results.Cells, cell)
			for seed, t := range bySeed[configuration] {
				blocks[seed] = append(blocks[seed], t.Untuned.Recall)
			}
		}
		results.Friedman = append(results.Friedman, RecallTest{inputs, friedman(blocks)})
		allBlocks = append(allBlocks, blocks...)
	}
	results.Friedman = append(results.Friedman, RecallTest{Friedman: friedman(allBlocks)})
	return results
}

func newCell(trainings []Training) Cell {
	spread := func(figure func(Training) float64) Spread {
		var values []float64
		for _, t := range trainings {
			values = append(values, figure(t))
		}
		if len(values) == 1 {
			return Spread{Mean: values[0]}
		}
		mean, deviation := stat.MeanStdDev(values, nil)
		return Spread{mean, deviation}
	}
	cell := Cell{
		Configuration: trainings[0].Configuration,
		Precision:     spread(func(t Training) float64 { return t.Score.Ranking().Precision }),
		Recall:        spread(func(t Training) float64 { return t.Score.Ranking().Recall }),
		F1:            spread(func(t Training) float64 { return t.Score.Ranking().F1 }),
		Interval: scoring.Interval{
			Low:  spread(func(t Training) float64 { return t.Score.Interval.Low }).Mean,
			High: spread(func(t Training) float64 { return t.Score.Interval.High }).Mean,
		},
		UntunedRecall: spread(func(t Training) float64 { return t.Untuned.Recall }),
		UntunedF1:     spread(func(t Training) float64 { return t.Untuned.F1 }),
		F1ByType:      map[string]Spread{},
	}
	for name := range trainings[0].Score.ByType {
		cell.F1ByType[name] = spread(func(t Training) float64 { return t.Score.ByType[name].F1 })
	}
	return cell
}
