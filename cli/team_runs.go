package cli

import (
	"fmt"
	"io"
	"slices"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"github.com/ddiboard/ddiboard/client"
	"github.com/ddiboard/ddiboard/scoring/report"
	"github.com/ddiboard/ddiboard/server/contest"
)

type teamRuns struct {
	Runs       []contest.RunView            `json:"runs"`
	Phases     []contest.PhaseView          `json:"phases"`
	Allowances map[string]contest.Allowance `json:"allowances"`
}

func newRunsCommand() *cobra.Command {
	var (
		server serverTaskFlags
		phase  string
		asCSV  bool
	)
	cmd := &cobra.Command{
		Use:   "runs --task T",
		Short: "List your team's runs, with its quotas and deadlines",
		Args:  noArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return server.withTask(cmd, func(c *client.Client) error {
				task, err := c.Overview(cmd.Context(), server.task)
				if err != nil {
					return err
				}
				list := teamRuns{Phases: task.Phases, Allowances: task.Allowances}
				if list.Runs, err = c.Runs(cmd.Context(), server.task); err != nil {
					return err
				}
				if phase != "" {
					list.Runs = runsIn(list.Runs, phase)
					otherPhase := func(p contest.PhaseView) bool { return p.Slug != phase }
					list.Phases = slices.DeleteFunc(list.Phases, otherPhase)
					if len(list.Phases) == 0 {
						return fmt.Errorf("task %s has no phase %q", server.task, phase)
					}
				}
				if asCSV {
					return writeRunsCSV(cmd.OutOrStdout(), list.Runs)
				}
				return printResult(cmd, server.json, list, printTeamRuns)
			})
		},
	}
	server.register(cmd)
	cmd.Flags().StringVar(&phase, "phase", "", "list only the phase with this `slug`")
	cmd.Flags().BoolVar(&asCSV, "csv", false, "print CSV")
	cmd.MarkFlagsMutuallyExclusive("json", "csv")
	cmd.AddCommand(newRunShowCommand(), newRunEditCommand(), newRunChooseCommand(), newRunWithdrawCommand())
	cmd.AddCommand(newRunsReviewCommand())
	return cmd
}

func printTeamRuns(w io.Writer, list teamRuns) {
	for i, phase := range list.Phases {
		if i > 0 {
			fmt.Fprintln(w)
		}
		allowance := list.Allowances[phase.Slug]
		status := allowanceText(allowance)
		if phase.State == contest.Upcoming && phase.Opens != nil {
			status = "opens " + timeText(*phase.Opens)
		} else if !allowance.Open {
			status = string(phase.State)
		}
		if phase.ExtraTime && phase.State == contest.Open {
			status += ", with your team's extra time"
		}
		fmt.Fprintf(w, "Phase %s (%s split, the %s run counts): %s.\n", phase.Slug, phase.Split, phase.Counts, status)
		printPhaseRuns(w, runsIn(list.Runs, phase.Slug))
	}
}

func printPhaseRuns(w io.Writer, runs []contest.RunView) {
	if len(runs) == 0 {
		fmt.Fprintln(w, "No runs.")
		return
	}
	printHeldBack(w, runs[0].Note, runs[0].Portion)
	title := "F1"
	if scored := slices.IndexFunc(runs, func(run contest.RunView) bool { return run.Score != nil }); scored >= 0 {
		title = rankingTitle(runs[scored].Score)
	}
	var table listing
	table.add("Name", "Run", "Sent", "Precision", "Recall", title)
	for _, run := range runs {
		ratios := []string{absent, absent, absent}
		if run.Score != nil {
			ratios = ratioCells(run.Score.Ranking())
		}
		cells := append([]string{strconv.FormatInt(run.ID, 10), timeText(run.SentAt)}, ratios...)
		table.add(tagged(run.Name, stateTags(&run)), cells...)
	}
	table.print(w)
}

func writeRunsCSV(w io.Writer, runs []contest.RunView) error {
	table := report.Table{Columns: []string{
		"run_id", "phase", "run", "sent_at", "state", "counted", "portion", "precision", "recall", "f1",
		"paper_url", "code_url", "late_seconds",
	}}
	for _, run := range runs {
		var counted, precision, recall, f1, late report.Cell
		if run.Late > 0 {
			late = report.Count(int(run.Late))
		}
		if run.Counted {
			counted = report.Text("yes")
		}
		if run.Score != nil {
			m := run.Score.Ranking()
			precision, recall, f1 = report.Measure(m.Precision), report.Measure(m.Recall), report.Measure(m.F1)
		}
		table.Add(report.Count(int(run.ID)), report.Text(run.Phase), report.Text(run.Name),
			report.Text(run.SentAt.Format(time.RFC3339)),
			report.Text(string(run.State)), counted, report.Text(string(run.Portion)), precision, recall, f1,
			report.Text(run.PaperURL), report.Text(run.CodeURL), late)
	}
	return table.WriteCSV(w)
}

func runsIn(runs []contest.RunView, phase string) []contest.RunView {
	return slices.DeleteFunc(slices.Clone(runs), func(run contest.RunView) bool { return run.Phase != phase })
}
