package cli

import (
	"bytes"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/ddiboard/ddiboard/baselines"
	"github.com/ddiboard/ddiboard/baselines/model"
	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/builtin"
	"github.com/ddiboard/ddiboard/scoring"
)

func newBaselinePredictCommand() *cobra.Command {
	var flags baselineFlags
	var modelFile, split, out string
	cmd := &cobra.Command{
		Use:   "predict --model MODEL",
		Short: "Write the run of a saved model",
		Long: "Write the run of a saved model. " +
			"Unless a flag names another, the task is the one that it was trained on.",
		Example: "  ddiboard baseline predict --model svm.model --out run.txt",
		Args:    noArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if err := flags.checkOut(out, modelFile); err != nil {
				return err
			}
			trained, err := readModelFile(modelFile)
			if err != nil {
				return err
			}
			if _, err := builtin.Find(trained.Task.Name); err == nil && !flags.namesTask() {
				flags.task = trained.Task.Name
			}
			task, blind, err := flags.blind(cmd, split)
			if err != nil {
				return err
			}
			if split != corpus.Test && task.Name == trained.Task.Name {
				fmt.Fprintf(cmd.ErrOrStderr(),
					"The model has seen the answers of %s, so this run will score too well. "+
						"`baseline run --split dev` makes a fair one.\n", split)
			}
			opts, clearBar, err := flags.options(cmd)
			if err != nil {
				return err
			}
			defer clearBar()
			return writeBaselineRun(cmd, out, trained, task, blind, opts)
		},
	}
	flags.register(cmd)
	cmd.Flags().StringVar(&modelFile, "model", "", "the `file` that baseline train wrote")
	cmd.Flags().StringVar(&split, "split", corpus.Test, "the split to answer")
	cmd.Flags().StringVar(&out, "out", "-", "the run `file` to write, or - for standard output")
	cobra.CheckErr(cmd.MarkFlagRequired("model"))
	return cmd
}

func writeBaselineRun(
	cmd *cobra.Command, out string, trained *baselines.Trained,
	task corpus.Task, blind *corpus.Blind, opts model.Options,
) error {
	answers, err := trained.Predict(cmd.Context(), task, blind, opts)
	if err != nil {
		return err
	}
	var run bytes.Buffer
	if err := scoring.WriteRun(&run, task, blind, answers); err != nil {
		return err
	}
	return writeOut(cmd, out, run.Bytes())
}
