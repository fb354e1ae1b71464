package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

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
	database                databaseFlags
	files                   tasks.CorpusFiles
	confirm, dryRun, asJSON bool
}

func newTaskApplyCommand() *cobra.Command {
	var apply taskApply
	cmd := &cobra.Command{
		Use:   "apply TASK.yaml",
		Short: "Create a task, or change it to match its file",
		Long: "Create a task, or change it to match its file. A running server sees the change at once.\n" +
			"The task keeps its corpus while the corpus's files are unchanged. A test split may be added later.",
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error { return apply.run(cmd, args[0]) },
	}
	apply.database.register(cmd)
	flags := cmd.Flags()
	flags.BoolVar(&apply.files.AcceptLoss, "accept-loss", false,
		"import even though some relations cannot be kept as they are")
	flags.BoolVar(&apply.files.Reimport, "reimport", false, "import the corpus's files anew, unless the task has runs")
	flags.BoolVar(&apply.files.Keep, "keep-corpus", false,
		"keep the stored corpus, and let it stand for the files as they are")
	flags.BoolVar(&apply.confirm, "confirm", false,
		"go on even though something is lost for good, such as a phase's grants")
	flags.BoolVar(&apply.dryRun, "dry-run", false, "say what would change and what would follow, and change nothing")
	flags.BoolVar(&apply.asJSON, "json", false, "print JSON")
	cmd.MarkFlagsMutuallyExclusive("reimport", "keep-corpus")
	return cmd
}

func (a *taskApply) run(cmd *cobra.Command, path string) error {
	file, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	definition, err := taskfile.Parse(file)
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	edit := tasks.Edit{Definition: definition, RefuseLoss: !a.confirm && !a.dryRun, DryRun: a.dryRun}
	if definition.Corpus.Builtin == "" {
		files := definition.FilesBeside(path)
		a.files.Train, a.files.Dev, a.files.Test = files.Train, files.Dev, files.Test
		edit.Files = &a.files
	}
	return a.database.withServices(cmd, func(services *app.Services) error {
		ctx := tasks.Watched(cmd.Context(), progressPrinter(cmd.ErrOrStderr(), time.Now))
		applied, err := services.Tasks.Apply(ctx, contest.Operator, edit)
		if applied.Audit != nil {
			printFound(cmd.ErrOrStderr(), applied.Spec, applied.Audit.Found)
			if summary := applied.Audit.Summary(); summary != "" {
				fmt.Fprintln(cmd.ErrOrStderr(), summary)
			}
			printFindings(cmd.ErrOrStderr(), applied.Audit.Findings)
		}
		if err != nil {
			return withNextStep(err, applied.Audit)
		}
		if applied.Kept != "" {
			fmt.Fprintln(cmd.ErrOrStderr(), applied.Kept)
		}
		if a.asJSON {
			return printJSON(cmd.OutOrStdout(), applied)
		}
		a.print(cmd.OutOrStdout(), definition.Slug, applied)
		return nil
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

// withNextStep adds to a refusal how to get past it.
func withNextStep(err error, audit *importer.Audit) error {
	switch refusal := state.Explain(err); refusal.Code {
	case contest.Unconfirmed:
		return fmt.Errorf("%w\n  %s\nTo go on, pass --confirm", err, strings.Join(refusal.Consequences, "\n  "))
	case contest.Invalid:
		return withImportAdvice(err, audit)
	}
	return err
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
		database databaseFlags
		slug     string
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
			return database.withExistingServices(cmd, func(services *app.Services) error {
				settings, err := services.Tasks.Settings(cmd.Context(), contest.Operator, slug)
				if err != nil {
					return err
				}
				file, err := settings.Marshal()
				if err == nil {
					_, err = cmd.OutOrStdout().Write(file)
				}
				return err
			})
		},
	}
	database.register(cmd)
	cmd.Flags().StringVar(&slug, "task", "", "the task's slug, in place of the argument")
	return cmd
}
