package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/ddiboard/ddiboard/baselines/model"
	"github.com/ddiboard/ddiboard/baselines/prep"
	"github.com/ddiboard/ddiboard/corpus"
)

// A filterCount is the pairs that the negative filter treats alike.
type filterCount struct {
	Outcome      string `json:"outcome"`
	Pairs        int    `json:"pairs"`
	Interactions int    `json:"interactions"`
}

func newBaselineFilterCommand() *cobra.Command {
	var flags baselineFlags
	var split string
	var asJSON bool
	cmd := &cobra.Command{
		Use:     "filter",
		Short:   "Count the pairs that the negative filter drops, and the relations lost with them",
		Example: "  ddiboard baseline filter --task ddi2013 --split test --parses parses.conllu",
		Args:    noArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			task, gold, err := flags.labelled(cmd, split)
			if err != nil {
				return err
			}
			if !task.Kind.GivesMentions() {
				return fmt.Errorf("%s has no pairs to filter: its kind is %s", task.Name, task.Kind)
			}
			if !model.LikeDDI(task) {
				return fmt.Errorf("the negative filter is written for the DDI challenges, and drops no pair of %s",
					task.Name)
			}
			opts, _, err := flags.options(cmd)
			if err != nil {
				return err
			}
			instances, err := prep.Prepare(cmd.Context(), gold.Documents, opts.Parses)
			if err != nil {
				return err
			}
			counts := countFiltered(instances, gold.PairLabels())
			if asJSON {
				return printJSON(cmd.OutOrStdout(), counts)
			}
			rows := [][]string{{"", "Pairs", capitalized(task.Words().Relations)}}
			for _, count := range counts {
				rows = append(rows, append([]string{count.Outcome}, wholeNumbers(count.Pairs, count.Interactions)...))
			}
			_, err = fmt.Fprint(cmd.OutOrStdout(), figuresText(rows))
			return err
		},
	}
	flags.register(cmd)
	cmd.Flags().StringVar(&split, "split", corpus.Train, "the split to count: train, dev or test")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	return cmd
}

func countFiltered(instances []prep.Instance, gold []corpus.Label) []filterCount {
	var counts []filterCount
	for _, reason := range []prep.Reason{prep.SameName, prep.SameList, prep.NoPath, prep.Kept} {
		count := filterCount{Outcome: string(reason)}
		if reason == prep.Kept {
			count.Outcome = "kept"
		}
		for i := range instances {
			if instances[i].Dropped == reason {
				count.Pairs++
				if gold[i] != corpus.None {
					count.Interactions++
				}
			}
		}
		counts = append(counts, count)
	}
	return counts
}
