package runs

import (
	"cmp"
	"reflect"
	"time"

	"github.com/ddiboard/ddiboard/scoring/runfile"
	"github.com/ddiboard/ddiboard/server/auth"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/scores"
	"github.com/ddiboard/ddiboard/server/state"
	"github.com/ddiboard/ddiboard/server/store"
)

// identifyRun returns the digest that an upload goes under, and whether the team has a run with it.
// The same bytes are the same run, unless another layout makes them predict something else.
// Then they cost quota, or one file could be scored in several ways for the price of one.
func (s *Service) identifyRun(
	req *state.Request, p *contest.Phase, file []byte, scored *scores.ScoredFile,
) (digest string, known bool, err error) {
	runs, err := req.DB.RunsOfFile(p.ID, req.TeamIn(p.Task), scored.Digest)
	if err != nil || len(runs) == 0 {
		return scored.Digest, false, err
	}
	if run := withLayout(runs, scored.Layout); run != nil {
		return run.Digest, true, nil
	}
	gold := p.Task.Gold(p.Split)
	key, release, err := s.scores.HoldKey(req, p.Task, gold, 2*scores.RunCost(p.Task, gold))
	if err != nil {
		return "", false, err
	}
	defer release()
	sent, err := s.scores.RereadFile(req, key, file, scored.Layout)
	if err != nil {
		return "", false, err
	}
	for _, run := range runs {
		stored, err := s.scores.RereadFile(req, key, file, runfile.Layout(run.Layout))
		if err != nil {
			return "", false, err
		}
		if reflect.DeepEqual(stored.Answers, sent.Answers) {
			return run.Digest, true, nil
		}
	}
	return store.OtherReading(scored.Digest, string(scored.Layout)), false, nil
}

func withLayout(runs []contest.Run, layout runfile.Layout) *contest.Run {
	for i := range runs {
		if runs[i].Layout == string(layout) {
			return &runs[i]
		}
	}
	return nil
}

// sendAgain makes a run the latest, and brings it back if the team had withdrawn it.
// It fills in the details that the run lacks, and replaces none. It leaves alone a run that an organizer took off,
// and one that the team's deadline has settled.
func (s *Service) sendAgain(
	req *state.Request, tx *store.Tx, p *contest.Phase, run *contest.Run,
	u contest.Upload, allowance contest.Allowance, at time.Time,
) error {
	settled := req.RequireInPlay(p, run, allowance) != nil
	if settled || run.Judged || run.State == contest.RunDisqualified {
		return nil //nolint:nilerr // the run is left as it is, which is no failure
	}
	if !allowance.Late {
		run.MissedDeadline = nil // this copy is on time, whenever the first came
	}
	if at.After(run.SentAt) {
		run.SentAt = at
	}
	run.State, run.Reason = contest.RunScored, ""
	before := detailsOf(run)
	run.Description = cmp.Or(run.Description, u.Description)
	run.OutsideData = cmp.Or(run.OutsideData, u.OutsideData)
	run.Pretrained = cmp.Or(run.Pretrained, u.Pretrained)
	run.PaperURL = cmp.Or(run.PaperURL, u.PaperURL)
	run.CodeURL = cmp.Or(run.CodeURL, u.CodeURL)
	if err := s.chargeGrowth(req, tx, run, before, u.Address); err != nil {
		return err
	}
	return tx.UpdateRun(run)
}

// closedRepeat tells a team whose answer was lost at the deadline that its run is
// stored. It changes nothing, not even which run is the latest.
func closedRepeat(
	req *state.Request, p *contest.Phase, u contest.Upload, layout runfile.Layout, closed contest.Allowance,
) (*contest.Receipt, error) {
	runs, err := req.DB.RunsOfFile(p.ID, req.TeamIn(p.Task), auth.Digest(u.File))
	if err != nil {
		return nil, err
	}
	if len(runs) == 0 {
		return nil, closed.Refusal
	}
	run := cmp.Or(withLayout(runs, layout), &runs[0])
	receipt := &contest.Receipt{Allowance: closed}
	markRepeat(receipt, run, u.Details)
	return receipt, nil
}

// markRepeat makes r the receipt for a run that was sent again with these details.
func markRepeat(r *contest.Receipt, run *contest.Run, sent contest.Details) {
	differs := func(sent, kept string) bool { return sent != "" && sent != kept }
	r.ID, r.Repeat = run.ID, true
	r.DetailsKept = differs(sent.Name, run.Name) || differs(sent.Description, run.Description) ||
		differs(sent.OutsideData, run.OutsideData) || differs(sent.Pretrained, run.Pretrained) ||
		differs(sent.PaperURL, run.PaperURL) || differs(sent.CodeURL, run.CodeURL)
}
