package cli

import (
	"flag"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/ddiboard/ddiboard/baselines"
	"github.com/ddiboard/ddiboard/baselines/model"
	"github.com/ddiboard/ddiboard/baselines/prep"
)

func newBaselineCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "baseline",
		Short: "Train the built-in systems, and make runs with them",
		Long:  "Train the built-in systems, and make runs with them.\n\n" + prep.TaggerCredit,
		Args:  noArgs,
		RunE:  func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	cmd.AddCommand(
		newBaselineListCommand(),
		newBaselineRunCommand(),
		newBaselineTrainCommand(),
		newBaselinePredictCommand(),
		newBaselineSearchCommand(),
		newBaselineExperimentCommand(),
		newBaselineFeaturesCommand(),
		newBaselineFilterCommand(),
	)
	return cmd
}

// forEachBaseline gives cmd a subcommand for each baseline, which has cmd's
// flags and the baseline's own settings.
func forEachBaseline(cmd *cobra.Command, run func(*cobra.Command, model.Baseline) error) *cobra.Command {
	cmd.PersistentFlags().AddFlagSet(cmd.Flags())
	cmd.Args = cobra.ArbitraryArgs
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if len(args) == 0 {
			return fmt.Errorf("name a baseline, as in `%s svm`: `ddiboard baseline list` shows them", cmd.CommandPath())
		}
		_, err := baselines.Find(strings.Join(args, " "))
		return err
	}
	for _, b := range baselines.All() {
		about := b.Describe()
		named := &cobra.Command{
			Use:   about.Name,
			Short: about.Summary,
			Long:  about.About,
			Args:  noArgs,
			RunE:  func(cmd *cobra.Command, _ []string) error { return run(cmd, b) },
		}
		if configurable, ok := b.(model.Configurable); ok {
			settings := flag.NewFlagSet(about.Name, flag.ContinueOnError)
			configurable.Flags(settings)
			named.Flags().AddGoFlagSet(settings)
		}
		cmd.AddCommand(named)
	}
	return cmd
}
