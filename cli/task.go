package cli

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/taskfile"
)

func newTaskCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "task", Short: "Define a task by a file"}
	cmd.AddCommand(newTaskApplyCommand(), newTaskExportCommand())
	return cmd
}

func newTaskApplyCommand() *cobra.Command {
	var (
		database           databaseFlags
		acceptLoss, asJSON bool
	)
	cmd := &cobra.Command{
		Use:   "apply TASK.yaml",
		Short: "Create a task, or change it to match its file",
		Long:  "Create a task, or change it to match its file. A running server sees the change at once.",
		Args:  cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			file, err := os.ReadFile(args[0])
			if err != nil {
				return err
			}
			definition, err := taskfile.Parse(file)
			if err != nil {
				return fmt.Errorf("%s: %w", args[0], err)
			}
			return database.withContest(cmd, func(c *contest.Contest) error {
				own, err := ownCorpus(cmd, c, definition, filepath.Dir(args[0]), acceptLoss)
				if err != nil {
					return err
				}
				applied, err := c.Apply(cmd.Context(), contest.Operator, definition, own)
				if err != nil {
					return err
				}
				if asJSON {
					return printJSON(cmd.OutOrStdout(), applied)
				}
				printApplied(cmd.OutOrStdout(), definition.Slug, applied)
				return nil
			})
		},
	}
	database.register(cmd)
	cmd.Flags().BoolVar(&acceptLoss, "accept-loss", false, "import even though some relations cannot be kept as they are")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	return cmd
}

// ownCorpus imports the files that a definition names. It returns nil for a
// built-in corpus, and for an exported file that has been moved away from a
// corpus which the task already has.
func ownCorpus(cmd *cobra.Command, c *contest.Contest, d *taskfile.Definition, dir string, acceptLoss bool) (*contest.Corpus, error) {
	if d.Corpus.Builtin != "" {
		return nil, nil
	}
	var sources []corpus.Source
	missing := 0
	for _, path := range []string{d.Corpus.Train, d.Corpus.Test} {
		if !filepath.IsAbs(path) {
			path = filepath.Join(dir, path)
		}
		if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
			missing++
		}
		sources = append(sources, corpus.Source{Paths: []string{path}})
	}
	if stored, err := c.Definition(cmd.Context(), contest.Operator, d.Slug); err == nil && stored.Corpus == d.Corpus && missing == 2 {
		fmt.Fprintln(cmd.ErrOrStderr(), "The corpus's files are not beside the task file, so the task keeps the corpus it has.")
		return nil, nil
	}
	imported, task, audit, err := corpus.Import(sources[0], sources[1], corpus.ImportOptions{Kind: d.Kind, AcceptLoss: acceptLoss})
	if audit != nil {
		printFindings(cmd.ErrOrStderr(), audit.Findings)
	}
	if errors.Is(err, corpus.ErrLoss) {
		err = fmt.Errorf("%w; to go on, pass --accept-loss", err)
	}
	return &contest.Corpus{Task: task, Corpus: imported}, err
}

func printApplied(w io.Writer, slug string, applied *contest.Applied) {
	switch {
	case applied.Created:
		fmt.Fprintf(w, "Created task %s.\n", slug)
	case len(applied.Changes) == 0:
		fmt.Fprintf(w, "Task %s is unchanged.\n", slug)
	default:
		fmt.Fprintf(w, "Changed task %s:\n", slug)
	}
	for _, change := range applied.Changes {
		fmt.Fprintln(w, " ", change)
	}
	for _, warning := range applied.Warnings {
		fmt.Fprintln(w, "Note:", warning)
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
			return database.withExistingContest(cmd, func(c *contest.Contest) error {
				definition, err := c.Definition(cmd.Context(), contest.Operator, slug)
				if err != nil {
					return err
				}
				file, err := definition.Marshal()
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
