package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/ddiboard/ddiboard/client"
	"github.com/ddiboard/ddiboard/corpus/importer"
	"github.com/ddiboard/ddiboard/server/app"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/state"
	"github.com/ddiboard/ddiboard/server/taskfile"
	"github.com/ddiboard/ddiboard/server/tasks"
)

func newTaskCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "task", Short: "Define a task by a file"}
	cmd.AddCommand(newTaskApplyCommand(), newTaskExportCommand())
	return cmd
}

type taskApply struct {
	eitherFlags
	files           tasks.CorpusFiles
	confirm, dryRun bool
}

func newTaskApplyCommand() *cobra.Command {
	var apply taskApply
	cmd := &cobra.Command{
		Use:   "apply TASK.yaml",
		Short: "Create a task, or change it to match its file",
		Long: "Create a task, or change it to match its file. A running server sees the change at once.\n" +
			"The task keeps its corpus while the corpus's files are unchanged. A test split may be added later.\n" +
			"With --server the corpus's files are read here, and uploaded.",
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error { return apply.apply(cmd, args[0]) },
	}
	apply.register(cmd)
	flags := cmd.Flags()
	flags.BoolVar(&apply.files.AcceptLoss, "accept-loss", false,
		"import even though some relations cannot be kept as they are")
	flags.BoolVar(&apply.files.Reimport, "reimport", false, "import the corpus's files anew, unless the task has runs")
	flags.BoolVar(&apply.files.Keep, "keep-corpus", false,
		"keep the stored corpus, and let it stand for the files as they are")
	flags.BoolVar(&apply.confirm, "confirm", false,
		"go on even though something is lost for good, such as a phase's grants")
	flags.BoolVar(&apply.dryRun, "dry-run", false, "say what would change and what would follow, and change nothing")
	flags.BoolVar(&apply.server.json, "json", false, "print JSON")
	cmd.MarkFlagsMutuallyExclusive("reimport", "keep-corpus")
	return cmd
}

func (a *taskApply) apply(cmd *cobra.Command, path string) error {
	file, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	definition, err := taskfile.Parse(file)
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	files := definition.FilesBeside(path)
	a.files.Train, a.files.Dev, a.files.Test = files.Train, files.Dev, files.Test
	onDatabase := func() error {
		return a.database.withServices(cmd, func(services *app.Services) error {
			applied, err := a.store(cmd, services, definition)
			return a.report(cmd, definition.Slug, applied, err)
		})
	}
	return a.run(cmd, onDatabase, func(c *client.Client) error {
		applied, err := a.upload(cmd, c, file, definition)
		return a.report(cmd, definition.Slug, applied, err)
	})
}

func (a *taskApply) refusesLoss() bool { return !a.confirm && !a.dryRun }

func (a *taskApply) store(cmd *cobra.Command, services *app.Services, d *taskfile.Definition) (*tasks.Applied, error) {
	edit := tasks.Edit{Definition: d, RefuseLoss: a.refusesLoss(), DryRun: a.dryRun}
	if d.Corpus.Builtin == "" {
		edit.Files = &a.files
	}
	ctx := tasks.Watched(cmd.Context(), progressPrinter(cmd.ErrOrStderr(), time.Now))
	return services.Tasks.Apply(ctx, contest.Operator, edit)
}

func (a *taskApply) report(cmd *cobra.Command, slug string, applied *tasks.Applied, err error) error {
	notes := inert{cmd.ErrOrStderr()}
	if applied.Audit != nil {
		printFound(notes, applied.Spec, applied.Audit.Found)
		if summary := applied.Audit.Summary(); summary != "" {
			fmt.Fprintln(notes, summary)
		}
		printFindings(notes, applied.Audit.Findings)
	}
	if refused(err, contest.Invalid) || err != nil && state.Explain(err).Code == contest.Invalid {
		return withImportAdvice(err, applied.Audit)
	}
	if err != nil {
		return withConsequences(err)
	}
	if applied.Kept != "" {
		fmt.Fprintln(notes, applied.Kept)
	}
	return printResult(cmd, a.server.json, applied, func(w io.Writer, applied *tasks.Applied) {
		a.print(w, slug, applied)
	})
}

// progressPrinter prints a line every few seconds, once the corpus has shown itself large.
func progressPrinter(w io.Writer, now func() time.Time) func(importer.Progress) {
	const pause, manyDocuments = 3 * time.Second, 2000
	last, large := now(), false
	return func(progress importer.Progress) {
		large = large || max(progress.Done, progress.Total) > manyDocuments
		// A step that counts nothing is told only once.
		isDue := progress.Done == 0 && progress.Total == 0 || now().Sub(last) >= pause
		if large && isDue {
			fmt.Fprintln(w, progress)
			last = now()
		}
	}
}

func (a *taskApply) print(w io.Writer, slug string, applied *tasks.Applied) {
	created, changed := "Created", "Changed"
	if a.dryRun {
		created, changed = "Would create", "Would change"
	}
	switch {
	case applied.Created:
		fmt.Fprintf(w, "%s task %s.\n", created, slug)
	case len(applied.Changes) == 0:
		fmt.Fprintf(w, "Task %s is unchanged.\n", slug)
	default:
		fmt.Fprintf(w, "%s task %s:\n", changed, slug)
	}
	for _, change := range applied.Changes {
		fmt.Fprintln(w, " ", change)
	}
	for _, note := range slices.Concat(applied.Consequences, applied.Warnings) {
		fmt.Fprintln(w, "Note:", note)
	}
}

func newTaskExportCommand() *cobra.Command {
	var (
		either eitherFlags
		slug   string
	)
	cmd := &cobra.Command{
		Use:   "export TASK",
		Short: "Print a task's file",
		Args:  cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 1 {
				slug = args[0]
			}
			if slug == "" {
				return errors.New("name the task to export")
			}
			return either.printDefinition(cmd, client.Scope{Task: slug}, func(services *app.Services) ([]byte, error) {
				settings, err := services.Tasks.Settings(cmd.Context(), contest.Operator, slug)
				if err != nil {
					return nil, err
				}
				return settings.Marshal()
			})
		},
	}
	either.register(cmd)
	cmd.Flags().StringVar(&slug, "task", "", "the task's slug, in place of the argument")
	return cmd
}
