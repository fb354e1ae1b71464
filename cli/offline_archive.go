package cli

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"
	"unicode"

	"github.com/spf13/cobra"

	"github.com/ddiboard/ddiboard/scoring/archive"
)

func newArchiveVerifyCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "verify ARCHIVE.zip",
		Short: "Recompute the final board from a results archive",
		Long: "Check the archive's checksums, score every run again, and rank them. It needs no server\n" +
			"and no network, and fails if the board is not the one that the archive records.\n" +
			"A run that an earlier version of the scorer read differently is named, and taken as recorded.",
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			file, err := os.Open(args[0])
			if err != nil {
				return err
			}
			defer file.Close()
			info, err := file.Stat()
			if err != nil {
				return err
			}
			if info.IsDir() {
				return fmt.Errorf("%s is a folder: name the zip file, or zip the folder again", args[0])
			}
			result, err := archive.Verify(cmd.Context(), file, info.Size())
			if err != nil {
				return fmt.Errorf("%s: %w", args[0], err)
			}
			if asJSON {
				err = printJSON(cmd.OutOrStdout(), result)
			} else {
				printVerified(cmd.OutOrStdout(), result)
			}
			if !result.Matches {
				differences := strings.Join(result.Differences, "\n  ")
				return fmt.Errorf("the board differs from the recorded one:\n  %s", differences)
			}
			return err
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	return cmd
}

func printVerified(w io.Writer, result *archive.Result) {
	fmt.Fprintf(w, "Task %s, phase %s, rule %s\n%s\n",
		terminalText(result.Task), terminalText(result.Phase), result.Rule, terminalText(result.Signature))
	if result.RankedDocuments < result.Documents {
		fmt.Fprintf(w, "Ranked on the %d of %d documents that are outside the public share.\n",
			result.RankedDocuments, result.Documents)
	}
	// The name is last, where its width cannot upset the columns.
	figure := cmp.Or(result.Figure, "F1")
	width := max(7, len(figure))
	fmt.Fprintf(w, "\n%4s %6s %6s %6s %6s %9s %7s %*s  %s\n",
		"Rank", "Run", "TP", "FP", "FN", "Precision", "Recall", width, figure, "Team")
	for _, row := range result.Board {
		rank := "-"
		if row.Rank > 0 {
			rank = strconv.Itoa(row.Rank)
		}
		fmt.Fprintf(w, "%4s %6d %6d %6d %6d %9.4f %7.4f %*.4f  %s\n",
			rank, row.Run, row.TP, row.FP, row.FN, row.Precision, row.Recall, width, row.F1, terminalText(row.Team))
	}
	fmt.Fprintf(w, "\nChecksums right: %d. Runs scored again: %d.\n", result.Files, result.Runs)
	for _, notice := range result.Notices {
		fmt.Fprintln(w, notice)
	}
	for _, run := range result.Unchecked {
		fmt.Fprintf(w, "Run %d of %s is taken as recorded. %s\n",
			run.Run, terminalText(run.Team), terminalText(run.Reason))
	}
	switch {
	case result.Matches && len(result.Unchecked) > 0:
		fmt.Fprintln(w, "The board is the recorded one, as far as it can be checked without those runs.")
	case result.Matches:
		fmt.Fprintln(w, "The board is the recorded one.")
	}
}

// terminalText keeps a name from moving the cursor or starting a line.
func terminalText(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, name)
}
