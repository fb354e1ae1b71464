package scoring

import (
	"maps"
	"slices"

	"github.com/ddiboard/ddiboard/corpus"
)

// A GoldDiff is what a correction did to a split. Its items are pairs or
// mentions, named as in Mistake.ID. All but Retired gives away gold.
type GoldDiff struct {
	Changed []Relabel `json:"changed"`
	Removed []string  `json:"removed"`
	Added   []string  `json:"added"`
	// Retired is for WithRemoved: every name by which a run could refer to
	// something that is gone. Keep the lists of all earlier corrections too.
	Retired []string `json:"retired"`
	// Moved are the names that both versions have, for different things: a pair in another sentence
	// or of other mentions or, where runs give offsets, a sentence with other text. No run survives that.
	Moved []string `json:"moved"`
}

// A Relabel is an item whose gold changed. Old and New are among LabelNames.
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
	for _, id := range slices.Sorted(maps.Keys(old)) {
		if now, kept := current[id]; kept && now.label != old[id].label {
			diff.Changed = append(diff.Changed, Relabel{id, old[id].label, now.label, now.sentence})
		}
	}
	return diff
}

type goldItem struct{ label, sentence string }

func goldItems(task corpus.Task, split *corpus.Split) map[string]goldItem {
	items := map[string]goldItem{}
	if !task.Kind.AsksRelations() {
		for _, sentence := range corpus.Sentences(split.Documents) {
			for _, m := range sortedMentions(sentence.Mentions) {
				items[mentionID(sentence.ID, m.Spans)] = goldItem{m.Type, sentence.Text}
			}
		}
		return items
	}
	labels := split.PairLabels()
	for i, c := range corpus.Candidates(split.Documents) {
		// The corrected gold may have a type that the task does not know yet.
		name := string(labels[i])
		if !task.Kind.Typed() || labels[i] == corpus.None || labels[i] == corpus.Untyped {
			name = labelClass(task, labels[i]).name(task)
		}
		items[c.ID] = goldItem{name, c.Sentence.Text}
	}
	return items
}

// runNames are all the names by which a run can refer to a part of the split,
// each with what a run relies on it to mean.
func runNames(task corpus.Task, split *corpus.Split) map[string]string {
	names := map[string]string{}
	for _, doc := range split.Blind(task).Documents() {
		names[doc.ID], names[doc.Name] = "", ""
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
			}
		}
	}
	delete(names, "")
	return names
}

// pairName names a pair by its mentions, in either order.
func pairName(e1, e2 string) string { return min(e1, e2) + "|" + max(e1, e2) }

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
