// Package archive writes the results archive of a phase, a zip of its gold and
// all its runs, and recomputes the final board from one. It knows nothing of
// HTTP or SQL, nor of who may have the gold.
package archive

import (
	"errors"
	"fmt"
	"time"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/scoring"
	"github.com/ddiboard/ddiboard/scoring/board"
)

// Format is the latest version of the archives that Write makes. Verify reads it and
// every earlier one. It rises when an older program would misread an archive.
const Format = 4

const (
	manifestFile = "manifest.json"
	goldFile     = "gold.json"
	pageFile     = "board.html"
	sumsFile     = "SHA256SUMS"
)

// A Manifest says what an archive holds, and how its board was ranked.
type Manifest struct {
	// Format and Scorer, the version of the measures, are set by Write.
	Format int `json:"format"`
	Scorer int `json:"scorer"`
	// Page, also set by Write, is the version of the static page. It is 0 if the archive has none.
	Page    int       `json:"page,omitempty"`
	Created time.Time `json:"created"`
	// Title is the task's.
	Title string      `json:"title"`
	Task  corpus.Task `json:"task"`
	Phase Phase       `json:"phase"`
	Rule  board.Rule  `json:"rule"`
	// PublicShare has the ids of the documents that ranks leave out. The rule
	// "best" chooses by those or, with ChoosesOnRest, by the same as the ranks.
	PublicShare   []string `json:"public_share,omitempty"`
	ChoosesOnRest bool     `json:"chooses_on_rest,omitempty"`
	// Removed has the ids that corrections of the gold removed. Runs may still name them.
	Removed []string `json:"removed,omitempty"`
	Teams   []Team   `json:"teams,omitempty"`
	Runs    []Run    `json:"runs,omitempty"`
	// Board is the final board, in order, with its unranked rows.
	Board []Row `json:"board,omitempty"`
}

// A Phase is the period in which the runs were taken.
type Phase struct {
	Slug   string    `json:"slug"`
	Opens  time.Time `json:"opens,omitzero"`
	Closes time.Time `json:"closes,omitzero"`
	// LateUntil is the end of the time for late runs.
	LateUntil time.Time `json:"late_until,omitzero"`
}

// A Team has no field for its members: an archive names no person.
type Team struct {
	ID          int64  `json:"id"`
	Name        string `json:"name"`
	Affiliation string `json:"affiliation,omitempty"`
	// Unranked is a team that is listed but takes no rank, such as an organizer's.
	Unranked bool `json:"unranked,omitempty"`
}

// State says why a run cannot count. It is empty for one that can.
type State string

// A team withdraws a run, and an organizer disqualifies one.
const (
	Withdrawn    State = "withdrawn"
	Disqualified State = "disqualified"
)

// A Run describes one uploaded file.
type Run struct {
	ID int64 `json:"id"`
	// A run has either a team's id or a baseline's name. Baselines are unranked.
	Team        int64  `json:"team,omitempty"`
	Baseline    string `json:"baseline,omitempty"`
	Name        string `json:"name,omitempty"`
	Description string `json:"description,omitempty"`
	OutsideData string `json:"outside_data,omitempty"`
	Pretrained  string `json:"pretrained,omitempty"`
	PaperURL    string `json:"paper_url,omitempty"`
	CodeURL     string `json:"code_url,omitempty"`
	// LateSeconds is by how much it missed its team's deadline. A run that is on time counts before it.
	LateSeconds int64 `json:"late_seconds,omitempty"`
	// FileName is the name it was uploaded under, and Path, set by Write, its place in the zip.
	FileName string    `json:"file_name,omitempty"`
	Path     string    `json:"path"`
	Time     time.Time `json:"time"`
	// Submitted and Chosen are those of board.Entry.
	Submitted int64  `json:"submitted"`
	Chosen    bool   `json:"chosen,omitempty"`
	State     State  `json:"state,omitempty"`
	Reason    string `json:"reason,omitempty"`
	// Layout is the one that the team named for the file, if it did.
	Layout string `json:"layout,omitempty"`
	Kept   *Kept  `json:"kept,omitempty"`
}

// Kept is the score of a run whose file does not give it: the scorer or the gold has changed since.
type Kept struct {
	Reason string `json:"reason"`
	// Ranking and Choosing are those of board.Entry.
	Ranking  scoring.Measures `json:"ranking"`
	Choosing scoring.Measures `json:"choosing"`
}

// A Row is a counted run, with its ranking measure on the documents that rank.
type Row struct {
	// Rank is 0 for an unranked row.
	Rank int   `json:"rank,omitempty"`
	Run  int64 `json:"run_id"`
	// Team is the name of the team, or of the baseline.
	Team string `json:"team"`
	scoring.Measures
}

// check refuses a manifest that contradicts itself.
func (m *Manifest) check() error {
	if !m.Rule.Valid() {
		return fmt.Errorf("the rule %q is not best, last or chosen", m.Rule)
	}
	if err := m.Task.Kind.Check(); err != nil {
		return err
	}
	if err := scoring.CheckRankBy(m.Task); err != nil {
		return err
	}
	teams := m.teams()
	if _, zero := teams[0]; zero || len(teams) < len(m.Teams) {
		return errors.New("each team must have an id of its own, other than 0")
	}
	ids, paths := map[int64]bool{}, map[string]bool{}
	for _, run := range m.Runs {
		_, known := teams[run.Team]
		switch {
		case ids[run.ID] || paths[run.Path]:
			return fmt.Errorf("run %d has the id or the path of another", run.ID)
		case !known && (run.Team != 0 || run.Baseline == ""):
			return fmt.Errorf("run %d is of no listed team and of no baseline", run.ID)
		case run.State != "" && run.State != Withdrawn && run.State != Disqualified:
			return fmt.Errorf("run %d has the state %q, not withdrawn or disqualified", run.ID, run.State)
		}
		ids[run.ID], paths[run.Path] = true, true
	}
	return nil
}

func (m *Manifest) teams() map[int64]Team {
	teams := map[int64]Team{}
	for _, team := range m.Teams {
		teams[team.ID] = team
	}
	return teams
}

func (m *Manifest) choosesOnShare() bool { return len(m.PublicShare) > 0 && !m.ChoosesOnRest }

// share says of each document of the gold whether it is public. The list may
// still name a document that a correction removed.
func (m *Manifest) share(gold *corpus.Split) []bool {
	listed := map[string]bool{}
	for _, id := range m.PublicShare {
		listed[id] = true
	}
	public := make([]bool, len(gold.Documents))
	for d, doc := range gold.Documents {
		public[d] = listed[doc.ID]
	}
	return public
}

// rankedDocuments counts those of the gold that are outside the public share.
func (m *Manifest) rankedDocuments(gold *corpus.Split) (ranked int) {
	for _, isPublic := range m.share(gold) {
		if !isPublic {
			ranked++
		}
	}
	return ranked
}
