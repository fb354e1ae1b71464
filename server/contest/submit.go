package contest

import (
	"cmp"
	"context"
	"errors"
	"path"
	"strings"
	"time"

	"github.com/ddiboard/ddiboard/scoring"
	"github.com/ddiboard/ddiboard/server/auth"
	"github.com/ddiboard/ddiboard/server/store"
	"github.com/ddiboard/ddiboard/server/typed"
)

// Details are what a team says about a run.
type Details struct {
	Name        string `json:"name"`
	Description string `json:"description,omitempty"`
	// OutsideData and Pretrained name what the system used beside the task's own data.
	OutsideData string `json:"outside_data,omitempty"`
	Pretrained  string `json:"pretrained,omitempty"`
}

func (d *Details) tidy() error {
	return AsInvalid(errors.Join(
		typed.Line("run's name", &d.Name, 0, 100),
		typed.Text("description", &d.Description, 0, 10_000),
		typed.Line("outside data", &d.OutsideData, 0, 300),
		typed.Line("pretrained models", &d.Pretrained, 0, 300),
	))
}

// An Upload is a run file that has wholly arrived.
type Upload struct {
	Details
	// Phase is empty for the task's default.
	Phase    string
	FileName string
	File     []byte
	// Confirmed says that the team wants the file scored even if it looks broken.
	Confirmed bool
}

// A Receipt answers an upload.
type Receipt struct {
	Run
	// Repeat says that the team had already sent these bytes.
	Repeat bool `json:"repeat"`
	// CountedRunID is absent where it would tell which run is best.
	CountedRunID int64     `json:"counted_run_id,omitempty"`
	Allowance    Allowance `json:"allowance"`
}

// RepeatInWords says what sending the same bytes again did.
func (r *Receipt) RepeatInWords() string {
	if !r.Allowance.Open {
		return "Your team had sent this file in time. The phase is closed, so nothing changed."
	}
	return "Your team had already sent this file. It is now the latest run, and cost no quota."
}

// Check says what the reader understands of a file. It uses no gold and no quota.
func (c *Contest) Check(ctx context.Context, v Viewer, taskSlug, phaseSlug string, file []byte) (*scoring.Run, error) {
	s, p, err := c.lookAtPhase(ctx, v, taskSlug, phaseSlug)
	if err != nil {
		return nil, err
	}
	if err := s.admitToSplit(p.task, p.Split); err != nil {
		return nil, err
	}
	key, err := s.answerKey(p.task, p.task.gold(p.Split))
	if err != nil {
		return nil, err
	}
	return s.read(key, file)
}

// errRescore means that the gold or the phase changed between scoring a run and storing it.
var errRescore = errors.New("the task changed while a run was being scored")

// Submit scores a run, and stores it with its quota check in one transaction.
// The time that counts is that of this call.
func (c *Contest) Submit(ctx context.Context, v Viewer, taskSlug string, u Upload) (*Receipt, error) {
	arrived := c.Now()
	if err := cmp.Or(v.requireTeam(), u.tidy()); err != nil {
		return nil, err
	}
	receipt, err := c.submit(ctx, v, taskSlug, u, arrived)
	for errors.Is(err, errRescore) {
		receipt, err = c.submit(ctx, v, taskSlug, u, arrived)
	}
	if err != nil {
		return nil, err
	}
	// Read back through the policy, as any later visit to the run will be.
	s, p, run, err := c.lookAtRun(ctx, v, receipt.ID)
	if err != nil {
		return nil, err
	}
	receipt.Run, receipt.CountedRunID, err = s.describeRun(p, run)
	return receipt, err
}

