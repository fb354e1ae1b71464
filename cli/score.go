package cli

import "github.com/spf13/cobra"

func newScoreCommand() *cobra.Command {
	return &cobra.Command{Use: "score"}
}
