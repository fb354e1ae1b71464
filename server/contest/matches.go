package contest

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ddiboard/ddiboard/scoring"
	"github.com/ddiboard/ddiboard/server/validate"
)

// ExamplePredictions is stored in place of the digest of a run that predicts what the example run does.
const ExamplePredictions = "example"

// Matches are the runs under one gold whose predictions are the same as those of another team's run.
// They are for organizers alone. The zero value has none.
type Matches struct {
	catalog *Catalog
	// groups has the runs of two teams or more, by their predictions, and order has its keys by first run.
	groups map[string][]*ScoredRun
	order  []string
	// Uncompared counts the runs whose predictions the rescoring job has yet to read.
	Uncompared int
}

// FindMatches groups the runs of a split, in any phase and any state. It leaves out what anyone could have sent:
// nothing, the example run, and a baseline's run. The runs in wereExamples were the example of an earlier gold.
func (c *Catalog) FindMatches(runs []*ScoredRun, wereExamples map[int64]bool) Matches {
	m := Matches{catalog: c, groups: map[string][]*ScoredRun{}}
	common := map[string]bool{"": true, scoring.NoPredictions: true, ExamplePredictions: true}
	firstTeam := make(map[string]int64, len(runs))
	shared := map[string]bool{}
	for _, run := range runs {
		if run.Predictions == "" && !run.Kept {
			m.Uncompared++
		}
		if run.Baseline != "" || wereExamples[run.ID] {
			common[run.Predictions] = true
		} else if team, seen := firstTeam[run.Predictions]; !seen {
			firstTeam[run.Predictions] = run.TeamID
		} else if team != run.TeamID {
			shared[run.Predictions] = true
		}
	}
	for _, run := range runs {
		if !shared[run.Predictions] || common[run.Predictions] {
			continue
		}
		if m.groups[run.Predictions] == nil {
			m.order = append(m.order, run.Predictions)
		}
		m.groups[run.Predictions] = append(m.groups[run.Predictions], run)
	}
	return m
}

// A Match lists runs that have the same predictions, oldest first.
type Match struct {
	Runs    []RunBrief `json:"runs"`
	More    int        `json:"more,omitempty" doc:"How many further runs are not listed."`
	Perfect bool       `json:"perfect,omitempty" doc:"The runs have a perfect score, so they had to agree."`
}

// listedBesideRun keeps a page of runs small when a whole class has sent one file.
const listedBesideRun = 20

// Of lists the other teams' runs that have a run's predictions, or returns nil.
func (m Matches) Of(run *ScoredRun) *Match {
	group := m.groups[run.Predictions]
	if group == nil {
		return nil
	}
	ownTeam := func(other *ScoredRun) bool { return other.TeamID == run.TeamID }
	others := slices.DeleteFunc(slices.Clone(group), ownTeam)
	match := m.describe(others[:min(len(others), listedBesideRun)])
	match.More = len(others) - len(match.Runs)
	return &match
}

// All lists every set of runs with the same predictions.
func (m Matches) All() []Match {
	all := make([]Match, len(m.order))
	for i, predictions := range m.order {
		all[i] = m.describe(m.groups[predictions])
	}
	return all
}

func (m Matches) describe(runs []*ScoredRun) Match {
	match := Match{Perfect: runs[0].On(Whole).F1 == 1}
	for _, run := range runs {
		match.Runs = append(match.Runs, m.catalog.Brief(run))
	}
	return match
}

// OtherTeams names, in alphabetical order, the teams that have the predictions of any of a team's runs in a phase.
func (m Matches) OtherTeams(teamID int64, p *Phase) []string {
	var names []string
	own := func(run *ScoredRun) bool { return run.TeamID == teamID && run.PhaseID == p.ID }
	for _, group := range m.groups {
		if !slices.ContainsFunc(group, own) {
			continue
		}
		for _, run := range group {
			if run.TeamID != teamID {
				names = append(names, m.catalog.TeamName(run.TeamID))
			}
		}
	}
	slices.SortFunc(names, validate.CompareNames)
	return slices.Compact(names)
}

// InWords is such as "run 4 of Alpha, run 9 of Beta and 2 more".
func (m Match) InWords() string {
	runs := make([]string, len(m.Runs))
	for i, run := range m.Runs {
		runs[i] = fmt.Sprintf("run %d of %s", run.ID, run.Team)
	}
	words := strings.Join(runs, ", ")
	if m.More > 0 {
		words += fmt.Sprintf(" and %d more", m.More)
	}
	return words
}
