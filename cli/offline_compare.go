package cli

import (
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/scoring"
)

// A runComparison is the result of compare. Fixes and Breaks count the items
// that only B, and that only A, gets wrong.
type runComparison struct {
	scoring.Comparison
	Fixes   int              `json:"fixes"`
	Breaks  int              `json:"breaks"`
	Notices scoring.Notices  `json:"notices"`
	Changes *scoring.Changes `json:"changes,omitempty"`
}

func newCompareCommand() *cobra.Command {
	var flags scoringFlags
	var list bool
	cmd := &cobra.Command{
		Use:   "compare RUN_A RUN_B",
		Short: "Test whether two runs really differ",
		Long: "Test whether two runs really differ in the task's ranking measure, by paired\n" +
			`approximate randomization over documents. One of them may be "-", for standard input.`,
		Example: "  ddiboard compare --task ddi2013 new.txt old.txt",
		Args:    takesRuns(2),
		RunE: func(cmd *cobra.Command, args []string) error {
			if args[0] == "-" && args[1] == "-" {
				return errors.New("only one of the runs can come from standard input")
			}
			task, split, err := flags.labelled(cmd, flags.split)
			if err != nil {
				return err
			}
			reader, scorer := flags.reader(cmd, task, split.Blind(task)), scoring.NewScorer(task, split)
			var tables [2]*scoring.Table
			var result runComparison
			for i, path := range args {
				run, err := flags.readRunFile(cmd, task, reader, path)
				if err != nil {
					return err
				}
				tables[i] = scorer.Count(run.Answers)
				for _, notice := range run.Notices {
					result.Notices = append(result.Notices, runFileName(path)+": "+notice)
				}
			}
			changes := scoring.Contrast(tables[0], tables[1])
			result.Comparison = scoring.Compare(scoring.RankingMeasure(task), tables[0].Counts, tables[1].Counts)
			result.Fixes, result.Breaks = len(changes.Fixed), len(changes.Broken)
			if list {
				result.Changes = &changes
			}
			if flags.json {
				return printJSON(cmd.OutOrStdout(), result)
			}
			result.print(cmd.OutOrStdout(), task, runFileName(args[0]), runFileName(args[1]))
			return nil
		},
	}
	flags.register(cmd)
	cmd.Flags().BoolVar(&list, "errors", false, "list what A fixes and breaks against B")
	return cmd
}

func (c runComparison) print(w io.Writer, task corpus.Task, a, b string) {
	title := scoring.RankingTitle(task)
	heading := []string{"", "TP", "FP", "FN", "Precision", "Recall", title}
	printFigures(w, [][]string{heading, measuresRow("A  "+a, c.A), measuresRow("B  "+b, c.B)})
	verdict := "The runs cannot be told apart"
	if c.Significant() && c.Difference > 0 {
		verdict = "A is better"
	} else if c.Significant() {
		verdict = "B is better"
	}
	fmt.Fprintf(w, "%s of A minus B: %+.4f (95%% interval %+.4f to %+.4f)\n",
		title, c.Difference, c.Interval.Low, c.Interval.High)
	fmt.Fprintf(w, "%s at the 5%% level (p = %.4f).\n", verdict, c.PValue)
	fmt.Fprintf(w, "A fixes %d of B's errors, and makes %d that B does not.\n\n", c.Fixes, c.Breaks)
	printNotices(w, c.Notices)
	fmt.Fprintln(w, "Signature:", c.Signature)
	if c.Changes != nil {
		fmt.Fprint(w, "\nErrors of B that A fixes\n\n")
		printMistakes(w, task, c.Changes.Fixed)
		fmt.Fprint(w, "Errors that only A makes\n\n")
		printMistakes(w, task, c.Changes.Broken)
	}
}
