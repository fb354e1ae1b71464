package cli

import (
	"fmt"

	"github.com/spf13/cobra"
)

// noArgs is cobra.NoArgs, but for a command with no subcommands, whose stray word is no unknown command.
// As a rule it is a value that lacks its flag.
func noArgs(cmd *cobra.Command, args []string) error {
	if len(args) == 0 || cmd.HasSubCommands() {
		return cobra.NoArgs(cmd, args)
	}
	return fmt.Errorf("%q needs a flag before it: `%s --help` lists them", args[0], cmd.CommandPath())
}
