package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/ddiboard/ddiboard/corpus"
)

// taskFlags choose the task of a command that needs no server.
type taskFlags struct {
	task    string
	corpora string
	offline bool
}

func (f *taskFlags) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&f.task, "task", "", "built-in task: ddi2011, ddi2013, ddi2013-ner or sample")
	flags.StringVar(&f.corpora, "corpora", "", "`folder` that holds the official archives; nothing is downloaded")
	flags.BoolVar(&f.offline, "offline", false, "download nothing")
}

// labelled returns a split with its gold.
func (f *taskFlags) labelled(cmd *cobra.Command, split string) (corpus.Task, *corpus.Split, error) {
	builtin, archives, err := f.builtin(cmd)
	if err != nil {
		return corpus.Task{}, nil, err
	}
	s, err := builtin.LoadSplit(cmd.Context(), archives, split)
	return builtin.Task, s, err
}

// blind returns a split as a system sees it.
func (f *taskFlags) blind(cmd *cobra.Command, split string) (corpus.Task, *corpus.Blind, error) {
	task, s, err := f.labelled(cmd, split)
	if err != nil {
		return corpus.Task{}, nil, err
	}
	return task, s.Blind(task.Kind), nil
}

// builtin returns the task that --task names, and where its archive is kept.
func (f *taskFlags) builtin(cmd *cobra.Command) (corpus.Builtin, corpus.Archives, error) {
	archives := corpus.Archives{Dir: f.corpora, Progress: downloadProgress(cmd.ErrOrStderr())}
	if f.task == "" {
		return corpus.Builtin{}, archives, errors.New("name a task with --task, or give its download with --data")
	}
	builtin, err := corpus.FindBuiltin(f.task)
	if err != nil || builtin.Archive == "" || f.corpora != "" {
		return builtin, archives, err
	}
	cache, err := os.UserCacheDir()
	if err != nil {
		return builtin, archives, fmt.Errorf("name a folder for the corpus with --corpora: %w", err)
	}
	archives.Dir, archives.Download = filepath.Join(cache, "ddiboard", "corpora"), !f.offline
	return builtin, archives, nil
}
