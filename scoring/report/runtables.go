package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/scoring"
	"github.com/ddiboard/ddiboard/scoring/chart"
	"github.com/ddiboard/ddiboard/scoring/published"
)

// rankingName is what captions call the measure that ranks a task.
func rankingName(task corpus.Task) string {
	switch name := scoring.RankingMeasure(task).Name; name {
	case "strict":
		return "strict matching of span and type"
	case "exact":
		return "exact matching of spans, whatever their type"
	case "partial":
		return "partial matching of spans, with half credit for an overlap"
	case "type":
		return "matching of type, on spans that overlap"
	case "novelty":
		return "classification with novelty"
	case "boundaries":
		return "labels and the spans of their arguments"
	case "mean_f1":
		return "the mean of the types' F1"
	case "macro_f1":
		return "the harmonic mean of the types' mean precision and mean recall"
	default:
		return name
	}
}

// rankedBy ends the words "The ranking is by".
func rankedBy(task corpus.Task) string {
	if scoring.RankingMeasure(task).Averages() {
		return rankingName(task)
	}
	return "F1 on " + rankingName(task)
}

// countingNotes say how the counts and the figures of the ranking measure are made.
func countingNotes(task corpus.Task) string {
	ranking := scoring.RankingMeasure(task)
	notes := ""
	if task.Kind.Typed() && !slices.Contains([]string{"detection", "exact", "partial"}, ranking.Name) {
		notes += " A wrong type counts as both an FP and an FN."
	}
	if task.Directed && !ranking.OfMentions(task) {
		notes += " A wrong direction counts as both an FP and an FN."
	}
	if ranking.Averages() {
		notes += " The counts are sums over the types, and P and R are means over those that the gold has."
	}
	return notes
}

func countCells(m scoring.Measures) []Cell { return []Cell{Count(m.TP), Count(m.FP), Count(m.FN)} }

func measureCells(m scoring.Measures) []Cell {
	return []Cell{Measure(m.Precision), Measure(m.Recall), Measure(m.F1)}
}

func participantsTable(teams []team) *Table {
	t := &Table{
		Name: "participants", Caption: "The teams, and the runs that count for them.",
		Columns: []string{"Team", "Affiliation", "Runs", "Description", "Set aside"},
	}
	anySetAside := false
	for _, team := range teams {
		if r := team.lead; !r.Baseline {
			sent := len(team.runs) + len(team.setAside)
			affiliation, description := excerpt(r.Affiliation, 200), excerpt(r.Description, 300)
			t.Add(Text(r.Team), affiliation, Count(sent), description, Count(len(team.setAside)))
			anySetAside = anySetAside || len(team.setAside) > 0
		}
	}
	if anySetAside {
		t.Caption += " Runs is all that a team sent, and Set aside how many of those were withdrawn or disqualified."
	} else {
		t.drop("Set aside")
	}
	t.dropBlank("Affiliation", "Description")
	return t
}

func runsTable(task corpus.Task, teams []team, setAside int) *Table {
	// TN and accuracy are read as a board reads them, and dropped if the task has none.
	columns := scoring.Columns(task, "")
	trueNegatives, hasTN := findColumn(columns, "tn")
	accuracy, hasAccuracy := findColumn(columns, "accuracy")
	title := scoring.RankingTitle(task)
	t := &Table{
		Name: "runs",
		Caption: "Every run, scored on " + rankingName(task) + ". " +
			"A team's runs are numbered as they were sent, and the one that counts has the team's rank.",
		Columns:   []string{"Team", "Run", "Name", "TP", "FP", "FN", "TN", "P", "R", title, "Acc", "Rank", "Late"},
		groupedBy: "Team",
	}
	if setAside > 0 {
		t.Caption += fmt.Sprintf(" Withdrawn and disqualified runs are left out: %d in all.", setAside)
	}
	t.Caption += countingNotes(task)
	for _, team := range teams {
		for _, i := range team.bestFirst() {
			r := team.runs[i]
			if !r.Counted {
				r.Rank = 0
			}
			row := []Cell{Text(r.owner()), Count(team.number(i)), excerpt(r.Name, 40)}
			row = append(row, countCells(r.Score.Ranking())...)
			row = append(row, Count(int(trueNegatives(&r.Score))))
			row = append(row, measureCells(r.Score.Ranking())...)
			row = append(row, Measure(accuracy(&r.Score)), Rank(r.Rank), lateMark(r))
			t.Add(row...)
		}
	}
	t.dropBlank("Name", "Late")
	if !hasTN {
		t.drop("TN")
	}
	if !hasAccuracy {
		t.drop("Acc")
	}
	return t
}

