package cli

import (
	"fmt"
	"io"
	"slices"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/ddiboard/ddiboard/client"
	"github.com/ddiboard/ddiboard/scoring"
	"github.com/ddiboard/ddiboard/scoring/published"
	"github.com/ddiboard/ddiboard/server/contest"
)

func newLeaderboardCommand() *cobra.Command {
	var (
		server serverTaskFlags
		query  client.BoardQuery
		asCSV  bool
	)
	cmd := &cobra.Command{
		Use:   "leaderboard --task T",
		Short: "Print a phase's leaderboard",
		Args:  noArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return server.withTask(cmd, func(c *client.Client) error {
				if asCSV {
					data, err := c.LeaderboardCSV(cmd.Context(), server.task, query)
					if err == nil {
						_, err = inert{cmd.OutOrStdout()}.Write(data)
					}
					return err
				}
				board, err := c.Leaderboard(cmd.Context(), server.task, query)
				if err != nil {
					return err
				}
				return printResult(cmd, server.json, board, func(w io.Writer, board *contest.Leaderboard) {
					printLeaderboard(w, server.task, scoring.Subset(query.Subset), board)
				})
			})
		},
	}
	server.register(cmd)
	flags := cmd.Flags()
	flags.StringVar(&query.Phase, "phase", "", phaseUsage)
	flags.StringVar(&query.Subset, "cut", "", "rank on one source or type, such as source:MedLine or type:effect")
	flags.BoolVar(&query.AllRuns, "all-runs", false, "list every run, not only those that count")
	flags.BoolVar(&asCSV, "csv", false, "print CSV")
	cmd.MarkFlagsMutuallyExclusive("json", "csv")
	return cmd
}

func printLeaderboard(w io.Writer, task string, subset scoring.Subset, board *contest.Leaderboard) {
	fmt.Fprintf(w, "Phase %s of %s (%s)", board.Phase.Slug, task, board.Phase.State)
	if subset != "" {
		fmt.Fprint(w, ", on ", subset)
	}
	fmt.Fprintln(w)
	printHeldBack(w, board.Note, board.Portion)
	fmt.Fprintln(w)
	title := "F1"
	scored := slices.IndexFunc(board.Entries, func(e contest.Entry) bool { return e.Score != nil })
	if scored >= 0 && subset.By() != "type" {
		title = rankingTitle(board.Entries[scored].Score)
	}
	switch {
	case len(board.Entries) > 0:
		printEntries(w, board.Entries, subset, title)
	case len(board.Participants) > 0:
		var table listing
		table.add("Team", "Runs")
		for _, participant := range board.Participants {
			table.add(participant.Team, fmt.Sprintf("%4d", participant.Runs))
		}
		table.print(w)
	default:
		fmt.Fprintln(w, "No runs yet. Send one with `ddiboard submit`.")
	}
	if len(board.Published) > 0 {
		printPublished(w, board.Published, title)
	}
}

func printEntries(w io.Writer, entries []contest.Entry, subset scoring.Subset, title string) {
	var table listing
	table.add("Team: run", "Rank", "Run", "Runs", "Precision", "Recall", title, "95% interval")
	for _, e := range entries {
		rank, runs, interval := absent, absent, absent
		ratios := []string{absent, absent, absent}
		if e.Rank > 0 {
			rank = strconv.Itoa(e.Rank)
		}
		tags := append(lateTags(e.Late), declarationTags(e.OutsideData, e.Pretrained)...)
		if e.TiedBelowLeader() {
			tags = append(tags, "tied with the leader")
		}
		if e.Baseline {
			tags = append(tags, "baseline")
		} else {
			runs = strconv.Itoa(e.Runs)
		}
		if e.Score != nil {
			measures, _ := e.Score.Subset(subset)
			ratios = ratioCells(measures)
			// The interval is that of the whole split.
			if subset == "" {
				interval = fourPlaces(e.Score.Interval.Low) + "-" + fourPlaces(e.Score.Interval.High)
			}
		}
		cells := slices.Concat([]string{rank, strconv.FormatInt(e.RunID, 10), runs}, ratios, []string{interval})
		table.add(tagged(e.Team+": "+e.RunName, tags), cells...)
	}
	table.print(w)
}

func printPublished(w io.Writer, results []published.Result, title string) {
	fmt.Fprint(w, "\nPublished results, for reference and not ranked\n\n")
	var table listing
	var citations []string
	table.add("System", "Kind", "Precision", "Recall", title)
	for _, r := range published.OfficialFirst(results) {
		ratios := ratioCells(scoring.Measures{Precision: r.Precision, Recall: r.Recall, F1: r.F1})
		if !r.HasPrecisionRecall() {
			ratios[0], ratios[1] = absent, absent
		}
		name := r.System
		if r.Run > 0 {
			name += fmt.Sprint(", run ", r.Run)
		}
		if r.Citation != "" {
			if !slices.Contains(citations, r.Citation) {
				citations = append(citations, r.Citation)
			}
			name += fmt.Sprintf(" [%d]", slices.Index(citations, r.Citation)+1)
		}
		table.add(name, append([]string{string(r.Kind)}, ratios...)...)
	}
	table.print(w)
	fmt.Fprintln(w)
	for i, citation := range citations {
		fmt.Fprintf(w, "[%d] %s\n", i+1, citation)
	}
}