func (c *Contest) submit(ctx context.Context, v Viewer, taskSlug string, u Upload, arrived time.Time) (*Receipt, error) {
	s, p, err := c.lookAtPhase(ctx, v, taskSlug, u.Phase)
	if err != nil {
		return nil, err
	}
	if allowance, err := s.admitRun(p, arrived); allowance.refusal != nil {
		return s.lateRepeat(p, u.File, allowance)
	} else if err != nil {
		return nil, err
	}
	// What the reader says of a file would tell of a split that is withheld.
	if err := s.admitToSplit(p.task, p.Split); err != nil {
		return nil, err
	}
	scored, err := s.scoreFile(p.task, p, u.File)
	if err != nil {
		return nil, err
	}
	var receipt Receipt
	err = c.change(ctx, v, func(s *scene, tx *store.Tx) error {
		p, err := s.phase(taskSlug, p.Slug)
		if err != nil {
			return err
		}
		if receipt.Allowance, err = s.admitRun(p, arrived); err != nil {
			return err
		}
		run, err := tx.RunByDigest(p.ID, s.viewer.TeamID, scored.digest)
		if err != nil {
			return err
		}
		if err := s.noteRun(tx, p, s.viewer.TeamID); err != nil {
			return err
		}
		if run != nil {
			receipt.ID, receipt.Repeat = run.ID, true
			return sendAgain(tx, run, u.Details, arrived)
		}
		if err := receipt.Allowance.spend(p); err != nil {
			return err
		}
		blind := p.Blind() || !s.sight(p).frozen.IsZero()
		if scored.suspect != "" && blind && p.limited() && !u.Confirmed {
			return Errorf(Unconfirmed, "This file looks broken, and no score would tell you so: %s. "+
				"Nothing was stored. Mend it, or confirm that you want it scored as it is.", strings.TrimSuffix(scored.suspect, "."))
		}
		if left := receipt.Allowance.RunsLeft; left != nil {
			*left--
		}
		name := fileName(u.FileName)
		receipt.ID, err = scored.store(tx, p.task, p, store.Run{
			PhaseID: p.ID, TeamID: s.viewer.TeamID, FileName: name, CreatedAt: arrived,
			Name: cmp.Or(u.Name, name), Description: u.Description, OutsideData: u.OutsideData, Pretrained: u.Pretrained,
		})
		return err
	})
	return &receipt, err
}

// admitRun refuses unless the viewer's team may send to the phase at this moment.
func (s *scene) admitRun(p *phase, at time.Time) (Allowance, error) {
	if err := s.viewer.requireTeam(); err != nil {
		return Allowance{}, err
	}
	if err := s.admit(p.task); err != nil {
		return Allowance{}, err
	}
	allowance, err := s.allowance(p, s.viewer.TeamID, at)
	return allowance, cmp.Or(err, allowance.refusal)
}

// lateRepeat tells a team whose answer was lost at the deadline that its run is
// stored. It changes nothing, not even which run is the latest.
func (s *scene) lateRepeat(p *phase, file []byte, closed Allowance) (*Receipt, error) {
	run, err := s.db.RunByDigest(p.ID, s.viewer.TeamID, auth.Digest(file))
	if run == nil {
		return nil, cmp.Or(err, closed.refusal)
	}
	return &Receipt{Run: Run{ID: run.ID}, Repeat: true, Allowance: closed}, nil
}

// sendAgain makes a run the latest, and brings it back if the team had withdrawn it.
func sendAgain(tx *store.Tx, run *store.Run, d Details, at time.Time) error {
	if at.After(run.SentAt) {
		run.SentAt = at
	}
	run.Name, run.Description = cmp.Or(d.Name, run.Name), cmp.Or(d.Description, run.Description)
	run.OutsideData, run.Pretrained = cmp.Or(d.OutsideData, run.OutsideData), cmp.Or(d.Pretrained, run.Pretrained)
	if run.State == store.RunWithdrawn && !run.Judged {
		run.State, run.Reason = store.RunScored, ""
	}
	return tx.UpdateRun(run)
}

// fileName keeps the name that a file came under, if it is fit to show.
func fileName(sent string) string {
	name := path.Base(strings.ReplaceAll(sent, `\`, "/"))
	if typed.Line("", &name, 1, 100) != nil || strings.Trim(name, "./") == "" {
		return "run.txt"
	}
	return name
}
