package contest

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/ddiboard/ddiboard/scoring/board"
	"github.com/ddiboard/ddiboard/server/store"
	"github.com/ddiboard/ddiboard/server/typed"
)

// changeOwnRun is change for calls on a run of the viewer's team.
func (c *Contest) changeOwnRun(ctx context.Context, v Viewer, id int64, do func(*scene, *store.Tx, *phase, *store.Run) error) error {
	return c.asPerson(ctx, v, func(s *scene, tx *store.Tx) error {
		p, run, err := s.run(id)
		if err != nil {
			return err
		}
		if !s.viewer.owns(run) {
			return Errorf(Forbidden, "Only its team may change a run.")
		}
		return do(s, tx, p, run)
	})
}

// requireInPlay refuses a change to which run counts once the phase has closed:
// a team could otherwise pick after seeing the results.
func (s *scene) requireInPlay(p *phase, run *store.Run) error {
	if run.State != store.RunScored {
		return Errorf(Conflict, "This run is %s.", run.State)
	}
	allowance, err := s.allowance(p, run.TeamID, s.now)
	return cmp.Or(err, allowance.refusal)
}

// DetailsSnapshot is what the form that describes a run shows.
func DetailsSnapshot(id int64, d Details) Snapshot {
	return Snapshot{Of: fmt.Sprint("the description of run ", id), Fields: []Field{
		{Label: "Name", Value: d.Name, Input: "name"},
		{Label: "Description", Value: d.Description, Input: "description"},
		{Label: "Outside data", Value: d.OutsideData, Input: "outside_data"},
		{Label: "Pretrained models", Value: d.Pretrained, Input: "pretrained"},
	}}
}

// EditRun changes what a team says about its run. That stays possible after the deadline, for the overview paper.
func (c *Contest) EditRun(ctx context.Context, v Viewer, id int64, d Details) error {
	return c.changeOwnRun(ctx, v, id, func(s *scene, tx *store.Tx, p *phase, run *store.Run) error {
		stored := Details{Name: run.Name, Description: run.Description, OutsideData: run.OutsideData, Pretrained: run.Pretrained}
		if err := s.requireUnchanged(DetailsSnapshot(id, stored)); err != nil {
			return err
		}
		if err := d.tidy(); err != nil {
			return err
		}
		allowance, err := s.allowance(p, run.TeamID, s.now)
		if err != nil {
			return err
		}
		if !allowance.Open && (!strings.Contains(d.OutsideData, run.OutsideData) || !strings.Contains(d.Pretrained, run.Pretrained)) {
			return Errorf(Conflict, "The phase is over, so you can add to the outside data and pretrained models that you declared, but take nothing back.")
		}
		run.Name, run.Description, run.OutsideData, run.Pretrained = cmp.Or(d.Name, run.Name), d.Description, d.OutsideData, d.Pretrained
		return tx.UpdateRun(run)
	})
}

// ChooseRun makes a run the one that counts, in a phase where teams choose.
func (c *Contest) ChooseRun(ctx context.Context, v Viewer, id int64) error {
	return c.changeOwnRun(ctx, v, id, func(s *scene, tx *store.Tx, p *phase, run *store.Run) error {
		if p.Counts != board.Chosen {
			return Errorf(Conflict, "In this phase teams do not choose: the %s run counts.", p.Counts)
		}
		if err := s.requireInPlay(p, run); err != nil {
			return err
		}
		return tx.ChooseRun(run)
	})
}

// WithdrawRun takes a team's own run off the board. It gives no quota back.
func (c *Contest) WithdrawRun(ctx context.Context, v Viewer, id int64, reason string) error {
	return c.changeOwnRun(ctx, v, id, func(s *scene, tx *store.Tx, p *phase, run *store.Run) error {
		if err := cmp.Or(s.requireInPlay(p, run), AsInvalid(typed.Line("reason", &reason, 0, 500))); err != nil {
			return err
		}
		run.State, run.Reason = store.RunWithdrawn, reason
		return tx.UpdateRun(run)
	})
}

// StateSnapshot is what the form that judges a run shows.
func StateSnapshot(id int64, state store.RunState, reason string) Snapshot {
	return Snapshot{Of: fmt.Sprint("the state of run ", id), Fields: []Field{
		{Label: "State", Value: string(state)},
		{Label: "Reason", Value: reason},
	}}
}

// JudgeRun lets an organizer disqualify, withdraw or reinstate any run. The team reads the reason.
func (c *Contest) JudgeRun(ctx context.Context, v Viewer, id int64, state store.RunState, reason string) error {
	return c.organize(ctx, v, func(s *scene, tx *store.Tx) (string, error) {
		verb := map[store.RunState]string{store.RunScored: "Reinstated", store.RunWithdrawn: "Withdrew", store.RunDisqualified: "Disqualified"}[state]
		if verb == "" {
			return "", Errorf(Invalid, "A run is scored, withdrawn or disqualified.")
		}
		if err := typed.Line("reason", &reason, 1, 500); err != nil {
			return "", AsInvalid(err)
		}
		p, run, err := s.run(id)
		if err != nil {
			return "", err
		}
		if err := s.requireUnchanged(StateSnapshot(id, run.State, run.Reason)); err != nil {
			return "", err
		}
		if run.State, run.Reason, run.Judged = state, reason, true; state == store.RunScored {
			run.Reason, run.Judged = "", false
		}
		return fmt.Sprintf("%s run %d of %s in %s: %s", verb, id, s.owner(run), p.task.Slug, reason), tx.UpdateRun(run)
	})
}
