package contest

import (
	"cmp"
	"time"

	"github.com/ddiboard/ddiboard/server/auth"
	"github.com/ddiboard/ddiboard/server/store"
)

// sendAgain makes a run the latest, and brings it back if the team had withdrawn it.
// It fills in the details that the run lacks, and replaces none. It leaves alone a run that an organizer took off.
func sendAgain(tx *store.Tx, run *store.Run, d Details, at time.Time) error {
	if run.Judged || run.State == store.RunDisqualified {
		return nil
	}
	if at.After(run.SentAt) {
		run.SentAt = at
	}
	run.State, run.Reason = store.RunScored, ""
	run.Description = cmp.Or(run.Description, d.Description)
	run.OutsideData = cmp.Or(run.OutsideData, d.OutsideData)
	run.Pretrained = cmp.Or(run.Pretrained, d.Pretrained)
	return tx.UpdateRun(run)
}

// lateRepeat tells a team whose answer was lost at the deadline that its run is
// stored. It changes nothing, not even which run is the latest.
func (s *scene) lateRepeat(p *phase, u Upload, closed Allowance) (*Receipt, error) {
	run, err := s.db.RunByDigest(p.ID, s.viewer.TeamID, auth.Digest(u.File))
	if err != nil {
		return nil, err
	}
	if run == nil {
		return nil, closed.refusal
	}
	receipt := &Receipt{Allowance: closed}
	receipt.repeats(run, u.Details)
	return receipt, nil
}

// repeats makes r the receipt for a run that was sent again with these details.
func (r *Receipt) repeats(run *store.Run, sent Details) {
	differs := func(sent, kept string) bool { return sent != "" && sent != kept }
	r.ID, r.Repeat = run.ID, true
	r.DetailsKept = differs(sent.Name, run.Name) || differs(sent.Description, run.Description) ||
		differs(sent.OutsideData, run.OutsideData) || differs(sent.Pretrained, run.Pretrained)
}

// RepeatInWords says what sending the same bytes again did.
func (r *Receipt) RepeatInWords() string {
	var words string
	switch {
	case !r.Allowance.Open:
		words = "Your team had sent this file in time. The phase is closed, so nothing changed."
	case r.State == store.RunDisqualified:
		words = "Your team had already sent this file, and the organizers disqualified that run. Nothing changed."
	case r.State == store.RunWithdrawn:
		words = "Your team had already sent this file, and the organizers withdrew that run. Nothing changed."
	default:
		words = "Your team had already sent this file. It is now the latest run, and cost no quota."
	}
	if r.DetailsKept {
		words += " The run keeps the name, description and declarations that it had: change them on its page."
	}
	return words
}
