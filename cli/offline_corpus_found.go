package cli

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/importer"
)

// printFound says what an import made of an organizer's files, in a line for each split.
func printFound(w io.Writer, task corpus.Task, found []importer.Found) {
	for _, split := range found {
		var formats []string
		for _, name := range split.Formats {
			formats = append(formats, name.Title())
		}
		fmt.Fprintf(w, "Found in %s (%s): %s\n",
			split.Split, strings.Join(formats, ", "), strings.Join(foundCounts(task, split), ", "))
		var leftOut []string
		for _, name := range slices.Sorted(maps.Keys(split.LeftOut)) {
			leftOut = append(leftOut, fmt.Sprint(name, " ", split.LeftOut[name]))
		}
		if leftOut != nil {
			fmt.Fprintln(w, "  Not among the labels:", strings.Join(leftOut, ", "))
		}
	}
	if len(found) == 0 {
		return
	}
	relations := capitalized(task.Words().Relations)
	if task.Directed {
		fmt.Fprintln(w, relations, "are directed.")
	}
	if task.MultiLabel {
		fmt.Fprintln(w, "A pair may have several labels.")
	}
}

func foundCounts(task corpus.Task, split importer.Found) []string {
	counts := []string{fmt.Sprint("documents ", split.Documents), fmt.Sprint("mentions ", split.Mentions)}
	addAny := func(name string, n int) {
		if n > 0 {
			counts = append(counts, fmt.Sprint(name, " ", n))
		}
	}
	addAny("concepts", split.Concepts)
	addAny(task.Words().Relations, split.Interactions)
	addAny("across sentences", split.CrossSentence)
	addAny("against the order of the text", split.Backwards)
	addAny("novel", split.Novel)
	return counts
}
