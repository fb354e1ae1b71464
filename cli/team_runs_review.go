package cli

import (
	"fmt"
	"io"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/ddiboard/ddiboard/client"
	"github.com/ddiboard/ddiboard/server/contest"
)

func newRunsReviewCommand() *cobra.Command {
	var server serverTaskFlags
	cmd := &cobra.Command{
		Use:   "review --task T",
		Short: "As an organizer, list late results, and different teams' runs with the same predictions",
		Args:  noArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return server.withTask(cmd, func(c *client.Client) error {
				review, err := c.Review(cmd.Context(), server.task)
				if err != nil {
					return err
				}
				return printResult(cmd, server.json, review, printReview)
			})
		},
	}
	server.register(cmd)
	return cmd
}

func printReview(w io.Writer, review *contest.Review) {
	printLateResults(w, review.LateRuns)
	fmt.Fprintln(w)
	if len(review.SamePredictions) == 0 {
		fmt.Fprintln(w, "No two teams have runs with the same predictions.")
	}
	for _, match := range review.SamePredictions {
		printMatch(w, "Same predictions:", match)
	}
	if review.Uncompared > 0 {
		fmt.Fprintf(w, "Older runs that have yet to be compared: %d.\n", review.Uncompared)
	}
}

func printLateResults(w io.Writer, results []contest.LateResult) {
	if len(results) == 0 {
		fmt.Fprintln(w, "No team has a late run.")
		return
	}
	var table listing
	table.add("Team", "Phase", "On-time run", "Score", "Late run", "Score", "Late by")
	for _, result := range results {
		onTime, score := absent, absent
		if run := result.OnTime; run != nil {
			onTime, score = strconv.FormatInt(run.ID, 10), fourPlaces(run.F1)
		}
		late := result.Late
		table.add(late.Team, late.Phase, onTime, score,
			strconv.FormatInt(late.ID, 10), fourPlaces(late.F1), late.Late.InWords())
	}
	table.print(w)
}

func printMatch(w io.Writer, lead string, match contest.Match) {
	fmt.Fprintf(w, "%s %s.", lead, terminalText(match.InWords()))
	if match.Perfect {
		fmt.Fprint(w, " They have a perfect score, so they had to agree.")
	}
	fmt.Fprintln(w)
}
