package cli

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/builtin"
	"github.com/ddiboard/ddiboard/corpus/importer"
)

// taskFlags choose the task of a command that needs no server.
type taskFlags struct {
	task       string
	taskFile   string
	acceptLoss bool
	data       []string
	corpora    string
	offline    bool
	// read is the corpus of --data or --task-file, once it has been read.
	read *importer.Download
}

// namesFiles reports whether the task is that of --data or --task-file.
func (f *taskFlags) namesFiles() bool { return len(f.data) > 0 || f.taskFile != "" }

func (f *taskFlags) namesTask() bool { return f.task != "" || f.namesFiles() }

func (f *taskFlags) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&f.task, "task", "", "built-in task: ddi2011, ddi2013, ddi2013-ner or sample")
	flags.StringVar(&f.taskFile, "task-file", "", "a task's `file`, with the corpus that it names, in place of --task")
	flags.BoolVar(&f.acceptLoss, "accept-loss", false,
		"read your own corpus although some relations cannot be kept as they are")
	flags.StringArrayVar(&f.data, "data", nil, "a task's download, in place of --task; repeat it for each `zip`")
	flags.StringVar(&f.corpora, "corpora", "", "`folder` that holds the official archives; nothing is downloaded")
	flags.BoolVar(&f.offline, "offline", false, "download nothing")
}

// labelled returns a split with its gold.
func (f *taskFlags) labelled(cmd *cobra.Command, split string) (corpus.Task, *corpus.Split, error) {
	if f.namesFiles() {
		download, err := f.filesWith(cmd, split)
		if err != nil {
			return corpus.Task{}, nil, err
		}
		if download.Labelled[split] == nil {
			return corpus.Task{}, nil, fmt.Errorf("the %s split of this download is blind: it has no gold. "+
				"`ddiboard check` needs none, and the train download has a dev split with gold", split)
		}
		return download.Task, download.Labelled[split], nil
	}
	builtin, archives, err := f.builtin(cmd)
	if err != nil {
		return corpus.Task{}, nil, err
	}
	s, err := builtin.LoadSplit(cmd.Context(), archives, split)
	return builtin.Task, s, err
}

// blind returns a split as a system sees it.
func (f *taskFlags) blind(cmd *cobra.Command, split string) (corpus.Task, *corpus.Blind, error) {
	if f.namesFiles() {
		download, err := f.filesWith(cmd, split)
		if err != nil {
			return corpus.Task{}, nil, err
		}
		return download.Task, download.Blind[split], nil
	}
	task, s, err := f.labelled(cmd, split)
	if err != nil {
		return corpus.Task{}, nil, err
	}
	return task, s.Blind(task), nil
}

// filesWith is files for a command that needs one split.
func (f *taskFlags) filesWith(cmd *cobra.Command, split string) (*importer.Download, error) {
	all, err := f.files(cmd)
	switch {
	case err != nil || all.Blind[split] != nil:
		return all, err
	case f.taskFile != "":
		return nil, fmt.Errorf("%s has no %s split, only %s: choose with --split, or add it to the file's corpus",
			f.taskFile, split, splitNames(all))
	}
	return nil, fmt.Errorf("--data has no %s split, only %s: "+
		"choose with --split, or add its download with another --data", split, splitNames(all))
}

func splitNames(all *importer.Download) string {
	return strings.Join(slices.Sorted(maps.Keys(all.Blind)), " and ")
}

// files reads the corpus of --data or --task-file, once.
func (f *taskFlags) files(cmd *cobra.Command) (_ *importer.Download, err error) {
	switch {
	case f.read != nil:
	case f.taskFile != "":
		f.read, err = f.taskFileSplits(cmd)
	default:
		f.read, err = f.downloads()
	}
	return f.read, err
}

// downloads reads all that --data names as one download.
func (f *taskFlags) downloads() (*importer.Download, error) {
	var all *importer.Download
	for _, name := range f.data {
		download, err := importer.ReadDownload(importer.Source{Paths: []string{name}})
		if err != nil {
			return nil, fmt.Errorf("--data %s: %w", name, err)
		}
		all = cmp.Or(all, download)
		if want := cmp.Or(f.task, all.Task.Name); download.Task.Name != want {
			return nil, fmt.Errorf("--data %s is of task %s, not %s", name, download.Task.Name, want)
		}
		maps.Copy(all.Labelled, download.Labelled)
		maps.Copy(all.Blind, download.Blind)
	}
	return all, nil
}

// builtin returns the task that --task names, and where its archive is kept.
func (f *taskFlags) builtin(cmd *cobra.Command) (builtin.Task, builtin.Archives, error) {
	if f.task == "" {
		err := errors.New("name a task with --task or --task-file, or give its download with --data")
		return builtin.Task{}, builtin.Archives{}, err
	}
	builtinTask, err := builtin.Find(f.task)
	if err != nil {
		return builtin.Task{}, builtin.Archives{}, err
	}
	archives, err := f.archivesOf(cmd, builtinTask)
	return builtinTask, archives, err
}

func (f *taskFlags) archivesOf(cmd *cobra.Command, task builtin.Task) (builtin.Archives, error) {
	archives := builtin.Archives{Dir: f.corpora, Progress: downloadProgress(cmd.ErrOrStderr())}
	if task.Archive == "" || f.corpora != "" {
		return archives, nil
	}
	cache, err := os.UserCacheDir()
	if err != nil {
		return archives, fmt.Errorf("name a folder for the corpus with --corpora: %w", err)
	}
	archives.Dir, archives.Download = filepath.Join(cache, "ddiboard", "corpora"), !f.offline
	return archives, nil
}

// everySplit returns all the splits at hand: a built-in task's three, or those of the files.
func (f *taskFlags) everySplit(cmd *cobra.Command) (*importer.Download, error) {
	if f.namesFiles() {
		return f.files(cmd)
	}
	builtin, archives, err := f.builtin(cmd)
	if err != nil {
		return nil, err
	}
	c, err := builtin.Load(cmd.Context(), archives)
	if err != nil {
		return nil, err
	}
	return importer.DownloadOf(c, builtin.Task), nil
}
