package store

import "slices"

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

// ReplaceRun takes a baseline's run off all boards but those of the published phases.
// It returns the Succession for the run that takes its place.
func (tx *Tx) ReplaceRun(id int64, publishedPhases []int64) (*Succession, error) {
	var old Run
	if err := tx.db.Take(&old, id).Error; err != nil {
		return nil, err
	}
	replaced := &Succession{Replaced: true}
	for _, phaseID := range publishedPhases {
		if old.InPhase(phaseID) {
			replaced.KeptIn = append(replaced.KeptIn, phaseID)
		}
	}
	old.Succession, old.Serial = replaced, tx.At.Serial
	err := tx.db.Model(&old).Select("succession", "serial").Updates(&old).Error
	return &Succession{LateFor: publishedPhases}, err
}
