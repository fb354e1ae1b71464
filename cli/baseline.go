package cli

import "github.com/spf13/cobra"

func newBaselineCommand() *cobra.Command {
	return &cobra.Command{Use: "baseline"}
}
