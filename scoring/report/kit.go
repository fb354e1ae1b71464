// Package report makes the paper kit: the tables, figures and system
// descriptions of a phase's overview paper. It knows nothing of HTTP or SQL,
// and prints all that it is given.
package report

import (
	"archive/zip"
	"cmp"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/scoring"
	"github.com/ddiboard/ddiboard/scoring/published"
)

// A Kit is the results of one phase.
type Kit struct {
	// Title is the task's, and Phase the phase's slug.
	Title, Phase string
	Created      time.Time
	Task         corpus.Task
	// Splits are those of the corpus, in the order of the tables.
	Splits []*corpus.Split
	// Runs may be in any order. Withdrawn and disqualified ones do not belong here.
	Runs      []Run
	Published []published.Result
}

// A Run is a scored file, and what its team says of it.
type Run struct {
	// Team is the name of the team, or of the baseline.
	Team, Affiliation       string
	Name, Description       string
	OutsideData, Pretrained string
	// Time is when the run first arrived.
	Time time.Time
	// Rank is a counted run's place on the board, or 0 if it is unranked.
	Rank              int
	Counted, Baseline bool
	// Score is on the documents that rank, and so is Table, which only a counted run needs.
	Score scoring.Score
	Table *scoring.Table
}

// A file is a member of the kit's zip.
type file struct {
	name  string
	write func(io.Writer) error
}

func textFile(name, content string) file {
	return file{name, func(w io.Writer) error {
		_, err := io.WriteString(w, content)
		return err
	}}
}

// Write writes the kit as a zip. Runs that cannot be compared are refused
// before anything is written.
func (k *Kit) Write(w io.Writer) error {
	for _, run := range k.Runs {
		if first := k.Runs[0].Score.Signature; run.Score.Signature != first {
			return fmt.Errorf("a run of %q is scored as %s, and another as %s", run.Team, run.Score.Signature, first)
		}
		if run.Counted && (run.Table == nil || run.Table.Ranking() != run.Score.Ranking()) {
			return fmt.Errorf("the counted run of %q lacks the table that its score came from", run.Team)
		}
	}
	teams := groupByTeam(k.Runs)
	tables, figures := k.tables(teams), k.figures(teams)
	files := []file{
		textFile("README.txt", k.readme()),
		textFile("main.tex", k.mainTeX(tables, figures)),
		textFile("systems.tex", withLatexCharacter(systems(teams, latexProse()))),
		textFile("systems.md", systems(teams, markdownProse())),
	}
	for _, t := range tables {
		stem := "tables/" + t.Name
		files = append(files, textFile(stem+".tex", t.latex()), textFile(stem+".md", t.markdown()), file{stem + ".csv", t.WriteCSV})
	}
	for _, f := range figures {
		files = append(files, file{"figures/" + f.name + ".pdf", f.WritePDF})
	}
	out := zip.NewWriter(w)
	for _, f := range files {
		member, err := out.CreateHeader(&zip.FileHeader{Name: f.name, Method: zip.Deflate, Modified: k.Created.UTC()})
		if err == nil {
			err = f.write(member)
		}
		if err != nil {
			return fmt.Errorf("writing %s: %w", f.name, err)
		}
	}
	return out.Close()
}

// tables lists those that have something to say. The first five are those of
// the 2011 overview, in its order.
func (k *Kit) tables(teams []team) []*Table {
	counted := countedRuns(teams)
	sets := setsOf(k.Splits)
	labels, rest := pairsTable(sets), []*Table{typesTable(k.Task, sets)}
	if k.Task.Kind == corpus.Entities {
		labels, rest = rest[0], nil
	}
	tables := slices.Concat(
		[]*Table{corpusTable(k.Task, k.Splits), labels, splitsTable(k.Task, sets), participantsTable(teams), runsTable(k.Task, teams)},
		rest,
		[]*Table{rankingTable(k.Task, counted), measuresTable(counted)},
		byTypeTables(k.Task, counted),
		bySourceTables(counted),
		[]*Table{significanceTable(counted), publishedTable(k.Published)},
	)
	return append(tables[:5], slices.DeleteFunc(tables[5:], func(t *Table) bool { return len(t.Rows) == 0 })...)
}

// A team is the runs of one team or baseline, in the order they were sent.
type team struct {
	runs []Run
	// lead is the counted run, or if there is none the last.
	lead Run
}

// groupByTeam lists the teams as the board does, and then the baselines.
func groupByTeam(runs []Run) []team {
	type key struct {
		name     string
		baseline bool
	}
	var teams []team
	index := map[key]int{}
	for _, run := range slices.SortedStableFunc(slices.Values(runs), func(a, b Run) int { return a.Time.Compare(b.Time) }) {
		i, seen := index[key{run.Team, run.Baseline}]
		if !seen {
			i, teams = len(teams), append(teams, team{})
			index[key{run.Team, run.Baseline}] = i
		}
		t := &teams[i]
		if t.runs = append(t.runs, run); !t.lead.Counted {
			t.lead = run
		}
	}
	group := func(r Run) int {
		if r.Baseline {
			return 1
		}
		return 0
	}
	slices.SortStableFunc(teams, func(s, t team) int {
		a, b := s.lead, t.lead
		return cmp.Or(group(a)-group(b), b.Score.Ranking().Compare(a.Score.Ranking()), a.Time.Compare(b.Time))
	})
	return teams
}

func countedRuns(teams []team) []Run {
	return slices.DeleteFunc(each(teams, func(t team) Run { return t.lead }), func(r Run) bool { return !r.Counted })
}

// owner is the name that tables give a run's team.
func (r Run) owner() string {
	if r.Baseline {
		return r.Team + " (baseline)"
	}
	return r.Team
}
