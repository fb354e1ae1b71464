package contest

import (
	"slices"
	"time"
)

// RunState says whether a run takes part in the ranking.
type RunState string

// The states of a run.
const (
	RunScored       RunState = "scored"
	RunWithdrawn    RunState = "withdrawn"
	RunDisqualified RunState = "disqualified"
)

// A Run is an uploaded file. A team's run belongs to a phase. A baseline's has
// neither team nor phase, and shows in every phase on its split.
type Run struct {
	ID          int64
	TaskID      int64
	Split       string
	PhaseID     int64
	TeamID      int64
	Baseline    string
	Name        string
	Description string
	OutsideData string
	Pretrained  string
	PaperURL    string
	CodeURL     string
	FileName    string
	// Layout is the runfile.Layout that the team named for the file. Empty means that it is recognised.
	Layout string
	// Digest is the SHA-256 of the file, or a store.OtherReading of that.
	Digest string
	State  RunState
	Reason string
	// Judged says that an organizer set the state, so the team cannot undo it.
	Judged bool
	Chosen bool
	// Succession is nil unless the run's baseline has been trained more than once.
	Succession *Succession
	// Serial is that of the last change to the run or its scores.
	Serial int64
	// CreatedAt and SentAt are when the file first and last arrived.
	// The latest run goes by SentAt, not by which was stored last.
	CreatedAt, SentAt time.Time
	// MissedDeadline is the team's deadline as it stood when the file first arrived, if that was after it.
	// Catalog.Lateness says whether the run is still late.
	MissedDeadline *time.Time
}

// A Succession says on which boards a run of a baseline shows, once that baseline
// has been trained more than once. A published board keeps the run that it had.
type Succession struct {
	// LateFor has the phases that were already published when this run replaced another.
	LateFor []int64 `json:"late_for,omitempty"`
	// Replaced says that a later run has taken this one's place, except in the phases of KeptIn.
	Replaced bool    `json:"replaced,omitempty"`
	KeptIn   []int64 `json:"kept_in,omitempty"`
}

// Replaced reports whether the run is a baseline's that has since been trained again.
func (run *Run) Replaced() bool { return run.Succession != nil && run.Succession.Replaced }

// InPhase reports whether the run belongs to the results of a phase on its task and split.
func (run *Run) InPhase(phaseID int64) bool {
	switch {
	case run.Baseline == "":
		return run.PhaseID == phaseID
	case run.Succession == nil:
		return true
	case run.Succession.Replaced:
		return slices.Contains(run.Succession.KeptIn, phaseID)
	}
	return !slices.Contains(run.Succession.LateFor, phaseID)
}
