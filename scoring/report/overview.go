package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/ddiboard/ddiboard/scoring"
)

// This file has a joint kit's own tables. They make no ranking across subtasks, whose measures need not compare.

// A subtask is what the overview tells of one kit.
type subtask struct {
	slug, phase, title string
	// label heads its columns.
	label            string
	rankedBy, figure string
	scope            Scope
	teams, runs      int
	standings        map[entrant]standing
}

// An entrant is a team or a baseline. A campaign's teams have the same names in all its tasks.
type entrant struct {
	name     string
	baseline bool
}

// A standing is an entrant's counted run in one subtask.
type standing struct {
	rank int
	f1   float64
	late bool
}

func newSubtask(slug string, k *Kit, teams []team) subtask {
	s := subtask{
		slug: slug, phase: k.Phase, title: k.Title, scope: k.Scope,
		rankedBy: rankedBy(k.Task), figure: scoring.RankingTitle(k.Task),
		runs: len(k.SetAside), standings: map[entrant]standing{},
	}
	for _, team := range teams {
		r := team.lead
		if !r.Baseline {
			s.teams++
			s.runs += len(team.runs)
		}
		if r.Counted {
			s.standings[entrant{r.Team, r.Baseline}] = standing{r.Rank, r.Score.Ranking().F1, r.Late != ""}
		}
	}
	return s
}

func overviewTables(subtasks []subtask) []*Table {
	label(subtasks)
	tables := []*Table{subtasksTable(subtasks)}
	entrants := entrantsOf(subtasks)
	for some := range slices.Chunk(subtasks, fitting(subtasks)) {
		t := teamsTable(some, entrants)
		if len(tables) > 1 {
			t.Name = fmt.Sprint(t.Name, "-", len(tables))
		}
		tables = append(tables, t)
	}
	return tables
}

// label names the subtasks by their slugs or, if one is long or comes twice, by numbers.
func label(subtasks []subtask) {
	const longest = 14
	fit := map[string]bool{}
	for _, s := range subtasks {
		if len(s.slug) <= longest {
			fit[s.slug] = true
		}
	}
	for i := range subtasks {
		subtasks[i].label = subtasks[i].slug
		if len(fit) < len(subtasks) {
			subtasks[i].label = fmt.Sprint("Task ", i+1)
		}
	}
}

// fitting is how many subtasks' columns fit across a page beside the teams' names.
func fitting(subtasks []subtask) int {
	const forNames = 20
	widest := 1.0
	for _, s := range subtasks {
		widest = max(widest, printedWidth(strings.Join(s.columns(), ""))+2*gapDigits)
	}
	return max(1, int((pageDigits-forNames)/widest))
}

func (s subtask) columns() []string { return []string{s.label + " rank", s.label + " " + s.figure} }

func subtasksTable(subtasks []subtask) *Table {
	t := &Table{
		Name: "subtasks",
		Caption: "The subtasks. Teams are those with a run that counts, Runs is all that teams sent, " +
			"and Best is the winner's score.",
		Columns: []string{"Subtask", "Title", "Phase", "Ranked by", "Scored on", "Teams", "Runs", "Best"},
	}
	for _, s := range subtasks {
		best := Cell{number: true}
		for _, place := range s.standings {
			if place.rank == 1 {
				best = Measure(place.f1)
			}
		}
		t.Add(Text(s.label), excerpt(s.title, 100), Text(s.phase), Text(s.rankedBy), Text(s.scope.brief()),
			Count(s.teams), Count(s.runs), best)
	}
	return t
}

// entrantsOf lists the teams by name, and then the baselines.
func entrantsOf(subtasks []subtask) []entrant {
	all := map[entrant]standing{}
	for _, s := range subtasks {
		maps.Copy(all, s.standings)
	}
	return slices.SortedFunc(maps.Keys(all), func(a, b entrant) int {
		if a.baseline != b.baseline && a.baseline {
			return 1
		}
		if a.baseline != b.baseline {
			return -1
		}
		return cmp.Or(cmp.Compare(strings.ToLower(a.name), strings.ToLower(b.name)), cmp.Compare(a.name, b.name))
	})
}

func teamsTable(subtasks []subtask, entrants []entrant) *Table {
	t := &Table{
		Name: "teams",
		Caption: "Each team's final rank and score in each subtask, with the teams in alphabetical order. " +
			"Both are blank where it has no run that counts, and the rank where it is unranked.",
		Columns: []string{"Team"},
	}
	for _, s := range subtasks {
		t.Columns = append(t.Columns, s.columns()...)
		if s.scope.partial() {
			t.Caption += fmt.Sprintf(" In %s, scores are on %s.", s.label, s.scope.brief())
		}
	}
	t.Columns = append(t.Columns, "Late in")
	for _, e := range entrants {
		row := []Cell{Text(Run{Team: e.name, Baseline: e.baseline}.owner())}
		var late []string
		for _, s := range subtasks {
			place, entered := s.standings[e]
			score := Cell{number: true}
			if entered {
				score = Measure(place.f1)
			}
			if place.late {
				late = append(late, s.label)
			}
			row = append(row, Rank(place.rank), score)
		}
		t.Add(append(row, Text(strings.Join(late, ", ")))...)
	}
	t.dropBlank("Late in")
	return t
}
