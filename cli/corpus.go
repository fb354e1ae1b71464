package cli

import "github.com/spf13/cobra"

func newCorpusCommand() *cobra.Command {
	return &cobra.Command{Use: "corpus"}
}
