package cli

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/ddiboard/ddiboard/client"
	"github.com/ddiboard/ddiboard/internal/tempfile"
	"github.com/ddiboard/ddiboard/scoring"
	"github.com/ddiboard/ddiboard/scoring/runfile"
	"github.com/ddiboard/ddiboard/server/api/wire"
	"github.com/ddiboard/ddiboard/server/contest"
)

func newSubmitCommand() *cobra.Command {
	var (
		server    admissionFlags
		upload    contest.Upload
		checkOnly bool
	)
	cmd := &cobra.Command{
		Use:   "submit --task T RUN",
		Short: "Upload a run",
		Long: `Upload a run. RUN is a file, or "-" for standard input. A refused file costs no quota.` + "\n" +
			"Nor does sending the same bytes again, so a retry is safe.",
		Example: "  ddiboard submit --task ddi2013 --check run.txt\n" +
			"  ddiboard submit --task ddi2013 --name 'SVM' --description 'Word and path features' run.txt",
		Args: takesRuns(1),
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			name := runFileName(args[0])
			// The buffer is never closed: a refusal can come while the file is still being sent.
			if upload.File, err = loadRunFile(cmd, args[0], largestRun, &tempfile.Buffer{}); err != nil {
				return err
			}
			if len(upload.File) > largestRun {
				return fmt.Errorf("%s is larger than %d GiB; send only the run", name, largestRun>>30)
			}
			upload.FileName = filepath.Base(args[0])
			if args[0] == "-" {
				upload.FileName = "run.txt"
			}
			return server.withAdmission(cmd, func(c *client.Client) error {
				if checkOnly {
					run, err := c.Check(cmd.Context(), server.task, upload)
					if err != nil {
						return listProblems(name, err)
					}
					return printResult(cmd, server.json, run, func(w io.Writer, run *scoring.Run) {
						fmt.Fprintf(w, "%s can be scored. It was not stored, and cost no quota.\n\n", name)
						printUnderstood(w, run)
					})
				}
				receipt, err := c.Submit(cmd.Context(), server.task, upload)
				if err != nil {
					return adviseResending(listProblems(name, err))
				}
				return printResult(cmd, server.json, receipt, printReceipt)
			})
		},
	}
	server.register(cmd)
	flags := cmd.Flags()
	flags.BoolVar(&checkOnly, "check", false, "only check the file: nothing is stored or spent")
	flags.StringVar(&upload.Phase, "phase", "", phaseUsage)
	flags.StringVar(&upload.Layout, "layout", "", layoutUsage)
	registerDetails(flags, &upload.Details)
	flags.BoolVar(&upload.Confirmed, "confirm", false, "have the file scored even if it looks broken")
	return cmd
}

// largestRun only stops a stream that has no end. The server knows its task's limit.
const largestRun = 16 << 30

const phaseUsage = "the phase's `slug`; by default the test-split phase that opened last"

// A refusedFile is a refusal that reads as `ddiboard check` would put it.
type refusedFile struct {
	name    string
	problem *wire.Problem
}

func (r refusedFile) Unwrap() error { return r.problem }

func (r refusedFile) Error() string {
	refusal := runfile.Refusal{Problems: r.problem.Problems, More: r.problem.More}
	return fmt.Sprintf("%s: %s\nNothing was stored, and no quota was spent.", r.name, refusal.Error())
}

func listProblems(name string, err error) error {
	if problem, ok := errors.AsType[*wire.Problem](err); ok && len(problem.Problems) > 0 {
		return refusedFile{name, problem}
	}
	return err
}

func adviseResending(err error) error {
	switch {
	case refused(err, contest.Unconfirmed):
		return fmt.Errorf("%w\nTo confirm, add --confirm", err)
	case errors.Is(err, client.ErrNoAnswer):
		return fmt.Errorf("%w\nThe run may have arrived: `ddiboard runs` tells. "+
			"Sending the same file again is safe, and spends quota only once", err)
	}
	return err
}

func printReceipt(w io.Writer, r *contest.Receipt) {
	if r.Repeat {
		fmt.Fprintln(w, r.RepeatInWords())
	}
	printRunHeading(w, &r.RunView)
	if r.Late > 0 {
		fmt.Fprintln(w, r.LateInWords())
	}
	switch {
	case r.CountedRunID != 0:
		fmt.Fprintf(w, "Run %d counts for your team.\n", r.CountedRunID)
	case r.Note != "":
		fmt.Fprintln(w, "Which run counts is hidden with the scores.")
	}
	fmt.Fprintf(w, "Phase %s: %s.\n", r.Phase, allowanceText(r.Allowance))
	printFeedback(w, &r.RunView)
}
