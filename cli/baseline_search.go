package cli

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"slices"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/ddiboard/ddiboard/baselines/bilstm"
	"github.com/ddiboard/ddiboard/baselines/bilstm/study"
	"github.com/ddiboard/ddiboard/baselines/model"
)

// studyFlags are shared by `baseline search` and `baseline experiment`.
type studyFlags struct {
	baselineFlags
	settings bilstm.Baseline
	out      string
	asJSON   bool
}

// register leaves out the network's flags that the study varies itself.
func (f *studyFlags) register(cmd *cobra.Command, varied ...string) {
	f.baselineFlags.register(cmd)
	cmd.Flags().StringVar(&f.out, "out", "", "the `folder` that keeps the work, and from which it resumes")
	cmd.Flags().BoolVar(&f.asJSON, "json", false, "print JSON")
	f.settings = *bilstm.New()
	settings := flag.NewFlagSet("bilstm", flag.ContinueOnError)
	f.settings.Flags(settings)
	settings.VisitAll(func(setting *flag.Flag) {
		if !slices.Contains(varied, setting.Name) {
			cmd.Flags().AddGoFlag(setting)
		}
	})
}

// runStudy does a study's work and prints its result.
func runStudy[T any](
	cmd *cobra.Command, f *studyFlags, work func(model.Data, model.Options) (T, error), printText func(io.Writer, T),
) error {
	if f.out == "" || f.out == "-" {
		return errors.New("name a folder for the work with --out")
	}
	data, err := f.trainingData(cmd)
	if err != nil {
		return err
	}
	if !f.settings.Describe().Fits(data.Task) {
		return fmt.Errorf("bilstm labels pairs, and the kind of %s is %s", data.Task.Name, data.Task.Kind)
	}
	opts, clearBar, err := f.options(cmd)
	if err != nil {
		return err
	}
	result, err := work(data, opts)
	clearBar()
	switch {
	case err != nil && cmd.Context().Err() != nil:
		return fmt.Errorf("stopped: the same command resumes from %s", f.out)
	case err != nil:
		return err
	case f.asJSON:
		return printJSON(cmd.OutOrStdout(), result)
	}
	printText(cmd.OutOrStdout(), result)
	return nil
}

func newBaselineSearchCommand() *cobra.Command {
	var flags studyFlags
	var trials int
	var seed uint64
	cmd := &cobra.Command{
		Use:   "search --out FOLDER",
		Short: "Try random settings of bilstm, and rank them on dev",
		Long: "Try random settings of bilstm, and rank them on dev. " +
			"The first trial has the default settings; the others " +
			"draw --hidden, --rate, --dropout and --batch. The test split plays no part.",
		Example: "  ddiboard baseline search --task ddi2013 --trials 20 --out search",
		Args:    noArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return runStudy(cmd, &flags, func(data model.Data, opts model.Options) ([]study.Trial, error) {
				opts.Seed = seed
				return study.Search(cmd.Context(), flags.out, flags.settings, trials, data, opts)
			}, printTrials)
		},
	}
	flags.register(cmd, append(study.Drawn(), "final-epochs")...)
	cmd.Flags().IntVar(&trials, "trials", 20, "how many settings to try")
	cmd.Flags().Uint64Var(&seed, "seed", model.DefaultSeed, "the same `number` gives the same search")
	return cmd
}

func printTrials(w io.Writer, trials []study.Trial) {
	rows := [][]string{{"Trial", "Hidden", "Rate", "Dropout", "Batch", "Best epoch", "Dev F1"}}
	for _, t := range trials {
		s := t.Settings
		rows = append(rows, []string{
			strconv.Itoa(t.Number), strconv.Itoa(s.Hidden), fourPlaces(s.Rate), fmt.Sprintf("%.2f", s.Dropout),
			strconv.Itoa(s.Batch), strconv.Itoa(t.Epoch), fourPlaces(t.DevF1),
		})
	}
	printFigures(w, rows)
	best := trials[0].Settings
	fmt.Fprintf(w, "Best on dev: --hidden %d --rate %v --dropout %v --batch %d\n",
		best.Hidden, best.Rate, best.Dropout, best.Batch)
	fmt.Fprintln(w, "The best of many trials owes part of its figure to luck: try it with other seeds.")
}