// findColumn returns what reads a column's figure from a score. Without the column, that gives 0.
func findColumn(columns []scoring.Column, key string) (figure func(*scoring.Score) float64, found bool) {
	for _, column := range columns {
		if column.Key == key {
			return column.Of, true
		}
	}
	return func(*scoring.Score) float64 { return 0 }, false
}

// bestFirst lists the indices of the team's runs by falling score.
func (t team) bestFirst() []int {
	order := make([]int, len(t.runs))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(i, j int) int {
		return t.runs[j].Score.Ranking().Compare(t.runs[i].Score.Ranking())
	})
	return order
}

func rankingTable(task corpus.Task, counted []Run) *Table {
	title := scoring.RankingTitle(task)
	t := &Table{
		Name: "ranking",
		Caption: "The final ranking, by " + rankedBy(task) + ". " +
			"Low and High bound the 95% bootstrap interval of " + chart.InSentence(title) + ", over documents.",
		Columns: []string{"Rank", "Team", "P", "R", title, "Low", "High", "Outside data", "Pretrained", "Late"},
	}
	for _, r := range counted {
		row := []Cell{Rank(r.Rank), Text(r.owner())}
		row = append(row, measureCells(r.Score.Ranking())...)
		row = append(row, Measure(r.Score.Interval.Low), Measure(r.Score.Interval.High))
		row = append(row, excerpt(r.OutsideData, 60), excerpt(r.Pretrained, 60), Text(r.Late))
		t.Add(row...)
	}
	t.dropBlank("Outside data", "Pretrained", "Late")
	if slices.Contains(t.Columns, "Late") {
		t.Caption += " Late is by how much a run missed its team's deadline."
	}
	return t
}

// lateMark is short in print, where the table of runs has little room.
func lateMark(r Run) Cell {
	if r.Late == "" {
		return Cell{}
	}
	return Cell{shown: "yes", exact: r.Late}
}

// measuresTable has no rows where the ranking measure is the only one.
func measuresTable(task corpus.Task, counted []Run) *Table {
	t := &Table{Name: "measures", Caption: "F1 of the counted runs by each measure."}
	if task.Kind.AsksMentions() && task.Kind.AsksRelations() {
		t.Caption += " Strict, Exact, Partial and Type are of the mentions, and the others of the relations."
	}
	for _, r := range counted {
		t.Columns = []string{"Team"}
		row := []Cell{Text(r.owner())}
		for _, line := range r.Score.Lines() {
			t.Columns = append(t.Columns, capital(line.Name))
			row = append(row, Measure(line.F1))
		}
		if macro := r.Score.Macro; macro != nil {
			t.Columns = append(t.Columns, "Macro", "Mean")
			row = append(row, Measure(macro.F1), Measure(macro.MeanF1))
		}
		if len(row) > 2 {
			t.Add(row...)
		}
	}
	if task.Kind.Typed() {
		t.Caption += " Macro is the harmonic mean of the types' mean precision and mean recall; " +
			"Mean is the mean of their F1."
	}
	return t
}

func publishedTable(title string, results []published.Result) *Table {
	t := &Table{
		Name:    "published",
		Caption: "Published results on the whole test split, for reference.",
		Columns: []string{"System", "Kind", "P", "R", title, "Source"},
	}
	var sources []string
	for _, r := range published.OfficialFirst(results) {
		if r.Citation != "" && !slices.Contains(sources, r.Citation) {
			sources = append(sources, r.Citation)
			t.Caption += fmt.Sprintf(" (%d) %s.", len(sources), strings.TrimSuffix(r.Citation, "."))
		}
		var source Cell
		if r.Citation != "" {
			source = Text(r.Citation)
			source.shown = fmt.Sprintf("(%d)", slices.Index(sources, r.Citation)+1)
		}
		// A figure is printed to no more places than its source gives.
		figure := func(v float64) Cell {
			if v == 0 {
				return Cell{}
			}
			c := Measure(v)
			if r.Counts == nil {
				c.shown = strings.TrimSuffix(c.shown, "0")
			}
			return c
		}
		t.Add(Text(publishedName(r)), Text(string(r.Kind)), figure(r.Precision), figure(r.Recall), figure(r.F1), source)
	}
	if !slices.ContainsFunc(results, func(r published.Result) bool { return r.Kind != published.Reported }) {
		t.drop("Kind")
	}
	return t
}

func publishedName(r published.Result) string {
	if r.Run == 0 {
		return r.System
	}
	return fmt.Sprintf("%s, run %d", r.System, r.Run)
}

// capital begins one of our own words with a capital.
func capital(word string) string { return strings.ToUpper(word[:1]) + word[1:] }
