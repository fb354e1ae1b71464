package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/ddiboard/ddiboard/baselines"
	"github.com/ddiboard/ddiboard/baselines/model"
	"github.com/ddiboard/ddiboard/corpus"
)

func newBaselineRunCommand() *cobra.Command {
	var flags trainingFlags
	var split string
	cmd := &cobra.Command{
		Use:   "run NAME",
		Short: "Train a baseline, and write its run on the test split",
		Long:  "Train a baseline, and write its run on the test split in the task's official format.",
		Example: "  ddiboard baseline run svm --task ddi2013 --out run.txt\n" +
			"  ddiboard baseline run forest --data train.zip --data test.zip --out run.txt",
	}
	flags.register(cmd)
	cmd.Flags().StringVar(&flags.out, "out", "-", "the run `file` to write, or - for standard output")
	cmd.Flags().StringVar(&split, "split", corpus.Test,
		"the split to answer: test, or dev, which is then kept out of training")
	return forEachBaseline(cmd, func(cmd *cobra.Command, b model.Baseline) error {
		if split != corpus.Test && split != corpus.Dev {
			return fmt.Errorf("--split %s: want test or dev", split)
		}
		data, err := flags.trainingData(cmd)
		if err != nil {
			return err
		}
		task, blind, err := flags.blind(cmd, split)
		if err != nil {
			return err
		}
		if split == corpus.Dev {
			data = data.WithoutDev()
		}
		return flags.train(cmd, b, data, func(trained *baselines.Trained, opts model.Options) error {
			if split == corpus.Dev {
				trained.Report.DevF1 = nil // it is of the stand-in, and would be taken for this run's score
			}
			printTraining(cmd.ErrOrStderr(), trained.Header)
			return writeBaselineRun(cmd, flags.out, trained, task, blind, opts)
		})
	})
}
