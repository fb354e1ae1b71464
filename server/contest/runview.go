package contest

import (
	"time"

	"github.com/ddiboard/ddiboard/scoring"
)

// A RunView is what one viewer may see of a run.
type RunView struct {
	ID    int64  `json:"id"`
	Task  string `json:"task"`
	Phase string `json:"phase"`
	// Team is the team's name, or the baseline's.
	Team     string `json:"team"`
	Baseline bool   `json:"baseline,omitempty"`
	Details
	State RunState `json:"state"`
	// Reason is why the run was withdrawn or disqualified.
	Reason    string    `json:"reason,omitempty"`
	CreatedAt time.Time `json:"created_at"`
	SentAt    time.Time `json:"sent_at"`
	Late      Lateness  `json:"late_seconds,omitempty" doc:"By how much it missed its team's deadline."`
	// SamePredictions is for organizers alone.
	SamePredictions *Match `json:"same_predictions,omitempty" doc:"For organizers: other teams' equal runs."`
	// Counted is true of the run that counts for its team, unless that is hidden.
	Counted bool `json:"counted,omitempty"`
	// Notices are remarks on the score and, for those who may read the file, on that. Only they get Reading.
	Notices scoring.Notices `json:"notices"`
	Reading *Reading        `json:"reading,omitempty"`
	Score   *scoring.Score  `json:"score,omitempty"`
	Portion Portion         `json:"portion,omitempty"`
	// ScoreKept says that the score is an older scorer's, which the file does not give today.
	ScoreKept bool `json:"score_kept,omitempty"`
	// Note explains what is held back.
	Note string      `json:"note,omitempty"`
	Can  Permissions `json:"-"`
	// OtherGold is nil unless the caller asked for a gold that is not in force.
	OtherGold *OtherGold `json:"-"`
}

// A Reading says how a run's file was understood, in words for people.
type Reading struct {
	Layout string `json:"layout"`
	// Prediction is the field that was taken as the prediction, such as `column "pred"`.
	Prediction string `json:"prediction,omitempty"`
}

// A Breakdown is a score in more detail. It holds only sums.
type Breakdown struct {
	Confusion scoring.Confusion `json:"confusion"`
	Slices    []scoring.Slicing `json:"slices"`
}

// Errors is one page of a run's errors, with what they can be filtered by.
type Errors struct {
	Errors []scoring.Mistake `json:"errors"`
	Paging
	Kinds   []scoring.ErrorKind `json:"-"`
	Labels  []string            `json:"-"`
	Sources []string            `json:"-"`
}

// A Comparison sets two runs side by side.
type Comparison struct {
	scoring.Comparison
	RunA RunView `json:"run_a"`
	RunB RunView `json:"run_b"`
	// Changes is present only where the viewer may see the errors of both runs.
	Changes *scoring.Changes `json:"changes,omitempty"`
}

// LateInWords says how late the run is, and what follows from that. It is empty for a run that is on time.
func (run *RunView) LateInWords() string {
	if run.Late == 0 {
		return ""
	}
	return "This run is " + run.Late.InWords() + " late. A late run counts only if its team has none on time."
}
