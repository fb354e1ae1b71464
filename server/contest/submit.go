package contest

import (
	"cmp"
	"context"
	"errors"
	"path"
	"strings"
	"time"

	"github.com/ddiboard/ddiboard/scoring"
	"github.com/ddiboard/ddiboard/scoring/runfile"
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
	// Layout names how the file is laid out. If it is empty, the reader recognises that.
	Layout string
	// Confirmed says that the team wants the file scored even if it looks broken.
	Confirmed bool
}

// ErrFileTooLarge refuses a run file past the limit, in the reader's own words.
var ErrFileTooLarge = Errorf(TooLarge,
	"The file is larger than %d MiB, which is the limit; compress it, or leave out the columns of text.",
	scoring.MaxFileSize>>20)

// A Receipt answers an upload.
type Receipt struct {
	Run
	// Repeat says that the team had already sent these bytes.
	Repeat bool `json:"repeat"`
	// DetailsKept says that a repeat came with a name, description or declaration that the run did not take.
	DetailsKept bool `json:"details_kept,omitempty"`
	// CountedRunID is absent where it would tell which run is best.
	CountedRunID int64     `json:"counted_run_id,omitempty"`
	Allowance    Allowance `json:"allowance"`
}

// Check says what the reader understands of a file. It uses no gold and no quota.
func (c *Contest) Check(ctx context.Context, v Viewer, taskSlug string, u Upload) (*scoring.Run, error) {
	s, p, err := c.lookAtPhase(ctx, v, taskSlug, u.Phase)
	if err != nil {
		return nil, err
	}
	layout, err := runfile.ParseLayout(p.task.Kind, u.Layout)
	if err != nil {
		return nil, AsInvalid(err)
	}
	if err := s.admitToSplit(p.task, p.Split); err != nil {
		return nil, err
	}
	key, err := s.answerKey(p.task, p.task.gold(p.Split))
	if err != nil {
		return nil, err
	}
	if v.LoggedIn() {
		done, err := c.membersChecking.take(ctx)
		if err != nil {
			return nil, err
		}
		defer done()
	}
	return s.read(key, u.File, layout)
}

// errRescore means that the gold, the phase or the team's runs changed between scoring a run and storing it.
var errRescore = errors.New("the task changed while a run was being scored")

// Submit scores a run, and stores it with its quota check in one transaction.
// The time that counts is the one that Arrive recorded, or else that of this call.
func (c *Contest) Submit(ctx context.Context, v Viewer, taskSlug string, u Upload) (*Receipt, error) {
	arrived := c.arrivalTime(ctx)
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
	s, t, err := c.lookAtTask(ctx, v, taskSlug)
	if err != nil {
		return nil, err
	}
	// The next phase may have opened while the upload waited.
	p, err := s.phase(taskSlug, cmp.Or(u.Phase, t.defaultPhase(arrived).Slug))
	if err != nil {
		return nil, err
	}
	layout, err := runfile.ParseLayout(t.Kind, u.Layout)
	if err != nil {
		return nil, AsInvalid(err)
	}
	if err := s.admit(p.task); err != nil {
		return nil, err
	}
	// The quota is read only once, in the transaction.
	if !s.timeAllowed(p, v.TeamID, arrived).Open {
		closed, err := s.allowance(p, v.TeamID, arrived)
		if err != nil {
			return nil, err
		}
		return s.lateRepeat(p, u, layout, closed)
	}
	// What the reader says of a file would tell of a split that is withheld.
	if err := s.admitToSplit(p.task, p.Split); err != nil {
		return nil, err
	}
	scored, err := s.scoreFile(p.task, p, u.File, layout)
	if err != nil {
		return nil, err
	}
	digest, known, err := s.identifyRun(p, u.File, scored)
	if err != nil {
		return nil, err
	}
	scored.digest = digest
	var receipt Receipt
	err = c.change(ctx, v, func(s *scene, tx *store.Tx) error {
		if s.viewer.TeamID != 0 && s.viewer.TeamID != v.TeamID {
			return Errorf(Conflict, "You changed teams while this run was on its way, so nothing was stored.")
		}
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
		if run != nil && !known {
			return errRescore // the same bytes were stored meanwhile, perhaps to be read in another way
		}
		if err := s.noteRun(tx, p, s.viewer.TeamID); err != nil {
			return err
		}
		if run != nil {
			err := sendAgain(tx, run, u.Details, arrived)
			receipt.repeats(run, u.Details)
			return err
		}
		if err := receipt.Allowance.spend(p); err != nil {
			return err
		}
		blind := p.Blind() || !s.sight(p).frozen.IsZero()
		if scored.suspect != "" && blind && p.limited() && !u.Confirmed {
			return Errorf(Unconfirmed, "This file looks broken, and would spend one of your runs: %s. "+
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

// fileName keeps the name that a file came under, if it is fit to show.
func fileName(sent string) string {
	name := path.Base(strings.ReplaceAll(sent, `\`, "/"))
	if typed.Line("", &name, 1, 100) != nil || strings.Trim(name, "./") == "" {
		return "run.txt"
	}
	return name
}
