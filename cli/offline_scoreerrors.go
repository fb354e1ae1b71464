package cli

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/scoring"
)

// errorFlags ask for a run's errors in place of its score. Each implies --errors.
type errorFlags struct {
	errors, csv bool
	filter      scoring.Filter
}

func (f *errorFlags) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.BoolVar(&f.errors, "errors", false, "list the run's errors in place of its score")
	flags.BoolVar(&f.csv, "csv", false, "list the errors as CSV")
	flags.StringVar((*string)(&f.filter.Kind), "kind", "",
		"list the errors of one kind: false-positive, false-negative, wrong-type or wrong-span")
	flags.StringVar(&f.filter.Label, "label", "", "list the errors whose gold or predicted label is this")
	flags.StringVar(&f.filter.Source, "source", "", "list the errors in one source, such as MedLine")
	flags.StringVar(&f.filter.Word, "word", "", "list the errors whose sentence holds this text")
}

func (f *errorFlags) wanted() bool { return f.errors || f.csv || f.filter != scoring.Filter{} }

// validate keeps a mistyped filter from passing for a run without errors.
func (f *errorFlags) validate(task corpus.Task, split *corpus.Split) error {
	var kinds, sources []string
	for _, kind := range scoring.ErrorKinds(task) {
		kinds = append(kinds, string(kind))
	}
	for _, doc := range split.Documents {
		if doc.Source != "" && !slices.Contains(sources, doc.Source) {
			sources = append(sources, doc.Source)
		}
	}
	if err := checkChoice("kind", string(f.filter.Kind), kinds, task); err != nil {
		return err
	}
	if err := checkChoice("label", f.filter.Label, scoring.LabelNames(task), task); err != nil {
		return err
	}
	return checkChoice("source", f.filter.Source, sources, task)
}

// checkChoice refuses a flag's value that is neither empty nor, in any letter case, one of the task's choices.
func checkChoice(flag, value string, choices []string, task corpus.Task) error {
	matches := func(choice string) bool { return strings.EqualFold(choice, value) }
	if value == "" || slices.ContainsFunc(choices, matches) {
		return nil
	}
	return fmt.Errorf("--%s %q is none of those that %s has: %s", flag, value, task.Name, strings.Join(choices, ", "))
}

func (f *errorFlags) print(w io.Writer, task corpus.Task, table *scoring.Table, asJSON bool) error {
	mistakes := table.Errors(f.filter)
	switch {
	case asJSON:
		return printJSON(w, mistakes)
	case f.csv:
		return scoring.WriteErrors(w, task, mistakes)
	}
	printMistakes(w, mistakes)
	fmt.Fprintf(w, "Errors: %d\n", len(mistakes))
	return nil
}

// printMistakes puts the two drugs, or the gold mention, in [brackets], and a predicted mention in {braces}.
func printMistakes(w io.Writer, mistakes []scoring.Mistake) {
	for _, m := range mistakes {
		var sentence strings.Builder
		inBrackets, inBraces := false, false
		// The empty segment at the end closes what is open.
		for _, segment := range append(slices.Clone(m.Segments), scoring.Segment{}) {
			brackets := segment.Mark != "" && segment.Mark != scoring.MarkPredicted
			braces := segment.Mark == scoring.MarkPredicted || segment.Mark == scoring.MarkBoth
			if inBraces && !braces {
				sentence.WriteString("}")
			}
			if inBrackets && !brackets {
				sentence.WriteString("]")
			}
			if brackets && !inBrackets {
				sentence.WriteString("[")
			}
			if braces && !inBraces {
				sentence.WriteString("{")
			}
			sentence.WriteString(segment.Text)
			inBrackets, inBraces = brackets, braces
		}
		fmt.Fprintf(w, "%s  %s: gold %s, predicted %s\n  %s\n\n",
			m.ID, m.Kind.Words(), m.Gold, m.Predicted, strings.Join(strings.Fields(sentence.String()), " "))
	}
}
