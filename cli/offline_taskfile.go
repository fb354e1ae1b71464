package cli

import (
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/builtin"
	"github.com/ddiboard/ddiboard/corpus/importer"
	"github.com/ddiboard/ddiboard/server/taskfile"
)

// definition reads --task-file.
func (f *taskFlags) definition() (*taskfile.Definition, error) {
	if len(f.data) > 0 {
		return nil, errors.New("--task-file and --data each give a corpus: leave one out")
	}
	file, err := os.ReadFile(f.taskFile)
	if err != nil {
		return nil, fmt.Errorf("--task-file: %w", err)
	}
	definition, err := taskfile.Parse(file)
	if definition != nil && len(definition.Phases) == 0 {
		// Only a server needs phases, so check the rest as if there were one.
		definition.Phases = []taskfile.Phase{{Slug: "offline", Split: corpus.Dev}}
		err = definition.Normalize()
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", f.taskFile, err)
	}
	if f.task != "" && f.task != definition.Slug {
		return nil, fmt.Errorf("--task-file %s is of task %s, not %s", f.taskFile, definition.Slug, f.task)
	}
	return definition, nil
}

// loadTaskFile imports the corpus of --task-file as a server would. An audit may come beside an error.
func (f *taskFlags) loadTaskFile(cmd *cobra.Command) (taskfile.Loaded, error) {
	definition, err := f.definition()
	if err != nil {
		return taskfile.Loaded{}, err
	}
	files := definition.FilesBeside(f.taskFile)
	files.AcceptLoss = f.acceptLoss
	loaded, err := definition.Load(files, func(task builtin.Task) (*corpus.Corpus, error) {
		archives, err := f.archivesOf(cmd, task)
		if err != nil {
			return nil, err
		}
		return task.Load(cmd.Context(), archives)
	})
	if err != nil {
		return loaded, fmt.Errorf("%s: %w", f.taskFile, err)
	}
	return loaded, nil
}

// taskFileSplits is loadTaskFile for the commands that show findings only if they stop the import.
func (f *taskFlags) taskFileSplits(cmd *cobra.Command) (*importer.Download, error) {
	loaded, err := f.loadTaskFile(cmd)
	if err == nil {
		return importer.DownloadOf(loaded.Corpus, loaded.Task), nil
	}
	if loaded.Audit != nil {
		printFindings(cmd.ErrOrStderr(), loaded.Audit.Findings)
	}
	return nil, withImportAdvice(err, loaded.Audit)
}

// withImportAdvice adds to the refusal of a task file's corpus how to get past it.
func withImportAdvice(err error, audit *importer.Audit) error {
	switch {
	case err == nil || audit == nil || len(audit.Findings) == 0:
		return err
	case audit.Count(importer.TypeAmbiguous) > 0:
		return fmt.Errorf("%w\nIn the task file, write none: [WORD] if the word means no relation. "+
			"If it is a type, write labels: [WORD, ...] with every type that counts", err)
	case audit.Findings[0].Severity == importer.Loss:
		return fmt.Errorf("%w\nTo go on, pass --accept-loss", err)
	}
	return err
}

// inputs lists the paths that --data and --task-file name, and those that the task file names.
func (f *taskFlags) inputs() []string {
	if f.taskFile == "" {
		return f.data
	}
	definition, err := f.definition()
	if err != nil {
		return nil // reading the corpus fails too, before anything is written
	}
	files := definition.FilesBeside(f.taskFile)
	return slices.Concat([]string{f.taskFile}, files.Train.Paths, files.Dev.Paths, files.Test.Paths)
}
