package report

import (
	"fmt"
	"maps"
	"slices"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/scoring"
)

func byTypeTables(task corpus.Task, counted []Run) []*Table {
	if !task.Kind.Typed() {
		return nil
	}
	// A score has the types by its kind's first measure, whichever ranks.
	title := "F1"
	if scoring.RankingTitle(task) != title && !scoring.RankingMeasure(task).Averages() {
		title = scoring.RankingChoices(task)[0].Title()
	}
	return sliceTables("type", title, task.Types, counted, scoring.TypeSubset)
}

func bySourceTables(task corpus.Task, counted []Run) []*Table {
	if len(counted) == 0 || len(counted[0].Score.BySource) < 2 {
		return nil
	}
	sources := slices.Sorted(maps.Keys(counted[0].Score.BySource))
	return sliceTables("source", scoring.RankingTitle(task), sources, counted, scoring.SourceSubset)
}

// sliceTables cuts the ranking measure into named parts. F1 has a column for
// each part, in as many tables as the page's width demands. A last table has
// the counts, in a row for each team and part.
func sliceTables(by, title string, parts []string, counted []Run, subset func(part string) scoring.Subset) []*Table {
	measures := func(score scoring.Score, part string) scoring.Measures {
		m, _ := score.Subset(subset(part))
		return m
	}
	const roomForTeam = 22
	var tables []*Table
	var t *Table
	room := 0.0
	for _, part := range parts {
		width := max(6, printedWidth(part)) + gapDigits
		if width > room {
			caption := title + " of the counted runs by " + by + "."
			t = &Table{Name: "by-" + by, Caption: caption, Columns: []string{"Team"}}
			t.Rows = each(counted, func(r Run) []Cell { return []Cell{Text(r.owner())} })
			tables = append(tables, t)
			if len(tables) > 1 {
				t.Name += fmt.Sprint("-", len(tables))
			}
			room = pageDigits - roomForTeam
		}
		room -= width
		t.Columns = append(t.Columns, part)
		for i, r := range counted {
			t.Rows[i] = append(t.Rows[i], Measure(measures(r.Score, part).F1))
		}
	}
	details := &Table{
		Name: "by-" + by + "-counts", Caption: "Counts, precision and recall of the counted runs by " + by + ".",
		Columns: []string{"Team", capital(by), "TP", "FP", "FN", "P", "R", title}, groupedBy: "Team",
	}
	for _, r := range counted {
		for _, part := range parts {
			m := measures(r.Score, part)
			details.Add(slices.Concat([]Cell{Text(r.owner()), Text(part)}, countCells(m), measureCells(m))...)
		}
	}
	return append(tables, details)
}
