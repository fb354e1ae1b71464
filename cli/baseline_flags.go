package cli

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"

	"github.com/ddiboard/ddiboard/baselines"
	"github.com/ddiboard/ddiboard/baselines/model"
	"github.com/ddiboard/ddiboard/baselines/prep"
	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/builtin"
	"github.com/ddiboard/ddiboard/internal/memory"
)

// baselineFlags are the flags of every command that trains or predicts.
type baselineFlags struct {
	taskFlags
	threads uint16
	parses  string
}

func (f *baselineFlags) register(cmd *cobra.Command) {
	f.taskFlags.register(cmd)
	cmd.Flags().Uint16Var(&f.threads, "threads", 0,
		"the most `cores` to use (default all); it does not change the result")
	cmd.Flags().StringVar(&f.parses, "parses", "", "dependency parses of the task's sentences, as a CoNLL-U `file`")
}

// options also returns the function that clears the progress bar.
func (f *baselineFlags) options(cmd *cobra.Command) (opts model.Options, clearBar func(), err error) {
	bars := &stageBars{w: cmd.ErrOrStderr()}
	opts = model.Options{
		Seed: model.DefaultSeed, Threads: int(f.threads), Memory: memory.Limit(), Progress: bars.show,
		Offline: f.offline || f.corpora != "",
	}
	if f.parses == "" {
		return opts, bars.clear, nil
	}
	file, err := os.Open(f.parses)
	if err != nil {
		return opts, nil, fmt.Errorf("--parses: %w", err)
	}
	defer file.Close()
	if opts.Parses, err = prep.ReadParses(file); err != nil {
		return opts, nil, fmt.Errorf("--parses %s: %w", f.parses, err)
	}
	return opts, bars.clear, nil
}

// trainingData is the train and dev splits of the task. It does not read the test split.
func (f *taskFlags) trainingData(cmd *cobra.Command) (model.Data, error) {
	task, train, err := f.labelled(cmd, corpus.Train)
	if err != nil {
		return model.Data{}, err
	}
	data := model.Data{Task: task, Train: train, Dev: &corpus.Split{Name: corpus.Dev}}
	if f.read != nil && f.read.Labelled[corpus.Dev] == nil {
		return data, nil // the download of a corpus too small for a dev split
	}
	_, data.Dev, err = f.labelled(cmd, corpus.Dev)
	return data, err
}

// checkOut finds what is wrong with --out before the work is done, not after.
func (f *baselineFlags) checkOut(out string, inputs ...string) error {
	if out == "-" {
		return nil
	}
	if out == "" {
		return errors.New("name the file to write with --out")
	}
	info, err := os.Stat(out)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		if _, err = os.Stat(filepath.Dir(out)); err != nil {
			return fmt.Errorf("--out %s: there is no folder %s", out, filepath.Dir(out))
		}
		return nil
	case err != nil:
		return fmt.Errorf("--out: %w", err)
	case info.IsDir():
		return fmt.Errorf("--out %s is a folder: name a file", out)
	}
	return refuseOverwriting(out, slices.Concat(inputs, []string{f.parses}, f.inputs()))
}

func refuseOverwriting(out string, inputs []string) error {
	info, err := os.Stat(out)
	if err != nil {
		return nil //nolint:nilerr // nothing is there to lose
	}
	for _, name := range inputs {
		if input, err := os.Stat(name); err == nil && os.SameFile(info, input) {
			return fmt.Errorf("--out %s is also an input, and would be lost: name another file", out)
		}
	}
	return nil
}

func writeOut(cmd *cobra.Command, out string, content []byte) error {
	if out == "-" {
		_, err := cmd.OutOrStdout().Write(content)
		return err
	}
	return os.WriteFile(out, content, 0o666)
}

func readModelFile(path string) (*baselines.Trained, error) {
	file, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	trained, err := baselines.Load(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	// The oldest files do not say whether their task is about drugs.
	if task, err := builtin.Find(trained.Task.Name); err == nil {
		trained.Task.Drugs = task.Drugs
	}
	return trained, nil
}

// stageBars draws a progress bar for each stage in turn.
type stageBars struct {
	w    io.Writer
	bar  *progressbar.ProgressBar
	last model.Progress
}

func (s *stageBars) show(p model.Progress) {
	if s.bar == nil || p.Stage != s.last.Stage || p.Total != s.last.Total || p.Done < s.last.Done {
		s.clear()
		s.bar = newProgressBar(s.w, int64(max(p.Total, 1)), p.Stage)
	}
	if p.Note != s.last.Note {
		s.bar.Describe(p.Stage + " " + p.Note)
	}
	s.last = p
	_ = s.bar.Set(p.Done) // a bar that cannot be drawn is no reason to stop
}

func (s *stageBars) clear() {
	if s.bar != nil {
		_ = s.bar.Close()
	}
	s.bar, s.last = nil, model.Progress{}
}
