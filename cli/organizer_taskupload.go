package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"github.com/ddiboard/ddiboard/client"
	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/importer"
	"github.com/ddiboard/ddiboard/server/api/wire"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/taskfile"
	"github.com/ddiboard/ddiboard/server/tasks"
)

// This file is task apply over the network. The server opens no path, so the command sends the corpus.

// upload returns what the database would have: a result that, beside an error, has the audit of refused files.
func (a *taskApply) upload(
	cmd *cobra.Command, c *client.Client, file []byte, d *taskfile.Definition,
) (*tasks.Applied, error) {
	applied := &tasks.Applied{}
	files, err := a.corpusToSend(cmd, c, d)
	if err != nil {
		return applied, err
	}
	options := wire.ApplyOptions{
		DryRun: a.dryRun, AcceptLoss: a.files.AcceptLoss, Reimport: a.files.Reimport, KeepCorpus: a.files.Keep,
		RefuseLoss: a.refusesLoss(),
	}
	// As on the database, only a loss waits for --confirm. The other consequences are printed.
	answer, err := c.ApplyTask(cmd.Context(), d.Campaign, file, files, options, true)
	if problem, ok := errors.AsType[*wire.Problem](err); ok {
		noteImport(applied, problem.Import)
	}
	if errors.Is(err, client.ErrNoAnswer) && !a.dryRun {
		err = fmt.Errorf("%w\nThe task is stored whole or not at all. To find out which, apply the file again", err)
	}
	if err != nil {
		return applied, a.withMissingFiles(err, files)
	}
	applied.Created, applied.Changes, applied.Kept = answer.Created, answer.Changes, answer.Kept
	applied.Consequences, applied.Warnings = answer.Consequences, answer.Warnings
	noteImport(applied, answer.Import)
	if len(files) == 0 && d.Corpus.Builtin == "" {
		applied.Kept = tasks.FilesNotBeside
	}
	return applied, nil
}

func noteImport(applied *tasks.Applied, found *wire.Import) {
	if found != nil && found.ReadAs != nil {
		applied.Audit, applied.Spec = &found.Audit, *found.ReadAs
	}
}

// withMissingFiles says why a corpus was not sent, which the server cannot know.
func (a *taskApply) withMissingFiles(err error, sent []client.FormFile) error {
	if len(sent) > 0 || a.files.Train.IsEmpty() || !refused(err, contest.Invalid) {
		return err
	}
	return fmt.Errorf("%w\nNo corpus was sent, since %s is not there", err, a.files.Train.Paths[0])
}

// corpusToSend takes a task file that was exported without its corpus, or with only the test split that it awaits.
func (a *taskApply) corpusToSend(
	cmd *cobra.Command, c *client.Client, d *taskfile.Definition,
) ([]client.FormFile, error) {
	splits := []splitSource{{corpus.Train, a.files.Train}, {corpus.Dev, a.files.Dev}, {corpus.Test, a.files.Test}}
	if !a.files.Reimport && allMissing(a.files.Train) && allMissing(a.files.Dev) {
		if allMissing(a.files.Test) {
			return nil, nil
		}
		// If the task cannot be asked, the missing files are the error to tell of.
		if task, _ := c.Overview(cmd.Context(), d.Slug); task != nil && task.AwaitsTest {
			splits = splits[2:]
		}
	}
	var files []client.FormFile
	for _, split := range splits {
		packed, err := split.Pack()
		if err != nil {
			return nil, fmt.Errorf("%s: %w", split.name, err)
		}
		for _, file := range packed {
			files = append(files, client.FormFile{Field: split.name, Name: file.Name, Write: file.Write})
		}
	}
	return files, nil
}

type splitSource struct {
	name string
	importer.Source
}

func allMissing(source importer.Source) bool {
	return !slices.ContainsFunc(source.Paths, func(path string) bool {
		_, err := os.Stat(path)
		return !errors.Is(err, fs.ErrNotExist)
	})
}
