package contest

import (
	"time"

	"github.com/ddiboard/ddiboard/scoring"
	"github.com/ddiboard/ddiboard/scoring/published"
)

// A Leaderboard is one page of a phase's results, as one viewer may see them.
type Leaderboard struct {
	Phase PhaseView `json:"phase"`
	// Hidden says that no score shows. Entries is then empty, and Participants lists the teams.
	Hidden bool `json:"hidden"`
	// Note explains what is held back.
	Note string `json:"note,omitempty"`
	// Portion is the documents that the scores are on.
	Portion     Portion `json:"portion,omitempty"`
	GoldVersion int     `json:"gold_version,omitempty"`
	// OtherGold is absent on the board of the gold in force.
	OtherGold    *OtherGold         `json:"other_gold,omitempty"`
	Entries      []Entry            `json:"entries"`
	Participants []Participant      `json:"participants,omitempty"`
	Published    []published.Result `json:"published"`
	// TiesPending says that the test for ties is still running, so that no entry is marked yet.
	TiesPending bool `json:"ties_pending,omitempty"`
	Paging
}

// An Entry is a run on a board.
type Entry struct {
	// Rank is absent for an unranked run.
	Rank int `json:"rank,omitempty"`
	// Team is the team's name, or the baseline's.
	Team        string         `json:"team"`
	Baseline    bool           `json:"baseline,omitempty"`
	RunID       int64          `json:"run_id"`
	RunName     string         `json:"run_name"`
	OutsideData string         `json:"outside_data,omitempty"`
	Pretrained  string         `json:"pretrained,omitempty"`
	PaperURL    string         `json:"paper_url,omitempty"`
	CodeURL     string         `json:"code_url,omitempty"`
	Late        Lateness       `json:"late_seconds,omitempty" doc:"By how much it missed its team's deadline."`
	SentAt      time.Time      `json:"sent_at"`
	Score       *scoring.Score `json:"score"`
	// ScoreKept says that the score is an older scorer's. Its notices say why.
	ScoreKept bool `json:"score_kept,omitempty"`
	// Runs is how many runs the team sent.
	Runs int `json:"runs"`
	// TiedWithLeader is absent beyond the first 50 ranked runs, on a subset, and for a leader with no rival.
	TiedWithLeader *bool `json:"tied_with_leader,omitempty"`
	TeamID         int64 `json:"-"`
}

// TiedBelowLeader reports whether the entry gets the mark of a tie, which rank 1 has no need of.
func (e Entry) TiedBelowLeader() bool {
	return e.Rank > 1 && e.TiedWithLeader != nil && *e.TiedWithLeader
}

// A Participant is a team in a phase whose scores are hidden.
type Participant struct {
	Team string `json:"team"`
	Runs int    `json:"runs"`
}
