package report

import (
	"maps"
	"slices"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/scoring"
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

// corpusTables describe the corpus, in the order of the kit.
func corpusTables(task corpus.Task, splits []*corpus.Split) []*Table {
	sets := setsOf(splits)
	whole := corpusTable(task, corpus.Join("", splits...))
	switch {
	case !task.Kind.AsksRelations():
		return []*Table{whole, mentionTypesTable("types", task.Types, sets), splitsTable(task, sets)}
	case scoring.HasNegatives(task):
		return []*Table{whole, pairsTable(task, splits), splitsTable(task, sets), relationTypesTable(task, sets)}
	}
	tables := []*Table{whole, splitsTable(task, sets)}
	if len(task.Types) > 0 {
		tables = append(tables, relationTypesTable(task, sets))
	}
	if task.Kind.AsksMentions() {
		tables = append(tables, mentionTypesTable("mention-types", task.MentionTypes, sets))
	}
	return tables
}

func corpusTable(task corpus.Task, whole *corpus.Split) *Table {
	t := &Table{
		Name:    "corpus",
		Caption: "The corpus, all splits together.",
		Columns: []string{"Unit", "Number", "Per document"},
	}
	stats, words := whole.Stats(), task.Words()
	add := func(unit string, n int) { t.Add(Text(unit), Count(n), quotient(n, stats.Documents, 2)) }
	t.Add(Text("Documents"), Count(stats.Documents), Cell{})
	// Our own cuts of a running text are no fact of the corpus.
	if !task.RunningText {
		add("Sentences", stats.Sentences)
		sought := "mention"
		if task.Kind.AsksRelations() {
			sought = words.Relation
		}
		if !task.Kind.RelatesConcepts() {
			positive := positiveSentences(task.Kind, whole)
			add("Sentences with at least one "+sought, positive)
			add("Sentences with no "+sought, stats.Sentences-positive)
		}
	}
	add("Mentions", stats.Mentions)
	if task.Kind.AsksConcepts() || task.Kind.RelatesConcepts() {
		add("Concepts, each once in a document", stats.Concepts)
	}
	if task.Kind.GivesMentions() && !task.RunningText {
		add("Candidate pairs", stats.Pairs)
	}
	if task.Kind.AsksRelations() {
		add(capital(words.Relations), stats.Interactions)
	}
	if task.Novelty {
		add("Novel "+words.Relations, stats.Novel)
	}
	return t
}

// positiveSentences counts those that have what the task looks for: a mention, or one that is related.
func positiveSentences(kind corpus.Kind, split *corpus.Split) int {
	n := 0
	for d, doc := range split.Documents {
		positive := map[int]bool{}
		if kind.AsksRelations() {
			for _, r := range split.Relations[d] {
				positive[doc.Mentions[r.Head.Mention].Sentence] = true
				positive[doc.Mentions[r.Tail.Mention].Sentence] = true
			}
		} else {
			for _, m := range doc.Mentions {
				positive[m.Sentence] = true
			}
		}
		n += len(positive)
	}
	return n
}

func pairsTable(task corpus.Task, splits []*corpus.Split) *Table {
	t := &Table{
		Name:    "pairs",
		Caption: "Candidate pairs that are related (positive) and that are not (negative).",
		Columns: []string{"Split", "Documents", "Pairs", "Positive", "Positive %", "Negative", "Negative %"},
	}
	if task.Drugs {
		t.Caption = "Candidate pairs that interact (positive) and that do not (negative)."
	}
	for _, split := range append(slices.Clone(splits), corpus.Join("total", splits...)) {
		labels := split.PairLabels()
		pairs := len(labels)
		positive := len(slices.DeleteFunc(labels, func(label corpus.Label) bool { return label == corpus.None }))
		t.Add(Text(split.Name), Count(len(split.Documents)), Count(pairs),
			Count(positive), percent(positive, pairs),
			Count(pairs-positive), percent(pairs-positive, pairs))
	}
	return t
}

func splitsTable(task corpus.Task, sets []set) *Table {
	relations := capital(task.Words().Relations)
	t := &Table{
		Name: "splits", Caption: "The splits of the corpus.", groupedBy: "Split",
		Columns: []string{"Split", "Source", "Documents", "Sentences", "Mentions", "Concepts", relations},
	}
	severalSources := len(sets[len(sets)-1].BySource) > 1
	for _, s := range sets {
		add := func(source string, c corpus.Counts) {
			t.Add(Text(s.name), Text(source),
				Count(c.Documents), Count(c.Sentences), Count(c.Mentions), Count(c.Concepts), Count(c.Interactions))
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
		t.drop(relations)
	}
	if !task.Kind.AsksConcepts() && !task.Kind.RelatesConcepts() {
		t.drop("Concepts")
	}
	if task.RunningText {
		t.drop("Sentences")
	}
	return t
}

func relationTypesTable(task corpus.Task, sets []set) *Table {
	t := typesTable(task.Types, sets, func(s set) map[string]int { return s.ByType })
	t.Name, t.Caption = "types", capital(task.Words().Relations)+" by type."
	return t
}

func mentionTypesTable(name string, types []string, sets []set) *Table {
	t := typesTable(types, sets, func(s set) map[string]int { return s.ByMentionType })
	t.Name, t.Caption = name, "Mentions by type."
	return t
}

func typesTable(types []string, sets []set, counts func(set) map[string]int) *Table {
	t := &Table{Columns: []string{"Type"}}
	for _, s := range sets {
		t.Columns = append(t.Columns, s.name)
	}
	for _, name := range types {
		row := []Cell{Text(name)}
		for _, s := range sets {
			row = append(row, Count(counts(s)[name]))
		}
		t.Add(row...)
	}
	return t
}
