package cli

import (
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/scoring"
)

// scoringFlags are those of the commands that read run files.
type scoringFlags struct {
	taskFlags
	split string
	json  bool
}

func (f *scoringFlags) register(cmd *cobra.Command) {
	f.taskFlags.register(cmd)
	cmd.Flags().StringVar(&f.split, "split", corpus.Test, "split that the run is on: train, dev or test")
	cmd.Flags().BoolVar(&f.json, "json", false, "print JSON, with unrounded figures")
}

// reader returns a reader whose refusals say where unknown ids belong.
func (f *scoringFlags) reader(cmd *cobra.Command, task corpus.Task, blind *corpus.Blind) *scoring.Reader {
	return scoring.NewReader(task, blind, scoring.WithLocator(func(id string) string { return f.locate(cmd, task, id) }))
}

// locate looks for an id in the task's other splits, then in the other built-in
// tasks. It downloads nothing, and passes over what it cannot load.
func (f *scoringFlags) locate(cmd *cobra.Command, task corpus.Task, id string) string {
	places := []taskFlags{f.taskFlags}
	if f.task != "" {
		for _, builtin := range corpus.Builtins() {
			if builtin.Name != task.Name {
				places = append(places, taskFlags{task: builtin.Name, corpora: f.corpora, offline: true})
			}
		}
	}
	for _, place := range places {
		for _, split := range []string{corpus.Test, corpus.Dev, corpus.Train} {
			if place.task == f.task && split == f.split {
				continue
			}
			if home, blind, err := place.blind(cmd, split); err == nil && scoring.Holds(blind, id) {
				return fmt.Sprintf("the %s split of %s", split, home.Name)
			}
		}
	}
	return ""
}

// loadRunFile returns the bytes of a file, or for "-" of standard input. It
// stops just past the limit, which leaves the refusal to the reader.
func loadRunFile(cmd *cobra.Command, path string) ([]byte, error) {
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
	return io.ReadAll(io.LimitReader(source, scoring.MaxFileSize+1))
}

// readRunFile returns the run at path. Its error names the file.
func readRunFile(cmd *cobra.Command, reader *scoring.Reader, path string) (*scoring.Run, error) {
	file, err := loadRunFile(cmd, path)
	if err != nil {
		return nil, err
	}
	run, err := reader.Read(file)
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
