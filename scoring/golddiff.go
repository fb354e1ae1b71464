package scoring

import (
	"maps"
	"slices"

	"github.com/ddiboard/ddiboard/corpus"
)

// A GoldDiff is what a correction did to a split. Its items are pairs, mentions
// or concepts, named as in Mistake.ID. All but Retired gives away gold.
type GoldDiff struct {
	Changed []Relabel `json:"changed"`
	Removed []string  `json:"removed"`
	Added   []string  `json:"added"`
	// Retired is for WithRemoved: every name by which a run could refer to
	// something that is gone. Keep the lists of all earlier corrections too.
	Retired []string `json:"retired"`
	// Moved are the names that both versions have, for different things: a pair in another sentence
	// or of other mentions, a mention's id that has passed to another or, where runs give offsets, a
	// sentence or a running text that has changed. No run survives that.
	Moved []string `json:"moved"`
}

// A Relabel is an item whose gold changed. Old and New list its labels, each with any direction and novelty.
type Relabel struct {
	ID       string `json:"id"`
	Old      string `json:"old"`
	New      string `json:"new"`
	Sentence string `json:"sentence"`
}

// Empty reports whether the two versions have the same items and labels.
func (d GoldDiff) Empty() bool {
	return len(d.Changed)+len(d.Removed)+len(d.Added)+len(d.Retired)+len(d.Moved) == 0
}

// DiffGold compares two versions of a split. Every list is sorted by id.
func DiffGold(task corpus.Task, before, after *corpus.Split) GoldDiff {
	old, current := goldItems(task, before), goldItems(task, after)
	oldNames, names := runNames(task, before), runNames(task, after)
	diff := GoldDiff{
		Changed: []Relabel{},
		Removed: keysNotIn(old, current),
		Added:   keysNotIn(current, old),
		Retired: keysNotIn(oldNames, names),
		Moved:   []string{},
	}
	for _, name := range slices.Sorted(maps.Keys(oldNames)) {
		if meaning, kept := names[name]; kept && meaning != oldNames[name] {
			diff.Moved = append(diff.Moved, name)
		}
	}
	if task.Kind.GivesMentions() && task.RunningText {
		diff.Moved = append(diff.Moved, movedMentions(before, after)...)
		slices.Sort(diff.Moved)
	}
	for _, id := range slices.Sorted(maps.Keys(old)) {
		if now, kept := current[id]; kept && !slices.Equal(now.labels, old[id].labels) {
			diff.Changed = append(diff.Changed, Relabel{id, old[id].words(task), now.words(task), now.text})
		}
	}
	return diff
}

// runNames are all the names by which a run can refer to a part of the split,
// each with what a run relies on it to mean.
func runNames(task corpus.Task, split *corpus.Split) map[string]string {
	names := map[string]string{}
	for _, doc := range split.Blind(task).Documents() {
		names[doc.ID], names[doc.Name] = "", ""
		if task.Kind.AsksMentions() && task.RunningText {
			names[doc.ID] = doc.Text
		}
		for _, sentence := range doc.Sentences() {
			names[sentence.ID] = ""
			if task.Kind.AsksMentions() {
				names[sentence.ID] = sentence.Text
			}
			for _, m := range sentence.Mentions {
				names[m.ID] = ""
				for _, alias := range m.Aliases {
					names[alias] = ""
				}
			}
			for _, pair := range sentence.Pairs {
				mentions := pairName(sentence.Mentions[pair.E1].ID, sentence.Mentions[pair.E2].ID)
				names[pair.ID] = mentions
				names[mentions] = sentence.ID
				if task.RunningText {
					names[mentions] = ""
				}
			}
		}
	}
	delete(names, "")
	return names
}

// movedMentions lists the ids that have passed to another mention, as they do where a format
// has none and ours count the mentions. A mention whose ends or type were corrected keeps its id.
func movedMentions(before, after *corpus.Split) []string {
	corrected := map[string]*corpus.Document{}
	for d := range after.Documents {
		corrected[after.Documents[d].ID] = &after.Documents[d]
	}
	var moved []string
	for _, doc := range before.Documents {
		current := corrected[doc.ID]
		if current == nil {
			continue
		}
		byID, idAt := map[string]corpus.Mention{}, map[string]string{}
		for _, m := range current.Mentions {
			byID[m.ID] = m
			idAt[documentOffsets(m)+m.Type] = m.ID
		}
		for _, old := range doc.Mentions {
			now, kept := byID[old.ID]
			if !kept || compareMention(old, now) == 0 {
				continue
			}
			same := overlap(old.Spans, now.Spans) > 0 && idAt[documentOffsets(old)+old.Type] == ""
			if doc.Text != current.Text {
				// The offsets may all have shifted.
				same = same || old.Text == now.Text
			}
			if !same {
				moved = append(moved, old.ID)
			}
		}
	}
	return moved
}

func keysNotIn[V any](these, those map[string]V) []string {
	keys := []string{}
	for key := range these {
		if _, ok := those[key]; !ok {
			keys = append(keys, key)
		}
	}
	slices.Sort(keys)
	return keys
}
