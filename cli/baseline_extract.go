package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"unicode/utf8"

	"github.com/spf13/cobra"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/ddiboard/ddiboard/baselines"
	"github.com/ddiboard/ddiboard/baselines/extract"
	"github.com/ddiboard/ddiboard/baselines/model"
	"github.com/ddiboard/ddiboard/corpus"
)

type extractFlags struct {
	taskFlags
	entities, relations string
	evaluate, json      bool
}

func newExtractCommand() *cobra.Command {
	var flags extractFlags
	cmd := &cobra.Command{
		Use:   "extract FILE",
		Short: "Find mentions and their relations in plain text",
		Long: "Find mentions and their relations in plain text: by default, drugs and their interactions.\n" +
			"FILE is one document, or \"-\" for standard input.\n" +
			"A model that is not given is trained first, on ddi2013 unless another task is named.\n\n" +
			extract.Disclaimer,
		Example: "  echo 'Aspirin may increase the effect of warfarin.' | ddiboard extract -\n" +
			"  ddiboard extract --entities crf.model --relations svm.model label.txt\n" +
			"  ddiboard extract --evaluate --task ddi2013",
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if !flags.namesTask() {
				flags.task = "ddi2013"
			}
			switch {
			case flags.evaluate && len(args) > 0:
				return errors.New("--evaluate reads the task's test split, and takes no file")
			case flags.evaluate:
				return flags.runEvaluation(cmd)
			case len(args) == 0:
				return errors.New(`name a text file, or "-" for standard input`)
			}
			return flags.runExtraction(cmd, args[0])
		},
	}
	flags.register(cmd)
	cmd.Flags().StringVar(&flags.entities, "entities", "", "the model `file` that finds mentions (default: train crf)")
	cmd.Flags().StringVar(&flags.relations, "relations", "",
		"the model `file` that finds relations (default: train svm)")
	cmd.Flags().BoolVar(&flags.evaluate, "evaluate", false,
		"score the two models on the raw text of the task's test split")
	cmd.Flags().BoolVar(&flags.json, "json", false, "print JSON")
	return cmd
}

func (f *extractFlags) runExtraction(cmd *cobra.Command, path string) error {
	limits := extract.FileLimits()
	text, err := readText(cmd, path, limits.TextLength)
	if err != nil {
		return err
	}
	if err := limits.Check(text); err != nil {
		return fmt.Errorf("%s: %w", runFileName(path), err)
	}
	pipeline, err := f.pipeline(cmd)
	if err != nil {
		return err
	}
	pipeline.AllCores = true
	task := pipeline.task
	result, err := pipeline.Extract(cmd.Context(), text, limits)
	if err != nil {
		return fmt.Errorf("%s: %w", runFileName(path), err)
	}
	if task.Drugs {
		defer fmt.Fprintln(cmd.ErrOrStderr(), extract.Disclaimer)
	}
	if f.json {
		return printJSON(cmd.OutOrStdout(), result)
	}
	printExtraction(cmd.OutOrStdout(), task, result)
	return nil
}

func (f *extractFlags) runEvaluation(cmd *cobra.Command) error {
	task, gold, err := f.labelled(cmd, corpus.Test)
	if err != nil {
		return err
	}
	pipeline, err := f.pipeline(cmd)
	if err != nil {
		return err
	}
	pipeline.AllCores = true
	bars := &stageBars{w: cmd.ErrOrStderr()}
	evaluation, err := pipeline.Evaluate(cmd.Context(), task, gold, model.Options{Progress: bars.show})
	bars.clear()
	if err != nil {
		return err
	}
	if f.json {
		return printJSON(cmd.OutOrStdout(), evaluation)
	}
	printEvaluation(cmd.OutOrStdout(), task, evaluation)
	return nil
}

// A taskPipeline also has the task whose relations it finds.
type taskPipeline struct {
	*extract.Pipeline
	task corpus.Task
}

func (f *extractFlags) pipeline(cmd *cobra.Command) (_ *taskPipeline, err error) {
	var entities, relations *baselines.Trained
	if f.entities != "" {
		if entities, err = readModelFile(f.entities); err != nil {
			return nil, err
		}
	}
	if f.relations != "" {
		if relations, err = readModelFile(f.relations); err != nil {
			return nil, err
		}
	}
	if entities != nil && relations != nil {
		pipeline, err := extract.New(entities, relations)
		return &taskPipeline{pipeline, relations.Task}, err
	}
	data, err := f.trainingData(cmd)
	if err != nil {
		return nil, err
	}
	task := data.Task
	if relations != nil {
		task = relations.Task
	}
	if relations == nil && (!task.Kind.AsksRelations() || task.Kind.RelatesConcepts()) {
		return nil, fmt.Errorf("%s is of the kind %s, and has no relations between mentions to learn",
			task.Name, task.Kind)
	}
	fmt.Fprintf(cmd.ErrOrStderr(), "Training on %s first. "+
		"To skip this, give --entities and --relations the files of `ddiboard baseline train`.\n", data.Task.Name)
	bars := &stageBars{w: cmd.ErrOrStderr()}
	defer bars.clear()
	opts := model.Options{Seed: model.DefaultSeed, Progress: bars.show}
	pipeline, err := extract.Complete(cmd.Context(), entities, relations, data, opts)
	return &taskPipeline{pipeline, task}, err
}

// readText stops once it surely has more than most characters, which leaves the refusal to the limits.
func readText(cmd *cobra.Command, path string, most int) (string, error) {
	source := cmd.InOrStdin()
	if path != "-" {
		file, err := os.Open(path)
		if err != nil {
			return "", err
		}
		defer file.Close()
		source = file
	}
	decoded := transform.NewReader(source, unicode.BOMOverride(transform.Nop))
	text, err := io.ReadAll(io.LimitReader(decoded, int64(most+1)*utf8.UTFMax))
	return string(text), err
}
