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
)

// printExtraction shows each sentence as the models read it, and what they found.
func printExtraction(w io.Writer, result *extract.Result) {
	mentions, interactions := 0, 0
	for _, s := range result.Sentences {
		if len(s.Mentions) == 0 {
			fmt.Fprintf(w, "%s\n  No drug found.\n\n", oneLine(s.Read))
			continue
		}
		var names []string
		for _, m := range s.Mentions {
			names = append(names, fmt.Sprintf("%s (%s)", oneLine(m.Name), m.Type))
		}
		fmt.Fprintf(w, "%s\n  Drugs: %s\n", oneLine(s.Read), strings.Join(names, ", "))
		for _, in := range s.Interactions {
			first, second := oneLine(s.Mentions[in.E1].Name), oneLine(s.Mentions[in.E2].Name)
			label := cmp.Or(in.Type, "interaction")
			fmt.Fprintf(w, "  %s + %s: %s, confidence %.2f", first, second, label, in.Confidence)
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
	fmt.Fprintf(w, "Sentences: %d. Drugs: %d. Interactions: %d.\n", len(result.Sentences), mentions, interactions)
}

// oneLine also drops control characters, which a terminal would obey.
func oneLine(text string) string {
	isGap := func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }
	return strings.Join(strings.FieldsFunc(text, isGap), " ")
}

func printEvaluation(w io.Writer, e *extract.Evaluation) {
	rows := [][]string{append(measuresHeading(""), "95% interval")}
	add := func(name string, figure extract.Figure) {
		interval := fourPlaces(figure.Interval.Low) + " to " + fourPlaces(figure.Interval.High)
		rows = append(rows, append(measuresRow(name, figure.Measures), interval))
		for _, source := range slices.Sorted(maps.Keys(figure.BySource)) {
			rows = append(rows, measuresRow("  "+source, figure.BySource[source]))
		}
	}
	add("mentions from raw text", e.Mentions)
	add("interactions from raw text", e.Interactions)
	add("interactions from gold mentions", e.GivenMentions)
	fmt.Fprint(w, figuresText(rows))
}
