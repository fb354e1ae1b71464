package cli

import (
	"fmt"
	"io"
	"os"
	"sync"

	"github.com/spf13/cobra"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/builtin"
	"github.com/ddiboard/ddiboard/corpus/importer"
	"github.com/ddiboard/ddiboard/internal/tempfile"
	"github.com/ddiboard/ddiboard/scoring"
	"github.com/ddiboard/ddiboard/scoring/runfile"
)

// scoringFlags are those of the commands that read run files.
type scoringFlags struct {
	taskFlags
	split  string
	layout string
	json   bool
	// asUpload holds a file to the limit that a server would.
	asUpload bool
}

func (f *scoringFlags) register(cmd *cobra.Command) {
	f.taskFlags.register(cmd)
	cmd.Flags().StringVar(&f.split, "split", corpus.Test, "split that the run is on: train, dev or test")
	cmd.Flags().StringVar(&f.layout, "layout", "", layoutUsage)
	cmd.Flags().BoolVar(&f.json, "json", false, "print JSON, with unrounded figures")
}

var layoutUsage = "`name` of the run's layout, in place of recognising it: " + runfile.LayoutNames()

// takesRuns is cobra.ExactArgs with a message that says what the arguments are.
func takesRuns(n int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) == n {
			return nil
		}
		wanted := map[int]string{1: "one run file", 2: "two run files"}[n]
		return fmt.Errorf("%s takes %s, and was given %d. For example:\n%s", cmd.Name(), wanted, len(args), cmd.Example)
	}
}

// reader returns a reader whose refusals say where unknown ids belong.
func (f *scoringFlags) reader(cmd *cobra.Command, task corpus.Task, blind *corpus.Blind) *scoring.Reader {
	tasks := sync.OnceValue(func() []*importer.Download { return f.tasksAtHand(cmd, task) })
	return scoring.NewReader(task, blind, scoring.WithLocator(func(id string) string {
		for _, other := range tasks() {
			for _, split := range []string{corpus.Test, corpus.Dev, corpus.Train} {
				home := other.Blind[split]
				elsewhere := other.Task.Name != task.Name || split != f.split
				if home != nil && elsewhere && scoring.Holds(home, id) {
					return fmt.Sprintf("the %s split of %s", split, other.Task.Name)
				}
			}
		}
		return ""
	}))
}

// tasksAtHand are the task itself, then the other built-in ones. It downloads
// nothing, and passes over what it cannot load.
func (f *scoringFlags) tasksAtHand(cmd *cobra.Command, task corpus.Task) (tasks []*importer.Download) {
	places := []taskFlags{f.taskFlags}
	for _, builtinTask := range builtin.All() {
		if f.task != "" && f.taskFile == "" && builtinTask.Name != task.Name {
			places = append(places, taskFlags{task: builtinTask.Name, corpora: f.corpora, offline: true})
		}
	}
	for _, place := range places {
		if all, err := place.everySplit(cmd); err == nil {
			tasks = append(tasks, all)
		}
	}
	return tasks
}

// loadRunFile returns the bytes of a file, or for "-" of standard input. They lie in the buffer.
// It stops just past the limit, which leaves the refusal to the reader.
func loadRunFile(cmd *cobra.Command, path string, limit int64, buffer *tempfile.Buffer) ([]byte, error) {
	source := cmd.InOrStdin()
	if path != "-" {
		file, err := os.Open(path)
		if err != nil {
			return nil, err
		}
		defer file.Close()
		if info, err := file.Stat(); err == nil && info.IsDir() {
			return nil, fmt.Errorf("%s is a folder; give the run file, or a zip of the folder", path)
		}
		source = file
	}
	if _, err := io.Copy(buffer, io.LimitReader(source, limit+1)); err != nil {
		return nil, err
	}
	return buffer.Take()
}

// readRunFile returns the run at path. Its error names the file.
func (f *scoringFlags) readRunFile(
	cmd *cobra.Command, task corpus.Task, reader *scoring.Reader, path string,
) (*scoring.Run, error) {
	layout, err := runfile.ParseLayout(task, f.layout)
	if err != nil {
		return nil, fmt.Errorf("--layout: %w", err)
	}
	limit := reader.LenientBytes()
	if f.asUpload {
		limit = reader.MaxBytes()
	}
	var buffer tempfile.Buffer
	defer buffer.Close()
	file, err := loadRunFile(cmd, path, limit, &buffer)
	if err != nil {
		return nil, err
	}
	run, err := reader.ReadWith(file, scoring.ReadOptions{Layout: layout, MaxBytes: limit})
	if err != nil {
		return nil, fmt.Errorf("%s: %w", runFileName(path), err)
	}
	return run, nil
}

func runFileName(path string) string {
	if path == "-" {
		return "standard input"
	}
	return path
}
