package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/ddiboard/ddiboard/baselines"
	"github.com/ddiboard/ddiboard/baselines/model"
	"github.com/ddiboard/ddiboard/scoring"
)

// trainingFlags are shared by `baseline train` and `baseline run`.
type trainingFlags struct {
	baselineFlags
	seed uint64
	out  string
}

func (f *trainingFlags) register(cmd *cobra.Command) {
	f.baselineFlags.register(cmd)
	cmd.Flags().Uint64Var(&f.seed, "seed", model.DefaultSeed, "the same `number` gives the same run")
}

// train trains a baseline and hands it to finish, which writes --out. A slow
// baseline keeps a checkpoint beside that file until finish has succeeded.
func (f *trainingFlags) train(
	cmd *cobra.Command, b model.Baseline, data model.Data, finish func(*baselines.Trained, model.Options) error,
) error {
	if err := f.checkOut(f.out); err != nil {
		return err
	}
	opts, clearBar, err := f.options(cmd)
	if err != nil {
		return err
	}
	defer clearBar()
	opts.Seed = f.seed
	checkpoint := model.CheckpointFile(f.out + ".checkpoint")
	info, err := os.Stat(f.out)
	if isFile := err != nil || info.Mode().IsRegular(); b.Describe().Slow && f.out != "-" && isFile {
		opts.Checkpoint = checkpoint
		announceCheckpoint(cmd.ErrOrStderr(), checkpoint)
	}
	trained, err := baselines.Train(cmd.Context(), b, data, opts)
	clearBar()
	if err == nil {
		err = finish(trained, opts)
	}
	saved := checkpoint.Saved()
	resumable := opts.Checkpoint != nil && len(saved) > 0
	switch {
	case err == nil && resumable:
		return checkpoint.Remove()
	case err == nil || cmd.Context().Err() == nil:
		return err
	case resumable:
		return fmt.Errorf("stopped: the same command resumes from %s", strings.Join(saved, " and "))
	}
	return errors.New("stopped, with nothing written")
}

// announceCheckpoint gives whoever has mistyped a setting an epoch in which to stop.
func announceCheckpoint(w io.Writer, checkpoint model.CheckpointFile) {
	if saved := checkpoint.Saved(); len(saved) > 0 {
		fmt.Fprintf(w, "Found %s. With the same data and settings, training resumes. With others, it starts again.\n",
			strings.Join(saved, " and "))
	}
}

func newBaselineTrainCommand() *cobra.Command {
	var flags trainingFlags
	var asJSON bool
	cmd := &cobra.Command{
		Use:     "train NAME --out MODEL",
		Short:   "Train a baseline, and save the model",
		Example: "  ddiboard baseline train svm --task ddi2013 --out svm.model",
	}
	flags.register(cmd)
	cmd.Flags().StringVar(&flags.out, "out", "", "the model `file` to write")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the training report as JSON")
	return forEachBaseline(cmd, func(cmd *cobra.Command, b model.Baseline) error {
		if flags.out == "-" {
			return errors.New("a model is not text: name a file with --out")
		}
		data, err := flags.trainingData(cmd)
		if err != nil {
			return err
		}
		return flags.train(cmd, b, data, func(trained *baselines.Trained, _ model.Options) error {
			file, err := trained.Encode()
			if err != nil {
				return err
			}
			if err := writeOut(cmd, flags.out, file); err != nil {
				return err
			}
			if asJSON {
				return printJSON(cmd.OutOrStdout(), trained.Header)
			}
			printTraining(cmd.OutOrStdout(), trained.Header)
			return nil
		})
	})
}

func printTraining(w io.Writer, header model.Header) {
	fmt.Fprintf(w, "Trained %s on %s with seed %d.\n", header.Baseline, header.Task.Name, header.Seed)
	for _, setting := range header.Report.Settings {
		fmt.Fprintf(w, "  %s: %s\n", setting.Name, setting.Value)
	}
	if f1 := header.Report.DevF1; f1 != nil {
		fmt.Fprintf(w, "  %s on dev, before training on it: %s\n", scoring.RankingTitle(header.Task), fourPlaces(*f1))
	}
}
