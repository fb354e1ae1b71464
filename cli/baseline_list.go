package cli

import (
	"fmt"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/ddiboard/ddiboard/baselines"
	"github.com/ddiboard/ddiboard/baselines/model"
)

func newBaselineListCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "list",
		Short: "List the baselines, cheapest first",
		Long:  "List the baselines, cheapest first. `ddiboard baseline run NAME --help` says how one works.",
		Args:  noArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			var all []model.Description
			for _, b := range baselines.All() {
				all = append(all, b.Describe())
			}
			if asJSON {
				return printJSON(cmd.OutOrStdout(), all)
			}
			table := tabwriter.NewWriter(cmd.OutOrStdout(), 0, 0, 2, ' ', 0)
			fmt.Fprintln(table, "Baseline\tTasks\tTrains in\tMethod")
			for _, about := range all {
				var kinds []string
				for _, kind := range about.Kinds {
					kinds = append(kinds, string(kind))
				}
				duration := "seconds"
				if about.Slow {
					duration = "minutes"
				}
				fmt.Fprintf(table, "%s\t%s\t%s\t%s\n", about.Name, strings.Join(kinds, ", "), duration, about.Summary)
			}
			return table.Flush()
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	return cmd
}
