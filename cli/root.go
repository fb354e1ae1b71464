// Package cli is the command line: flags, progress bars and printing. Results
// go to standard output and progress to standard error.
//
// A file's prefix says whom its commands are for:
//
//   - team_: those who take part, through a server's API
//   - organizer_: those who define tasks and run them, through the API or in the database
//   - operator_: those who run the server and its workers, and keep backups
//   - offline_: anyone who scores runs or inspects a corpus, with no server
//   - baseline_: anyone who trains or applies the models
package cli

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/ddiboard/ddiboard/baselines"
	"github.com/ddiboard/ddiboard/internal/memory"
	"github.com/ddiboard/ddiboard/server/training/process"
)

// Main runs the command that os.Args names, and returns its exit status.
func Main() int {
	if process.IsChild() {
		process.GiveWay()
		return process.Serve(baselines.Find)
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	// The first signal asks for a clean stop; a second one ends the process.
	context.AfterFunc(ctx, stop)
	memory.TellCollector()
	if err := newRootCommand().ExecuteContext(ctx); err != nil {
		fmt.Fprintln(os.Stderr, "ddiboard:", err)
		return 1
	}
	return 0
}

func newRootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "ddiboard",
		Short: "Run a shared task on relations in text, or take part in one",
		Long: "Run a shared task on relations in text, such as drug-drug interactions, or take part in one.\n\n" +
			"Every flag is also a variable: --data-dir is DDIBOARD_DATA_DIR.",
		SilenceUsage:      true,
		SilenceErrors:     true,
		PersistentPreRunE: func(cmd *cobra.Command, _ []string) error { return readEnvironment(cmd.Flags()) },
	}
	root.AddCommand(serverCommands()...)
	root.AddCommand(databaseCommands()...)
	root.AddCommand(teamCommands()...)
	root.AddCommand(organizerCommands()...)
	root.AddCommand(
		newScoreCommand(), newCheckCommand(), newCompareCommand(),
		newCorpusCommand(), newBaselineCommand(), newExtractCommand(),
		newArchiveCommand(), newVersionCommand(), newLicensesCommand(),
	)
	return root
}

// readEnvironment gives each flag that was not passed the value of its variable.
func readEnvironment(flags *pflag.FlagSet) (err error) {
	flags.VisitAll(func(flag *pflag.Flag) {
		name := "DDIBOARD_" + strings.ToUpper(strings.ReplaceAll(flag.Name, "-", "_"))
		if value := os.Getenv(name); value != "" && !flag.Changed && err == nil {
			if err = flags.Set(flag.Name, value); err != nil {
				err = fmt.Errorf("%s: %w", name, err)
				return
			}
			err = flags.SetAnnotation(flag.Name, setByVariable, []string{name})
		}
	})
	return err
}

// setByVariable marks a flag that readEnvironment has set.
const setByVariable = "set by variable"

// onCommandLine reports whether a flag was passed, rather than left out or set by its variable.
func onCommandLine(cmd *cobra.Command, name string) bool {
	flag := cmd.Flags().Lookup(name)
	return flag.Changed && flag.Annotations[setByVariable] == nil
}

// printJSON is the output of every --json flag.
func printJSON[T any](w io.Writer, result T) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(result)
}
