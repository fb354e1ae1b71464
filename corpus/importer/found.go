package importer

import (
	"maps"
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

func (b *builder) foundIn(split corpus.View) Found {
	found := Found{Split: b.name, Counts: corpus.StatsOf(split).Counts, LeftOut: b.leftOut}
	for _, name := range slices.Sorted(maps.Keys(b.part.formats)) {
		if name != "" {
			found.Formats = append(found.Formats, name)
		}
	}
	if !b.task.Directed {
		return found
	}
	for _, relations := range corpus.Each(split) {
		for _, r := range relations {
			if r.Head.Mention > r.Tail.Mention {
				found.Backwards++
			}
		}
	}
	return found
}
