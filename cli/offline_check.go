package cli

import (
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/ddiboard/ddiboard/scoring"
	"github.com/ddiboard/ddiboard/scoring/runfile"
)

func newCheckCommand() *cobra.Command {
	flags := scoringFlags{asUpload: true}
	cmd := &cobra.Command{
		Use:   "check RUN",
		Short: "Check a run file's format, without any gold",
		Long: "Check a run file's format, and show what was understood. It uses no gold, so a\n" +
			`blind download will do. RUN is a file, or "-" for standard input.`,
		Example: "  ddiboard check --task ddi2013 run.txt\n  ddiboard check --data test.zip run.txt",
		Args:    takesRuns(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			task, blind, err := flags.blind(cmd, flags.split)
			if err != nil {
				return err
			}
			out := cmd.OutOrStdout()
			run, err := flags.readRunFile(cmd, task, flags.reader(cmd, task, blind), args[0])
			var refusal *runfile.Refusal
			switch {
			case flags.json && errors.As(err, &refusal):
				return errors.Join(err, printJSON(out, refusal))
			case err != nil:
				return err
			case flags.json:
				return printJSON(out, run)
			}
			fmt.Fprintf(out, "%s can be scored on the %s split of %s.\n\n",
				runFileName(args[0]), blind.Name(), task.Name)
			printUnderstood(out, run)
			return nil
		},
	}
	flags.register(cmd)
	return cmd
}

// printUnderstood is the text form of a run's summary, notices and warning.
func printUnderstood(w io.Writer, run *scoring.Run) {
	summary := run.Summary
	printReading(w, summary.Layout, summary.Prediction)
	fmt.Fprintf(w, "Covers:  %d of %d %s\n\n", summary.Covered, summary.Total, summary.Unit)
	rows := [][]string{{"Predictions"}}
	for _, label := range summary.Labels {
		rows = append(rows, append([]string{"  " + label.Label}, wholeNumbers(label.Count)...))
	}
	fmt.Fprint(w, figuresText(rows))
	if len(run.Notices) > 0 {
		fmt.Fprintln(w)
	}
	printNotices(w, run.Notices)
	if run.Suspect != "" {
		fmt.Fprintln(w, "Warning:", run.Suspect)
	}
}

// printReading says how a file was read.
func printReading(w io.Writer, layout, prediction string) {
	fmt.Fprintf(w, "Layout:  %s\n", layout)
	if prediction != "" {
		fmt.Fprintf(w, "Read:    %s, as the prediction\n", prediction)
	}
}
