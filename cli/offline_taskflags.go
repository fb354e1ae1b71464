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
	task    string
	corpora string
	offline bool
	data    []string
	read    *importer.Download
}

func (f *taskFlags) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&f.task, "task", "", "built-in task: ddi2011, ddi2013, ddi2013-ner or sample")
	flags.StringArrayVar(&f.data, "data", nil,
		"a task's xml or jsonl download, in place of --task; repeat it for each `zip`")
	flags.StringVar(&f.corpora, "corpora", "", "`folder` that holds the official archives; nothing is downloaded")
	flags.BoolVar(&f.offline, "offline", false, "download nothing")
}

// labelled returns a split with its gold.
func (f *taskFlags) labelled(cmd *cobra.Command, split string) (corpus.Task, *corpus.Split, error) {
	if len(f.data) > 0 {
		download, err := f.download(split)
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
	if len(f.data) > 0 {
		download, err := f.download(split)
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

// download returns what --data names, which must hold the split.
func (f *taskFlags) download(split string) (*importer.Download, error) {
	download, err := f.downloads()
	if err == nil && download.Blind[split] == nil {
		return nil, fmt.Errorf("--data has no %s split, only %s: "+
			"choose with --split, or add its download with another --data",
			split, strings.Join(slices.Sorted(maps.Keys(download.Blind)), " and "))
	}
	return download, err
}

// downloads reads all that --data names, once, as one download.
func (f *taskFlags) downloads() (*importer.Download, error) {
	if f.read != nil {
		return f.read, nil
	}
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
	f.read = all
	return all, nil
}

// builtin returns the task that --task names, and where its archive is kept.
func (f *taskFlags) builtin(cmd *cobra.Command) (builtin.Task, builtin.Archives, error) {
	archives := builtin.Archives{Dir: f.corpora, Progress: downloadProgress(cmd.ErrOrStderr())}
	if f.task == "" {
		return builtin.Task{}, archives, errors.New("name a task with --task, or give its download with --data")
	}
	builtinTask, err := builtin.Find(f.task)
	if err != nil || builtinTask.Archive == "" || f.corpora != "" {
		return builtinTask, archives, err
	}
	cache, err := os.UserCacheDir()
	if err != nil {
		return builtinTask, archives, fmt.Errorf("name a folder for the corpus with --corpora: %w", err)
	}
	archives.Dir, archives.Download = filepath.Join(cache, "ddiboard", "corpora"), !f.offline
	return builtinTask, archives, nil
}

// everySplit returns all the splits at hand: a built-in task's three, or those of the downloads.
func (f *taskFlags) everySplit(cmd *cobra.Command) (*importer.Download, error) {
	if len(f.data) > 0 {
		return f.downloads()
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
