package runs

import (
	"cmp"
	"context"
	"errors"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/ddiboard/ddiboard/scoring"
	"github.com/ddiboard/ddiboard/scoring/runfile"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/mail"
	"github.com/ddiboard/ddiboard/server/scores"
	"github.com/ddiboard/ddiboard/server/state"
	"github.com/ddiboard/ddiboard/server/store"
	"github.com/ddiboard/ddiboard/server/validate"
)

func tidyDetails(d *contest.Details) error {
	return contest.AsInvalid(errors.Join(
		validate.Line("run's name", &d.Name, 0, 100),
		validate.Text("description", &d.Description, 0, 10_000),
		validate.Line("outside data", &d.OutsideData, 0, 300),
		validate.Line("pretrained models", &d.Pretrained, 0, 300),
		validate.Link("link to the paper", &d.PaperURL),
		validate.Link("link to the code", &d.CodeURL),
	))
}

// Check says what the reader understands of a file. It uses no gold and no quota.
func (s *Service) Check(
	ctx context.Context, v contest.Viewer, taskSlug string, u contest.Upload,
) (*scoring.Run, error) {
	req, p, err := s.state.ReadPhase(ctx, v, taskSlug, u.Phase)
	if err != nil {
		return nil, err
	}
	layout, err := runfile.ParseLayout(p.Task.Spec, u.Layout)
	if err != nil {
		return nil, contest.AsInvalid(err)
	}
	if err := req.RequireSplit(p.Task, p.Split); err != nil {
		return nil, err
	}
	return s.scores.CheckFile(req, p.Task, p.Task.Gold(p.Split), u.File, layout)
}

// Submit scores a run, and stores it with its quota check in one transaction.
// The time that counts is the one that Arrive recorded, or else that of this call.
func (s *Service) Submit(
	ctx context.Context, v contest.Viewer, taskSlug string, u contest.Upload,
) (*contest.Receipt, error) {
	arrived := s.arrivalTime(ctx)
	if err := v.RequireLogin(); err != nil {
		return nil, err
	}
	if err := tidyDetails(&u.Details); err != nil {
		return nil, err
	}
	req, t, err := s.state.ReadTask(ctx, v, taskSlug)
	if err != nil {
		return nil, err
	}
	if err := mail.RequireVerified(req); err != nil {
		return nil, err
	}
	arrived = req.AllowForSlowClock(t, arrived)
	// However long the upload waits, it is this team's or nobody's.
	team, err := req.OwnTeam(t.Campaign)
	if err != nil {
		return nil, err
	}
	receipt, err := s.submit(req, team, taskSlug, u, arrived)
	for errors.Is(err, scores.ErrTaskChanged) {
		if req, err = s.state.Read(ctx, v); err != nil {
			return nil, err
		}
		receipt, err = s.submit(req, team, taskSlug, u, arrived)
	}
	if err != nil {
		return nil, err
	}
	// Read back through the policy, as any later visit to the run will be.
	req, p, run, err := s.readRun(ctx, v, receipt.ID)
	if err != nil {
		return nil, err
	}
	receipt.RunView, receipt.CountedRunID, err = s.describeRun(req, p, run)
	return receipt, err
}

