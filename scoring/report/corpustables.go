package report

import (
	"maps"
	"slices"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/scoring"
)

func quotient(part, whole, places int) Cell {
	return rounded(float64(part)/float64(max(whole, 1)), places)
}

func percent(part, whole int) Cell { return quotient(100*part, whole, 1) }

// corpusTables describe the corpus, in the order of the kit.
func corpusTables(task corpus.Task, splits []Split) []*Table {
	sets := withTotal(splits)
	whole := corpusTable(task, sets[len(sets)-1])
	switch {
	case !task.Kind.AsksRelations():
		return []*Table{whole, mentionTypesTable("types", task.Types, sets), splitsTable(task, sets)}
	case scoring.HasNegatives(task):
		return []*Table{whole, pairsTable(task, sets), splitsTable(task, sets), relationTypesTable(task, sets)}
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

func corpusTable(task corpus.Task, whole Split) *Table {
	t := &Table{
		Name:    "corpus",
		Caption: "The corpus, all splits together.",
		Columns: []string{"Unit", "Number", "Per document"},
	}
	stats, words := whole.Stats, task.Words()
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
			positive := whole.positiveSentences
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

func pairsTable(task corpus.Task, sets []Split) *Table {
	t := &Table{
		Name:    "pairs",
		Caption: "Candidate pairs that are related (positive) and that are not (negative).",
		Columns: []string{"Split", "Documents", "Pairs", "Positive", "Positive %", "Negative", "Negative %"},
	}
	if task.Drugs {
		t.Caption = "Candidate pairs that interact (positive) and that do not (negative)."
	}
	for _, s := range sets {
		pairs, positive := s.Pairs, s.positivePairs
		t.Add(Text(s.Name), Count(s.Documents), Count(pairs),
			Count(positive), percent(positive, pairs),
			Count(pairs-positive), percent(pairs-positive, pairs))
	}
	return t
}

func splitsTable(task corpus.Task, sets []Split) *Table {
	relations := capital(task.Words().Relations)
	t := &Table{
		Name: "splits", Caption: "The splits of the corpus.", groupedBy: "Split",
		Columns: []string{"Split", "Source", "Documents", "Sentences", "Mentions", "Concepts", relations},
	}
	severalSources := len(sets[len(sets)-1].BySource) > 1
	for _, s := range sets {
		add := func(source string, c corpus.Counts) {
			t.Add(Text(s.Name), Text(source),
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

func relationTypesTable(task corpus.Task, sets []Split) *Table {
	t := typesTable(task.Types, sets, func(s Split) map[string]int { return s.ByType })
	t.Name, t.Caption = "types", capital(task.Words().Relations)+" by type."
	return t
}

func mentionTypesTable(name string, types []string, sets []Split) *Table {
	t := typesTable(types, sets, func(s Split) map[string]int { return s.ByMentionType })
	t.Name, t.Caption = name, "Mentions by type."
	return t
}

func typesTable(types []string, sets []Split, counts func(Split) map[string]int) *Table {
	t := &Table{Columns: []string{"Type"}}
	for _, s := range sets {
		t.Columns = append(t.Columns, s.Name)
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
