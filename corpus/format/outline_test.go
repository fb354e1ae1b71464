package format_test

import (
	"fmt"
	"maps"
	"slices"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/format"
)

func mentionsOf(d *format.Document) []corpus.Mention {
	if d.Unsplit != nil {
		return d.Unsplit.Mentions
	}
	return d.Document().Mentions
}

// outline has a line for all that was read of each document. Mentions are sorted, since their order means nothing.
func outline(documents []*format.Document, withIDs bool) []string {
	var lines []string
	for _, d := range documents {
		text := d.Document().Text
		if d.Unsplit != nil {
			text = string(d.Unsplit.Text)
		}
		lines = append(lines, fmt.Sprintf("%s %q", d.ID, text))
		var mentions []string
		for _, m := range mentionsOf(d) {
			line := fmt.Sprintf("%v %s %q %v", m.Spans, m.Type, m.Text, m.Concepts)
			if withIDs && m.ID != "" {
				line = m.ID + " " + line
			}
			mentions = append(mentions, line)
		}
		slices.Sort(mentions)
		lines = append(lines, mentions...)
		for _, r := range d.Relations {
			line := fmt.Sprintf("%s(%s, %s)", r.Label, r.E1, r.E2)
			if r.Novel != nil {
				line += fmt.Sprint(" novel=", *r.Novel)
			}
			if r.Unlabelled {
				line += " unlabelled"
			}
			lines = append(lines, line)
		}
		for _, id := range d.Events {
			lines = append(lines, "event "+id)
		}
		for _, what := range slices.Sorted(maps.Keys(d.Unread)) {
			lines = append(lines, "unread "+what)
		}
	}
	return lines
}

func firstDifference(got, want []string) string {
	for i := range min(len(got), len(want)) {
		if got[i] != want[i] {
			return fmt.Sprintf("got %s, want %s", got[i], want[i])
		}
	}
	return fmt.Sprintf("got %d lines, want %d", len(got), len(want))
}
