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
		"list the errors of one kind: "+
			"false-positive, false-negative, wrong-type, wrong-span, wrong-direction or wrong-novelty")
	flags.StringVar(&f.filter.Label, "label", "", "list the errors whose gold or predicted label is this")
	flags.StringVar(&f.filter.Source, "source", "", "list the errors in one source, such as MedLine")
	flags.StringVar(&f.filter.Word, "word", "", "list the errors with this text, or this concept id")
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
	printMistakes(w, task, mistakes)
	fmt.Fprintf(w, "Errors: %d\n", len(mistakes))
	return nil
}

func printMistakes(w io.Writer, task corpus.Task, mistakes []scoring.Mistake) {
	// The marks show no direction, and a concept that no mention names has none.
	named := task.Directed || task.Kind.RelatesConcepts() || task.Kind.AsksConcepts()
	for _, m := range mistakes {
		fmt.Fprintf(w, "%s  %s: gold %s, predicted %s\n", m.ID, m.Kind.Words(), m.Gold, m.Predicted)
		if named {
			names := slices.DeleteFunc([]string{m.First, m.Second}, func(name string) bool { return name == "" })
			fmt.Fprintf(w, "  %s\n", oneLine(strings.Join(names, relationSign(task))))
		}
		fmt.Fprintf(w, "  %s\n", oneLine(markedText(m.Segments)))
		if m.Note != "" {
			fmt.Fprintf(w, "  %s\n", oneLine(m.Note))
		}
		fmt.Fprintln(w)
	}
}

// relationSign stands between a relation's head and its tail.
func relationSign(task corpus.Task) string {
	if task.Directed {
		return " -> "
	}
	return " + "
}

// markedText puts a relation's arguments, or the gold's mentions, in [brackets], and the run's mentions in {braces}.
func markedText(segments []scoring.Segment) string {
	var text strings.Builder
	inBrackets, inBraces := false, false
	// The empty segment at the end closes what is open.
	for _, segment := range append(slices.Clone(segments), scoring.Segment{}) {
		brackets := segment.Mark != "" && segment.Mark != scoring.MarkPredicted
		braces := segment.Mark == scoring.MarkPredicted || segment.Mark == scoring.MarkBoth
		if inBraces && !braces {
			text.WriteString("}")
		}
		if inBrackets && !brackets {
			text.WriteString("]")
		}
		if brackets && !inBrackets {
			text.WriteString("[")
		}
		if braces && !inBraces {
			text.WriteString("{")
		}
		text.WriteString(segment.Text)
		inBrackets, inBraces = brackets, braces
	}
	return text.String()
}
