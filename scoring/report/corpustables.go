package report

import (
	"maps"
	"slices"

	"github.com/ddiboard/ddiboard/corpus"
)

// A set is a split, or all of them together.
type set struct {
	name string
	corpus.Stats
}

// setsOf ends with the total.
func setsOf(splits []*corpus.Split) []set {
	var sets []set
	for _, split := range splits {
		sets = append(sets, set{split.Name, split.Stats()})
	}
	return append(sets, set{"total", corpus.Join("total", splits...).Stats()})
}

func quotient(part, whole, places int) Cell {
	return rounded(float64(part)/float64(max(whole, 1)), places)
}

func percent(part, whole int) Cell { return quotient(100*part, whole, 1) }

func corpusTable(task corpus.Task, splits []*corpus.Split) *Table {
	t := &Table{
		Name:    "corpus",
		Caption: "The corpus, all splits together.",
		Columns: []string{"Unit", "Number", "Per document"},
	}
	whole := corpus.Join("", splits...)
	stats := whole.Stats()
	add := func(unit string, n int) { t.Add(Text(unit), Count(n), quotient(n, stats.Documents, 2)) }
	// positive counts the sentences that have what the task looks for.
	positive := 0
	sought := "interaction"
	labels := whole.PairLabels()
	for _, s := range corpus.Sentences(whole.Documents) {
		found := slices.ContainsFunc(labels[:len(s.Pairs)], func(l corpus.Label) bool { return l != corpus.None })
		labels = labels[len(s.Pairs):]
		if !task.Kind.AsksRelations() {
			found, sought = len(s.Mentions) > 0, "mention"
		}
		if found {
			positive++
		}
	}
	t.Add(Text("Documents"), Count(stats.Documents), Cell{})
	add("Sentences", stats.Sentences)
	add("Sentences with at least one "+sought, positive)
	add("Sentences with no "+sought, stats.Sentences-positive)
	add("Mentions", stats.Mentions)
	if task.Kind.AsksRelations() {
		add("Candidate pairs", stats.Pairs)
		add("Interactions", stats.Interactions)
	}
	return t
}

func pairsTable(sets []set) *Table {
	t := &Table{
		Name: "pairs", Caption: "Candidate pairs that interact (positive) and that do not (negative).",
		Columns: []string{"Split", "Documents", "Pairs", "Positive", "Positive %", "Negative", "Negative %"},
	}
	for _, s := range sets {
		negative := s.Pairs - s.Interactions
		t.Add(Text(s.name), Count(s.Documents), Count(s.Pairs),
			Count(s.Interactions), percent(s.Interactions, s.Pairs),
			Count(negative), percent(negative, s.Pairs))
	}
	return t
}

func splitsTable(task corpus.Task, sets []set) *Table {
	t := &Table{
		Name: "splits", Caption: "The splits of the corpus.", groupedBy: "Split",
		Columns: []string{"Split", "Source", "Documents", "Sentences", "Mentions", "Interactions"},
	}
	severalSources := len(sets[len(sets)-1].BySource) > 1
	for _, s := range sets {
		add := func(source string, c corpus.Counts) {
			t.Add(Text(s.name), Text(source),
				Count(c.Documents), Count(c.Sentences), Count(c.Mentions), Count(c.Interactions))
		}
		add("all", s.Counts)
		if severalSources {
			for _, source := range slices.Sorted(maps.Keys(s.BySource)) {
				add(source, s.BySource[source])
			}
		}
	}
	if !severalSources {
		t.drop("Source")
	}
	if !task.Kind.AsksRelations() {
		t.drop("Interactions")
	}
	return t
}

func typesTable(task corpus.Task, sets []set) *Table {
	t := &Table{Name: "types", Caption: "Interactions by type.", Columns: []string{"Type"}}
	for _, s := range sets {
		t.Columns = append(t.Columns, s.name)
	}
	count := func(s set, name string) int { return s.ByType[name] }
	if !task.Kind.AsksRelations() {
		t.Caption = "Mentions by type."
		count = func(s set, name string) int { return s.ByMentionType[name] }
	}
	for _, name := range task.Types {
		row := []Cell{Text(name)}
		for _, s := range sets {
			row = append(row, Count(count(s, name)))
		}
		t.Add(row...)
	}
	return t
}