func (s *Service) submit(
	req *state.Request, team contest.Team, taskSlug string, u contest.Upload, arrived time.Time,
) (*contest.Receipt, error) {
	t, err := req.Task(taskSlug)
	if err != nil {
		return nil, err
	}
	// The next phase may have opened while the upload waited.
	p, err := req.Phase(taskSlug, cmp.Or(u.Phase, t.DefaultPhase(arrived).Slug))
	if err != nil {
		return nil, err
	}
	layout, err := runfile.ParseLayout(t.Spec, u.Layout)
	if err != nil {
		return nil, contest.AsInvalid(err)
	}
	if err := req.RequireAccess(p.Task); err != nil {
		return nil, err
	}
	// The quota is read only once, in the transaction.
	if !req.TimeAllowed(p, team.ID, arrived).Open {
		closed, err := req.Allowance(p, team.ID, arrived)
		if err != nil {
			return nil, err
		}
		return closedRepeat(req, p, u, layout, closed)
	}
	// What the reader says of a file would tell of a split whose download is blocked.
	if err := req.RequireSplit(p.Task, p.Split); err != nil {
		return nil, err
	}
	scored, err := s.scores.ScoreFile(req, p.Task, p, u.File, layout)
	if err != nil {
		return nil, err
	}
	defer scored.Close()
	digest, known, err := s.identifyRun(req, p, u.File, scored)
	if err != nil {
		return nil, err
	}
	scored.Digest = digest
	var receipt contest.Receipt
	err = s.state.Write(req.Ctx, req.Viewer, func(req *state.Request, tx *store.Tx) error {
		p, err := req.Phase(taskSlug, p.Slug)
		if err != nil {
			return err
		}
		if now := req.TeamIn(p.Task); now != 0 && now != team.ID {
			return contest.Errorf(contest.Conflict,
				"You changed teams while this run was on its way, so nothing was stored.")
		}
		if receipt.Allowance, err = admitRun(req, p, arrived); err != nil {
			return err
		}
		run, err := tx.RunByDigest(p.ID, team.ID, scored.Digest)
		if err != nil {
			return err
		}
		if run != nil && !known {
			return scores.ErrTaskChanged // the same bytes were stored meanwhile, perhaps to be read in another way
		}
		if err := noteRun(tx, p, team.ID); err != nil {
			return err
		}
		if run != nil {
			err := s.sendAgain(req, tx, p, run, u, receipt.Allowance, arrived)
			markRepeat(&receipt, run, u.Details)
			return err
		}
		if err := receipt.Allowance.RequireRunLeft(p); err != nil {
			return err
		}
		blind := p.Blind() || !req.Visibility(p).HiddenSince.IsZero()
		if scored.Suspect != "" && blind && p.Limited() && !u.Confirmed {
			why := strings.TrimSuffix(scored.Suspect, ".")
			return contest.Errorf(contest.Unconfirmed, "This file looks broken, and would spend one of your runs: %s. "+
				"Nothing was stored. Mend it, or confirm that you want it scored as it is.", why)
		}
		if left := receipt.Allowance.RunsLeft; left != nil {
			*left--
		}
		size := scored.StoredBytes() + detailBytes(u.Details)
		if err := s.chargeStorage(req, tx, team.ID, u.Address, size, runRowBytes); err != nil {
			return err
		}
		if req.Account.AwaitsVerification() {
			// Mail is off. An account with a run must not give way to a later registration.
			if err := tx.WaiveVerification(req.Account.ID); err != nil {
				return err
			}
		}
		name := fileName(u.FileName)
		sent := contest.Run{
			PhaseID: p.ID, TeamID: team.ID, FileName: name, CreatedAt: arrived,
			Name: cmp.Or(u.Name, name), Description: u.Description,
			OutsideData: u.OutsideData, Pretrained: u.Pretrained, PaperURL: u.PaperURL, CodeURL: u.CodeURL,
		}
		if receipt.Allowance.Late {
			sent.MissedDeadline = receipt.Allowance.Closes
		}
		receipt.ID, err = scored.Add(tx, p.Task, p, sent)
		return err
	})
	return &receipt, err
}

// admitRun refuses unless the viewer's team may send to the phase at this moment.
func admitRun(req *state.Request, p *contest.Phase, at time.Time) (contest.Allowance, error) {
	team, err := req.OwnTeam(p.Task.Campaign)
	if err != nil {
		return contest.Allowance{}, err
	}
	if err := req.RequireAccess(p.Task); err != nil {
		return contest.Allowance{}, err
	}
	allowance, err := req.Allowance(p, team.ID, at)
	if err != nil {
		return allowance, err
	}
	return allowance, allowance.Refusal
}

// fileName keeps the name that a file came under, if it is fit to show.
func fileName(sent string) string {
	name := path.Base(strings.ReplaceAll(sent, `\`, "/"))
	if validate.Line("", &name, 1, 100) != nil || strings.Trim(name, "./") == "" {
		return "run.txt"
	}
	return name
}

// noteRun stores in a blind phase what a team's run settles, and no later change may undo.
func noteRun(tx *store.Tx, p *contest.Phase, teamID int64) error {
	row, changed := p.PhaseRecord, false
	if p.GuardsGold() && (p.GuardedSince == nil || p.BlindSince().Before(*p.GuardedSince)) {
		row.GuardedSince, changed = new(p.BlindSince()), true
	}
	if p.HasOrganizer(teamID) && !slices.Contains(p.OrganizerTeams, teamID) {
		row.OrganizerTeams, changed = slices.Concat(p.OrganizerTeams, []int64{teamID}), true
	}
	if !changed {
		return nil
	}
	return tx.SavePhase(&row)
}
