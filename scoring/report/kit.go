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
	Splits []Split
	Scope  Scope
	// Runs may be in any order.
	Runs []Run
	// SetAside are the withdrawn and disqualified runs. They count as sent, and no score of theirs is printed.
	SetAside  []Attempt
	Published []published.Result
}

// An Attempt is a run of which only its team and its first arrival are told.
type Attempt struct {
	Team string
	Time time.Time
}

// A Run is a scored file, and what its team says of it.
type Run struct {
	// Team is the name of the team, or of the baseline.
	Team, Affiliation       string
	Name, Description       string
	OutsideData, Pretrained string
	PaperURL, CodeURL       string
	// Time is when the run first arrived, and Late says in words by how much that missed the deadline, if it did.
	Time time.Time
	Late string
	// Rank is a counted run's place on the board, or 0 if it is unranked.
	Rank              int
	Counted, Baseline bool
	// Score is on the documents that rank, and so are the counts that Counts loads, which only a counted run needs.
	// The kit holds those of three runs at a time.
	Score  scoring.Score
	Counts func() (*scoring.Counts, error)
	// Kept says that Score is an older scorer's, which the run's file does not give today. It then has no Counts.
	Kept bool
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
	c, err := k.contents("")
	if err != nil {
		return err
	}
	out := zip.NewWriter(w)
	if err := addFiles(out, "", k.files(c), k.Created); err != nil {
		return err
	}
	return out.Close()
}

// addFiles takes a folder that is empty, or ends in a slash.
func addFiles(out *zip.Writer, folder string, files []file, created time.Time) error {
	for _, f := range files {
		header := &zip.FileHeader{Name: folder + f.name, Method: zip.Deflate, Modified: created.UTC()}
		member, err := out.CreateHeader(header)
		if err != nil {
			return fmt.Errorf("writing %s: %w", f.name, err)
		}
		if err := f.write(member); err != nil {
			return fmt.Errorf("writing %s: %w", f.name, err)
		}
	}
	return nil
}

func (k *Kit) checkRuns() error {
	for _, run := range k.Runs {
		if run.Kept {
			continue
		}
		if first := k.signature(); run.Score.Signature != first {
			return fmt.Errorf("a run of %q is scored as %s, and another as %s", run.Team, run.Score.Signature, first)
		}
	}
	return nil
}

// contents are what a kit prints.
type contents struct {
	teams   []team
	tables  []*Table
	figures []figure
}

// contents takes how its labels in LaTeX begin, so that several kits fit in one document.
func (k *Kit) contents(labelPrefix string) (contents, error) {
	if err := k.checkRuns(); err != nil {
		return contents{}, err
	}
	teams := k.teams()
	significance, err := significanceTable(k.Task, countedRuns(teams))
	if err != nil {
		return contents{}, err
	}
	c := contents{teams, k.tables(teams, significance), k.figures(teams)}
	for _, t := range c.tables {
		t.labelPrefix = labelPrefix
	}
	for i := range c.figures {
		c.figures[i].labelPrefix = labelPrefix
	}
	return c, nil
}

func (k *Kit) files(c contents) []file {
	files := []file{
		textFile("README.txt", k.readme()),
		textFile("main.tex", document(k.Title, "Phase: "+k.Phase, k.Created, k.bodyTeX(c, ""))),
		textFile("systems.tex", withLatexCharacter(systems(c.teams, latexProse()))),
		textFile("systems.md", systems(c.teams, markdownProse())),
	}
	files = append(files, tableFiles(c.tables)...)
	for _, f := range c.figures {
		files = append(files, file{"figures/" + f.name + ".pdf", f.WritePDF})
	}
	return files
}

func tableFiles(tables []*Table) (files []file) {
	for _, t := range tables {
		stem := "tables/" + t.Name
		files = append(files,
			textFile(stem+".tex", t.latex()),
			textFile(stem+".md", t.markdown()),
			file{stem + ".csv", t.WriteCSV},
		)
	}
	return files
}

// tables lists those that have something to say. The first five are those of
// the 2011 overview, in its order.
func (k *Kit) tables(teams []team, significance *Table) []*Table {
	ofCorpus := corpusTables(k.Task, k.Splits)
	for _, t := range ofCorpus {
		k.Scope.noteOnCorpus(t)
	}
	counted := countedRuns(teams)
	ofRuns := slices.Concat(
		[]*Table{participantsTable(teams), runsTable(k.Task, teams, len(k.SetAside))},
		[]*Table{rankingTable(k.Task, counted), measuresTable(k.Task, counted)},
		byTypeTables(k.Task, counted),
		bySourceTables(k.Task, counted),
		[]*Table{significance},
	)
	for _, t := range ofRuns {
		k.Scope.noteOnScores(t)
	}
	leading := min(3, len(ofCorpus))
	first := slices.Concat(ofCorpus[:leading], ofRuns[:2])
	references := publishedTable(scoring.RankingTitle(k.Task), k.Published)
	rest := slices.Concat(ofCorpus[leading:], ofRuns[2:], []*Table{references})
	return append(first, slices.DeleteFunc(rest, func(t *Table) bool { return len(t.Rows) == 0 })...)
}

// A team is the runs of one team or baseline, in the order they were sent.
type team struct {
	runs []Run
	// lead is the counted run, or if there is none the last.
	lead Run
	// setAside has the times of its withdrawn and disqualified runs.
	setAside []time.Time
}

// number is the place of runs[i] among all that the team sent.
func (t team) number(i int) int {
	number := i + 1
	for _, sent := range t.setAside {
		if sent.Before(t.runs[i].Time) {
			number++
		}
	}
	return number
}

func (k *Kit) teams() []team {
	setAside := map[string][]time.Time{}
	for _, attempt := range k.SetAside {
		setAside[attempt.Team] = append(setAside[attempt.Team], attempt.Time)
	}
	teams := groupByTeam(k.Runs)
	for i, t := range teams {
		if !t.lead.Baseline {
			teams[i].setAside = setAside[t.lead.Team]
		}
	}
	return teams
}

// groupByTeam lists the teams as the board does, and then the baselines.
func groupByTeam(runs []Run) []team {
	type key struct {
		name     string
		baseline bool
	}
	var teams []team
	index := map[key]int{}
	runs = slices.Clone(runs)
	slices.SortStableFunc(runs, func(a, b Run) int { return a.Time.Compare(b.Time) })
	for _, run := range runs {
		i, seen := index[key{run.Team, run.Baseline}]
		if !seen {
			i = len(teams)
			teams = append(teams, team{})
			index[key{run.Team, run.Baseline}] = i
		}
		t := &teams[i]
		t.runs = append(t.runs, run)
		if !t.lead.Counted {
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
	var counted []Run
	for _, t := range teams {
		if t.lead.Counted {
			counted = append(counted, t.lead)
		}
	}
	return counted
}

// counts loads a counted run's counts. A kept run has none.
func (r Run) counts() (*scoring.Counts, error) {
	if r.Kept {
		return nil, nil
	}
	counts, err := r.Counts()
	if err != nil {
		return nil, err
	}
	if counts.Ranking() != r.Score.Ranking() {
		return nil, fmt.Errorf("the counted run of %q lacks the table that its score came from", r.Team)
	}
	return counts, nil
}

// owner is the name that tables give a run's team.
func (r Run) owner() string {
	if r.Baseline {
		return r.Team + " (baseline)"
	}
	return r.Team
}
