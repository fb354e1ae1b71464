package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/ddiboard/ddiboard/internal/wholefile"
	"github.com/ddiboard/ddiboard/server/store"
)

func newBackupCommand() *cobra.Command {
	var database databaseFlags
	cmd := &cobra.Command{
		Use:   "backup FILE",
		Short: "Save the whole database to a file, while its servers run",
		Long: "Save the whole database, as it is at one moment, to a new file that only you can read,\n" +
			"or with - to standard output. It holds the gold and the signing key: keep it secret.",
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			var summary *store.Summary
			write := func(w io.Writer) (err error) {
				summary, err = store.Backup(cmd.Context(), database.location(), w)
				return err
			}
			if args[0] != "-" {
				err = createPrivate(args[0], write)
			} else if term.IsTerminal(int(os.Stdout.Fd())) {
				err = errors.New("a backup is not text: name a file, or redirect standard output")
			} else {
				err = write(cmd.OutOrStdout())
			}
			if err == nil {
				printSummary(cmd.ErrOrStderr(), "Saved", summary)
			}
			return err
		},
	}
	database.registerLocation(cmd)
	return cmd
}

// createPrivate makes a new file that only its owner can read. The name appears only once all of it is on the disk.
func createPrivate(name string, write func(io.Writer) error) error {
	if _, err := os.Lstat(name); err == nil {
		return fmt.Errorf("%s exists, and a backup replaces nothing: choose another name", name)
	}
	return wholefile.Stream(name, 0o600, write)
}

func printSummary(w io.Writer, verb string, s *store.Summary) {
	fmt.Fprintf(w, "%s the database as of %s. People: %d. Teams: %d. Runs: %d. Unfinished jobs: %d.\n",
		verb, s.Made.Format(time.RFC3339), s.People, s.Teams, s.Runs, s.Jobs)
}
