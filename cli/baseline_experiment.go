package cli

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/ddiboard/ddiboard/baselines/bilstm"
	"github.com/ddiboard/ddiboard/baselines/bilstm/network"
	"github.com/ddiboard/ddiboard/baselines/bilstm/study"
	"github.com/ddiboard/ddiboard/baselines/model"
	"github.com/ddiboard/ddiboard/corpus"
)

func newBaselineExperimentCommand() *cobra.Command {
	var flags studyFlags
	var seeds int
	var split string
	cmd := &cobra.Command{
		Use:   "experiment --out FOLDER",
		Short: "Repeat the experiment of Putelli et al. (2019): 4 attentions by 3 inputs",
		Long: "Train bilstm with each of 4 attentions and 3 inputs, over several seeds, and print Tables 1 to 3 of " +
			"Putelli et al. (2019) with the Friedman test. The folder keeps every run.",
		Example: "  ddiboard baseline experiment --task ddi2013 --out grid",
		Args:    noArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if split != corpus.Test && split != corpus.Dev {
				return fmt.Errorf("--split %s: want test or dev", split)
			}
			return runStudy(cmd, &flags, func(data model.Data, opts model.Options) (*study.Results, error) {
				_, scored, err := flags.labelled(cmd, split)
				if err != nil {
					return nil, err
				}
				if split == corpus.Dev {
					data = data.WithoutDev()
				}
				return study.Experiment(cmd.Context(), flags.out, flags.settings, seeds, data, scored, opts)
			}, printExperiment)
		},
	}
	flags.register(cmd, "attention", "inputs")
	cmd.Flags().IntVar(&seeds, "seeds", 3, "train each configuration with the seeds from 1 to this `number`")
	cmd.Flags().StringVar(&split, "split", corpus.Test,
		"the split to score: test, or dev, which is then kept out of training")
	return cmd
}

func printExperiment(w io.Writer, r *study.Results) {
	fmt.Fprintf(w, "%s, %s split, seeds 1 to %d. ", r.Task, r.Split, r.Seeds)
	fmt.Fprint(w, "Figures are percentages: the mean ± the standard deviation over seeds")
	if r.Cells[0].Paper != nil {
		fmt.Fprint(w, ", and in brackets the paper's")
	}
	fmt.Fprint(w, ".\n\nTable 1. Recall, with no tuned threshold\n")
	printGrid(w, r,
		func(c study.Cell) study.Spread { return c.UntunedRecall },
		func(p *study.Figures) string { return percentage(p.Recall) })
	printFriedman(w, r.Friedman)
	for _, name := range slices.Sorted(maps.Keys(r.Cells[0].F1ByType)) {
		fmt.Fprintf(w, "Table 2. F1 of %s\n", name)
		printGrid(w, r,
			func(c study.Cell) study.Spread { return c.F1ByType[name] },
			func(p *study.Figures) string { return fmt.Sprintf("%.0f", 100*p.F1ByType[name]) })
	}
	fmt.Fprintln(w, "Table 3. Overall")
	rows := [][]string{{"Configuration", "Precision", "Recall", "F1", "95% interval", "F1, no threshold"}}
	for _, c := range r.Cells {
		row := []string{
			fmt.Sprintf("%s, %s", c.Inputs, c.Attention),
			spreadText(c.Precision, r.Seeds), spreadText(c.Recall, r.Seeds), spreadText(c.F1, r.Seeds),
			percentage(c.Interval.Low) + " to " + percentage(c.Interval.High), spreadText(c.UntunedF1, r.Seeds),
		}
		if c.Paper != nil && c.Paper.Overall != nil {
			for i, figure := range []float64{c.Paper.Overall.Precision, c.Paper.Overall.Recall, c.Paper.Overall.F1} {
				row[1+i] += " (" + percentage(figure) + ")"
			}
		}
		rows = append(rows, row)
	}
	fmt.Fprint(w, figuresText(rows))
}

func percentage(share float64) string { return fmt.Sprintf("%.1f", 100*share) }

func spreadText(s study.Spread, seeds int) string {
	if seeds == 1 {
		return percentage(s.Mean)
	}
	return percentage(s.Mean) + " ± " + percentage(s.Deviation)
}

func attentionsHeading() []string {
	heading := []string{"Inputs"}
	for _, attention := range network.Attentions() {
		heading = append(heading, string(attention))
	}
	return heading
}

func printGrid(w io.Writer, r *study.Results, ours func(study.Cell) study.Spread, theirs func(*study.Figures) string) {
	rows := [][]string{attentionsHeading()}
	for cells := range slices.Chunk(r.Cells, len(network.Attentions())) {
		row := []string{string(cells[0].Inputs)}
		for _, c := range cells {
			text := spreadText(ours(c), r.Seeds)
			if c.Paper != nil {
				text += " (" + theirs(c.Paper) + ")"
			}
			row = append(row, text)
		}
		rows = append(rows, row)
	}
	printFigures(w, rows)
}

func printFriedman(w io.Writer, tests []study.RecallTest) {
	fmt.Fprintln(w, "Friedman test of that recall. "+
		"Mean ranks, where 1 is best, differ at 5% if they are the critical difference apart.")
	rows := [][]string{append(attentionsHeading(), "Blocks", "χ²", "p", "Critical difference")}
	for _, test := range tests {
		row := []string{string(cmp.Or(test.Inputs, bilstm.Inputs("all")))}
		for _, rank := range test.MeanRanks {
			row = append(row, fmt.Sprintf("%.2f", rank))
		}
		row = append(row, strconv.Itoa(test.Blocks), fmt.Sprintf("%.2f", test.Statistic))
		row = append(row, fourPlaces(test.PValue), fmt.Sprintf("%.2f", test.CriticalDifference))
		rows = append(rows, row)
	}
	printFigures(w, rows)
}
