package runs

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/ddiboard/ddiboard/scoring/board"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/mail"
	"github.com/ddiboard/ddiboard/server/state"
	"github.com/ddiboard/ddiboard/server/store"
	"github.com/ddiboard/ddiboard/server/validate"
)

// changeOwnRun runs do in a transaction, on a run that must be of the viewer's team.
func (s *Service) changeOwnRun(
	ctx context.Context, v contest.Viewer, id int64,
	do func(*state.Request, *store.Tx, *contest.Phase, *contest.Run) error,
) error {
	return s.state.Write(ctx, v, func(req *state.Request, tx *store.Tx) error {
		p, run, err := findRun(req, id)
		if err != nil {
			return err
		}
		if !req.Owns(run) {
			return contest.Errorf(contest.Forbidden, "Only its team may change a run.")
		}
		return do(req, tx, p, run)
	})
}

// requireInPlay refuses a change to which run counts once the phase has closed:
// a team could otherwise pick after seeing the results.
func requireInPlay(req *state.Request, p *contest.Phase, run *contest.Run) error {
	if run.State != contest.RunScored {
		return contest.Errorf(contest.Conflict, "This run is %s.", run.State)
	}
	allowance, err := req.Allowance(p, run.TeamID, req.Now)
	if err != nil {
		return err
	}
	return req.RequireInPlay(p, run, allowance)
}

func detailsOf(run *contest.Run) contest.Details {
	return contest.Details{
		Name: run.Name, Description: run.Description, OutsideData: run.OutsideData, Pretrained: run.Pretrained,
		PaperURL: run.PaperURL, CodeURL: run.CodeURL,
	}
}

// DetailsSnapshot is what the form that describes a run shows.
func DetailsSnapshot(id int64, d contest.Details) contest.Snapshot {
	return contest.Snapshot{Of: fmt.Sprint("the description of run ", id), Fields: []contest.Field{
		{Label: "Name", Value: d.Name, Input: "name"},
		{Label: "Description", Value: d.Description, Input: "description"},
		{Label: "Outside data", Value: d.OutsideData, Input: "outside_data"},
		{Label: "Pretrained models", Value: d.Pretrained, Input: "pretrained"},
		{Label: "Paper", Value: d.PaperURL, Input: "paper_url"},
		{Label: "Code", Value: d.CodeURL, Input: "code_url"},
	}}
}

// Edit changes what a team says about its run. That stays possible after the deadline, for the overview paper.
// The address is the sender's.
func (s *Service) Edit(
	ctx context.Context, v contest.Viewer, id int64, change contest.DetailsChange, address string,
) error {
	if err := v.RequireLogin(); err != nil {
		return err
	}
	return s.changeOwnRun(ctx, v, id, func(req *state.Request, tx *store.Tx, p *contest.Phase, run *contest.Run) error {
		if err := req.RequireUnchanged(DetailsSnapshot(id, detailsOf(run))); err != nil {
			return err
		}
		d := detailsOf(run).With(change)
		if err := tidyDetails(&d); err != nil {
			return err
		}
		allowance, err := req.Allowance(p, run.TeamID, req.Now)
		if err != nil {
			return err
		}
		onlyAdds := strings.Contains(d.OutsideData, run.OutsideData) && strings.Contains(d.Pretrained, run.Pretrained)
		if req.RequireInPlay(p, run, allowance) != nil && !onlyAdds {
			return contest.Errorf(contest.Conflict, "The phase is over, so you can add to the outside data "+
				"and pretrained models that you declared, but take nothing back.")
		}
		before := detailsOf(run)
		run.Name = cmp.Or(d.Name, run.Name)
		run.Description, run.OutsideData, run.Pretrained = d.Description, d.OutsideData, d.Pretrained
		run.PaperURL, run.CodeURL = d.PaperURL, d.CodeURL
		if err := s.chargeGrowth(req, tx, run, before, address); err != nil {
			return err
		}
		return tx.UpdateRun(run)
	})
}

// Choose makes a run the one that counts, in a phase where teams choose.
func (s *Service) Choose(ctx context.Context, v contest.Viewer, id int64) error {
	if err := v.RequireLogin(); err != nil {
		return err
	}
	return s.changeOwnRun(ctx, v, id, func(req *state.Request, tx *store.Tx, p *contest.Phase, run *contest.Run) error {
		if p.Counts != board.Chosen {
			return contest.Errorf(contest.Conflict, "In this phase teams do not choose: the %s run counts.", p.Counts)
		}
		if err := requireInPlay(req, p, run); err != nil {
			return err
		}
		if req.Lateness(p, run) > 0 {
			return contest.Errorf(contest.Conflict, "A late run cannot be chosen. If your team has no run on time, "+
				"the last of its late runs counts.")
		}
		return tx.ChooseRun(run)
	})
}

// Withdraw takes a team's own run off the board. It gives no quota back.
func (s *Service) Withdraw(ctx context.Context, v contest.Viewer, id int64, reason string) error {
	if err := v.RequireLogin(); err != nil {
		return err
	}
	return s.changeOwnRun(ctx, v, id, func(req *state.Request, tx *store.Tx, p *contest.Phase, run *contest.Run) error {
		if err := requireInPlay(req, p, run); err != nil {
			return err
		}
		if err := validate.Line("reason", &reason, 0, 500); err != nil {
			return contest.AsInvalid(err)
		}
		run.State, run.Reason = contest.RunWithdrawn, reason
		return tx.UpdateRun(run)
	})
}

// StateSnapshot is what the form that judges a run shows.
func StateSnapshot(id int64, state contest.RunState, reason string) contest.Snapshot {
	return contest.Snapshot{Of: fmt.Sprint("the state of run ", id), Fields: []contest.Field{
		{Label: "State", Value: string(state)},
		{Label: "Reason", Value: reason},
	}}
}

var judgeVerbs = map[contest.RunState]string{
	contest.RunScored:       "Reinstated",
	contest.RunWithdrawn:    "Withdrew",
	contest.RunDisqualified: "Disqualified",
}

// Judge lets an organizer disqualify, withdraw or reinstate any run. The team reads the reason.
func (s *Service) Judge(ctx context.Context, v contest.Viewer, id int64, to contest.RunState, reason string) error {
	if err := v.RequireIdentity(); err != nil {
		return err
	}
	_, p, _, err := s.readRun(ctx, v, id)
	if err != nil {
		return err
	}
	slug := p.Task.Slug
	return s.state.WriteTask(ctx, v, slug, func(req *state.Request, tx *store.Tx, _ *contest.Task) (string, error) {
		verb := judgeVerbs[to]
		if verb == "" {
			return "", contest.Errorf(contest.Invalid, "A run is scored, withdrawn or disqualified.")
		}
		if err := validate.Line("reason", &reason, 1, 500); err != nil {
			return "", contest.AsInvalid(err)
		}
		p, run, err := findRun(req, id)
		if err != nil {
			return "", err
		}
		if err := req.RequireUnchanged(StateSnapshot(id, run.State, run.Reason)); err != nil {
			return "", err
		}
		changes := run.State != to
		run.State, run.Reason, run.Judged = to, reason, true
		if to == contest.RunScored {
			run.Reason, run.Judged = "", false
		}
		if changes {
			if err := mail.TellJudgement(req, tx, p, run); err != nil {
				return "", err
			}
		}
		did := fmt.Sprintf("%s run %d of %s in %s: %s", verb, id, req.OwnerName(run), p.Task.Slug, reason)
		return did, tx.UpdateRun(run)
	})
}
