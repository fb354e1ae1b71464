package scoring

import (
	"iter"
	"slices"
	"strings"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/internal/hashkey"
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

// Size is about how many bytes the diff takes.
func (d GoldDiff) Size() int64 {
	const name, relabel = 64, 160
	size := name * (1 + len(d.Removed) + len(d.Added) + len(d.Retired) + len(d.Moved))
	for i, changed := range d.Changed {
		size += relabel
		if i == 0 || changed.Sentence != d.Changed[i-1].Sentence {
			size += len(changed.Sentence)
		}
	}
	return int64(size)
}

// DiffGold compares two versions of a split. Every list is sorted by id. It holds a few bytes
// for each name and item, and goes through the documents again for those that differ.
func DiffGold(task corpus.Task, before, after corpus.View) GoldDiff {
	diff := GoldDiff{Changed: []Relabel{}}
	diff.compareNames(task, before, after)
	if task.Kind.GivesMentions() && task.RunningText {
		diff.Moved = append(diff.Moved, movedMentions(before, after)...)
		slices.Sort(diff.Moved)
	}
	diff.compareItems(task, before, after)
	return diff
}

func (d *GoldDiff) compareNames(task corpus.Task, before, after corpus.View) {
	old, current := runNames(task, before), runNames(task, after)
	differing := compareTables(old, current)
	d.Retired, d.Moved = []string{}, []string{}
	if len(differing) == 0 {
		return
	}
	for name := range old {
		switch differing[hashkey.Of(name)] {
		case onlyBefore:
			d.Retired = append(d.Retired, name)
		case inBoth:
			d.Moved = append(d.Moved, name)
		}
	}
	d.Retired, d.Moved = sortedOnce(d.Retired), sortedOnce(d.Moved)
}

func (d *GoldDiff) compareItems(task corpus.Task, before, after corpus.View) {
	old, current := goldItems(task, before), goldItems(task, after)
	differing := compareTables(labelsOf(old), labelsOf(current))
	d.Removed, d.Added = []string{}, []string{}
	if len(differing) == 0 {
		return
	}
	changed := map[string]int{}
	for id, item := range old {
		switch differing[hashkey.Of(id)] {
		case onlyBefore:
			d.Removed = append(d.Removed, id)
		case inBoth:
			if _, listed := changed[id]; !listed {
				changed[id] = len(d.Changed)
				d.Changed = append(d.Changed, Relabel{ID: id})
			}
			d.Changed[changed[id]].Old = item.words(task)
		}
	}
	for id, item := range current {
		switch differing[hashkey.Of(id)] {
		case onlyAfter:
			d.Added = append(d.Added, id)
		case inBoth:
			relabel := &d.Changed[changed[id]]
			relabel.New, relabel.Sentence = item.words(task), item.text
		}
	}
	d.Removed, d.Added = sortedOnce(d.Removed), sortedOnce(d.Added)
	slices.SortFunc(d.Changed, func(a, b Relabel) int { return strings.Compare(a.ID, b.ID) })
}

func labelsOf(items iter.Seq2[string, goldItem]) iter.Seq2[string, string] {
	return func(yield func(string, string) bool) {
		for id, item := range items {
			if !yield(id, strings.Join(item.labels, "\n")) {
				return
			}
		}
	}
}

func sortedOnce(names []string) []string {
	slices.Sort(names)
	return slices.Compact(names)
}

// runNames are all the names by which a run can refer to a part of the split,
// each with what a run relies on it to mean.
func runNames(task corpus.Task, split corpus.View) iter.Seq2[string, string] {
	return func(yield func(string, string) bool) {
		for doc, relations := range corpus.Each(split) {
			alone := corpus.Split{Documents: []corpus.Document{*doc}, Relations: [][]corpus.Relation{relations}}
			for name, meaning := range namesIn(task, &alone.Blind(task).Documents()[0]) {
				if !yield(name, meaning) {
					return
				}
			}
		}
	}
}

func namesIn(task corpus.Task, doc *corpus.Document) map[string]string {
	names := make(map[string]string, len(doc.Bounds)+len(doc.Mentions)+2*len(doc.Pairs))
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
	delete(names, "")
	return names
}

// movedMentions lists the ids that have passed to another mention, as they do where a format
// has none and ours count the mentions. A mention whose ends or type were corrected keeps its id.
func movedMentions(before, after corpus.View) []string {
	corrected := map[string]int{}
	for d := range after.Len() {
		doc, _ := after.At(d)
		corrected[doc.ID] = d
	}
	var moved []string
	for doc := range corpus.Each(before) {
		d, kept := corrected[doc.ID]
		if !kept {
			continue
		}
		current, _ := after.At(d)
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
