package cli

import (
	"io"

	"github.com/spf13/cobra"

	"github.com/ddiboard/ddiboard/internal/notices"
)

func newLicensesCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "licenses",
		Short: "Print the licences of this program and of all that it includes",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			_, err := io.WriteString(cmd.OutOrStdout(), notices.Text)
			return err
		},
	}
}
