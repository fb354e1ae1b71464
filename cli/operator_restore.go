package cli

import (
	"os"

	"github.com/spf13/cobra"

	"github.com/ddiboard/ddiboard/server/store"
)

func newRestoreCommand() *cobra.Command {
	var database databaseFlags
	cmd := &cobra.Command{
		Use:   "restore FILE",
		Short: "Fill an empty database from a backup",
		Long: "Fill an empty database from a backup, or with - from standard input. A backup of SQLite\n" +
			"goes into PostgreSQL too, and the other way. Either all of it is restored, or nothing.",
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			backup := cmd.InOrStdin()
			if args[0] != "-" {
				file, err := os.Open(args[0])
				if err != nil {
					return err
				}
				defer file.Close()
				backup = file
			}
			summary, err := store.Restore(cmd.Context(), database.location(), backup)
			if err == nil {
				printSummary(cmd.ErrOrStderr(), "Restored", summary)
			}
			return err
		},
	}
	database.registerLocation(cmd)
	return cmd
}
