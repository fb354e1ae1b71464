package cli

import "github.com/spf13/cobra"

func newCorpusCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "corpus",
		Short: "Count, export or audit a corpus",
		// Without these two, cobra takes a misspelt subcommand for success.
		Args: noArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	cmd.AddCommand(newCorpusStatsCommand(), newCorpusAuditCommand())
	cmd.AddCommand(newCorpusExportCommand(), newCorpusRecordsCommand())
	return cmd
}
