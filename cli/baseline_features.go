package cli

import (
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/ddiboard/ddiboard/baselines/learn"
	"github.com/ddiboard/ddiboard/baselines/prep"
)

func newBaselineFeaturesCommand() *cobra.Command {
	var flags baselineFlags
	cmd := &cobra.Command{
		Use:   "features",
		Short: "Print the svm's training examples, for another learner",
		Long: "Print the svm's training examples in the SVMlight format: " +
			"the pairs of train and dev that the negative filter keeps.\n" +
			"Class 0 is no relation, qid is the document, and the comment holds the pair's id, split and weight.",
		Example: "  ddiboard baseline features --task ddi2013 > features.txt",
		Args:    noArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			data, err := flags.trainingData(cmd)
			if err != nil {
				return err
			}
			if task := data.Task; !slices.Contains(learn.Kinds(), task.Kind) || !task.GivesMentions() {
				return fmt.Errorf("%s has no pairs to find features of: its kind is %s, and it gives no mentions",
					task.Name, task.Kind)
			}
			opts, clearBar, err := flags.options(cmd)
			if err != nil {
				return err
			}
			examples, err := learn.NewExamples(cmd.Context(), data, prep.FilterBoth, opts)
			clearBar()
			if err != nil {
				return err
			}
			return examples.WriteSVMLight(cmd.OutOrStdout())
		},
	}
	flags.register(cmd)
	return cmd
}
