package store

import "github.com/ddiboard/ddiboard/server/contest"

// ReplaceRun takes a baseline's run off all boards but those of the published phases.
// It returns the Succession for the run that takes its place.
func (tx *Tx) ReplaceRun(id int64, publishedPhases []int64) (*contest.Succession, error) {
	var old runRow
	if err := tx.db.Take(&old, id).Error; err != nil {
		return nil, err
	}
	replaced := &contest.Succession{Replaced: true}
	for _, phaseID := range publishedPhases {
		if (*contest.Run)(&old).InPhase(phaseID) {
			replaced.KeptIn = append(replaced.KeptIn, phaseID)
		}
	}
	old.Succession, old.Serial = replaced, tx.At.Serial
	err := tx.db.Model(&old).Select("succession", "serial").Updates(&old).Error
	return &contest.Succession{LateFor: publishedPhases}, err
}
