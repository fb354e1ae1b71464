package cli

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/ddiboard/ddiboard/baselines/extract"
	"github.com/ddiboard/ddiboard/baselines/model"
	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/scoring"
)

// printExtraction shows each sentence as the models read it, and what they found.
func printExtraction(w io.Writer, task corpus.Task, result *extract.Result) {
	names := task.Words()
	mentions, interactions := 0, 0
	for _, s := range result.Sentences {
		if len(s.Mentions) == 0 {
			fmt.Fprintf(w, "%s\n  No %s found.\n\n", oneLine(s.Read), names.Mention)
			continue
		}
		var found []string
		for _, m := range s.Mentions {
			found = append(found, fmt.Sprintf("%s (%s)", oneLine(m.Name), m.Type))
		}
		fmt.Fprintf(w, "%s\n  %s: %s\n", oneLine(s.Read), capitalized(names.Mentions), strings.Join(found, ", "))
		for _, in := range s.Interactions {
			first, second := oneLine(s.Mentions[in.E1].Name), oneLine(s.Mentions[in.E2].Name)
			if in.Reversed {
				first, second = second, first
			}
			label := cmp.Or(in.Type, names.Relation)
			fmt.Fprintf(w, "  %s: %s, confidence %.2f", first+relationSign(task)+second, label, in.Confidence)
			var words []string
			for _, word := range in.Words {
				words = append(words, oneLine(word.Word))
			}
			if words != nil {
				fmt.Fprint(w, ", from the words: ", strings.Join(words, ", "))
			}
			fmt.Fprintln(w)
		}
		fmt.Fprintln(w)
		mentions, interactions = mentions+len(s.Mentions), interactions+len(s.Interactions)
	}
	fmt.Fprintf(w, "Sentences: %d. %s: %d. %s: %d.\n",
		len(result.Sentences), capitalized(names.Mentions), mentions, capitalized(names.Relations), interactions)
}

// oneLine also drops control characters, which a terminal would obey.
func oneLine(text string) string {
	isGap := func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }
	return strings.Join(strings.FieldsFunc(text, isGap), " ")
}

func printEvaluation(w io.Writer, task corpus.Task, e *extract.Evaluation) {
	rows := [][]string{append(measuresHeading(""), "95% interval")}
	add := func(name string, figure extract.Figure) {
		interval := fourPlaces(figure.Interval.Low) + " to " + fourPlaces(figure.Interval.High)
		rows = append(rows, append(measuresRow(name, figure.Measures), interval))
		for _, source := range slices.Sorted(maps.Keys(figure.BySource)) {
			rows = append(rows, measuresRow("  "+source, figure.BySource[source]))
		}
	}
	add("mentions from raw text", e.Mentions)
	relations := task.Words().Relations
	add(relations+" from raw text", e.Interactions)
	given := relations + " from gold mentions"
	if title := scoring.RankingTitle(model.GivenMentions(task)); title != "F1" {
		given += " (" + title + ")"
	}
	add(given, e.GivenMentions)
	fmt.Fprint(w, figuresText(rows))
}
