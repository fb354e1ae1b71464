package importer

import (
	"slices"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/format"
)

// Found is what the files of one split hold, for an organizer to check before a task is made of them.
// Those of train include a dev split that is carved from it. It tells of the gold.
type Found struct {
	Split   string        `json:"split"`
	Formats []format.Name `json:"formats,omitempty"`
	// Counts are of what the task keeps.
	corpus.Counts
	// Backwards counts the relations of a directed task whose head comes after their tail in the text.
	Backwards int `json:"backwards,omitempty"`
	// LeftOut counts, by type, the annotations that are not among the labels.
	LeftOut map[string]int `json:"left_out,omitempty"`
}

func foundIn(split *corpus.Split, drafts []*draft, task corpus.Task) Found {
	found := Found{Split: split.Name, Counts: split.Stats().Counts, LeftOut: map[string]int{}}
	for _, d := range drafts {
		if d.format != "" && !slices.Contains(found.Formats, d.format) {
			found.Formats = append(found.Formats, d.format)
		}
		for _, name := range d.leftOut {
			found.LeftOut[name]++
		}
	}
	slices.Sort(found.Formats)
	for _, r := range slices.Concat(split.Relations...) {
		if task.Directed && r.Head.Mention > r.Tail.Mention {
			found.Backwards++
		}
	}
	return found
}
