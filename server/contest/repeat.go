package contest

import (
	"cmp"
	"reflect"
	"time"

	"github.com/ddiboard/ddiboard/scoring/runfile"
	"github.com/ddiboard/ddiboard/server/auth"
	"github.com/ddiboard/ddiboard/server/store"
)

// identifyRun returns the digest that an upload goes under, and whether the team has a run with it.
// The same bytes are the same run, unless another layout makes them predict something else.
// Then they cost quota, or one file could be scored in several ways for the price of one.
func (s *scene) identifyRun(p *phase, file []byte, scored *scoredFile) (digest string, known bool, err error) {
	runs, err := s.db.RunsOfFile(p.ID, s.viewer.TeamID, scored.digest)
	if err != nil || len(runs) == 0 {
		return scored.digest, false, err
	}
	if run := withLayout(runs, scored.layout); run != nil {
		return run.Digest, true, nil
	}
	key, err := s.answerKey(p.task, p.task.gold(p.Split))
	if err != nil {
		return "", false, err
	}
	sent, err := s.read(key, file, scored.layout)
	if err != nil {
		return "", false, err
	}
	for _, run := range runs {
		stored, _, err := s.reread(key, file, runfile.Layout(run.Layout))
		if err != nil {
			return "", false, err
		}
		if reflect.DeepEqual(stored.Answers, sent.Answers) {
			return run.Digest, true, nil
		}
	}
	return store.OtherReading(scored.digest, string(scored.layout)), false, nil
}

func withLayout(runs []store.Run, layout runfile.Layout) *store.Run {
	for i := range runs {
		if runs[i].Layout == string(layout) {
			return &runs[i]
		}
	}
	return nil
}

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
func (s *scene) lateRepeat(p *phase, u Upload, layout runfile.Layout, closed Allowance) (*Receipt, error) {
	runs, err := s.db.RunsOfFile(p.ID, s.viewer.TeamID, auth.Digest(u.File))
	if err != nil {
		return nil, err
	}
	if len(runs) == 0 {
		return nil, closed.refusal
	}
	run := cmp.Or(withLayout(runs, layout), &runs[0])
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
