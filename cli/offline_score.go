package cli

import (
	"github.com/spf13/cobra"

	"github.com/ddiboard/ddiboard/scoring"
)

func newScoreCommand() *cobra.Command {
	var flags scoringFlags
	var listing errorFlags
	var details bool
	cmd := &cobra.Command{
		Use:   "score RUN",
		Short: "Score a run file, with no server",
		Long: "Score a run file, with no server. Its layout is recognised from its content.\n" +
			`RUN is a file, or "-" for standard input.`,
		Example: "  ddiboard score --task ddi2013 run.txt\n" +
			"  ddiboard score --task-file chemprot.yaml run.tsv\n" +
			"  ddiboard score --data train.zip --split dev --errors --label effect run.txt",
		Args: takesRuns(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			task, split, err := flags.labelled(cmd, flags.split)
			if err != nil {
				return err
			}
			run, err := flags.readRunFile(cmd, task, flags.reader(cmd, task, split.Blind(task)), args[0])
			if err != nil {
				return err
			}
			table, out := scoring.NewScorer(task, split).Count(run.Answers), cmd.OutOrStdout()
			if listing.wanted() {
				if err := listing.validate(task, split); err != nil {
					return err
				}
				printNotices(cmd.ErrOrStderr(), run.Notices)
				return listing.print(out, task, table, flags.json)
			}
			reading := scoreReading{run.Summary.Layout, run.Summary.Prediction}
			result := detailedScore{Score: table.Score(), Reading: reading}
			result.Notices = run.Notices
			if details {
				result.Confusion, result.Slices = new(table.Confusion()), table.Slices()
			}
			if flags.json {
				return printJSON(out, result)
			}
			printScore(out, result.Score)
			printReading(out, run.Summary.Layout, run.Summary.Prediction)
			if details {
				printAnalysis(out, *result.Confusion, result.Slices)
			}
			return nil
		},
	}
	flags.register(cmd)
	listing.register(cmd)
	cmd.Flags().BoolVar(&details, "details", false, "add the confusion matrix and the slices")
	cmd.MarkFlagsMutuallyExclusive("json", "csv")
	return cmd
}

type detailedScore struct {
	scoring.Score
	Reading   scoreReading       `json:"reading"`
	Confusion *scoring.Confusion `json:"confusion,omitempty"`
	Slices    []scoring.Slicing  `json:"slices,omitempty"`
}

// A scoreReading says how the file was read, as a receipt does.
type scoreReading struct {
	Layout     string `json:"layout"`
	Prediction string `json:"prediction,omitempty"`
}
