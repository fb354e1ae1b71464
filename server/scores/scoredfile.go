package scores

import (
	"errors"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/scoring/runfile"
	"github.com/ddiboard/ddiboard/server/auth"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/state"
	"github.com/ddiboard/ddiboard/server/store"
)

// A ScoredFile is ready to store. All the slow work is done before the transaction.
type ScoredFile struct {
	Digest string
	Layout runfile.Layout
	// Suspect says why the file looks broken, if it does.
	Suspect string

	packed store.Packed
	basis  basis
	scores []store.Score
}

// A basis is all that decides which scores a run needs.
type basis struct {
	split            string
	gold, correction int64
	feedback         contest.Feedback
}

// basisOf is for a run in a phase or, if p is nil, a baseline's run.
func basisOf(t *contest.Task, p *contest.Phase) basis {
	b := basis{split: corpus.Test}
	if p != nil {
		b = basis{split: p.Split, feedback: p.Feedback}
	}
	if gold := t.Gold(b.split); gold != nil {
		b.gold = gold.ID
	}
	if correction := t.Correction(b.split); correction != nil {
		b.correction = correction.ID
	}
	return b
}

// ScoreFile scores a file for a phase or, if p is nil, for a baseline. It does so under the
// current gold, and under a correction too, so that rescoring ends however fast runs arrive.
func (k *Keeper) ScoreFile(
	req *state.Request, t *contest.Task, p *contest.Phase, file []byte, layout runfile.Layout,
) (*ScoredFile, error) {
	basis := basisOf(t, p)
	key, err := k.AnswerKey(req, t, t.Gold(basis.split))
	if err != nil {
		return nil, err
	}
	run, err := k.ReadFile(req, key, file, layout)
	if err != nil {
		return nil, err
	}
	rows, err := key.scoreNewRun(Reread{Run: run}, p)
	if err != nil {
		return nil, err
	}
	if correction := t.Correction(basis.split); correction != nil {
		more, err := k.scoreUnderCorrection(req, t, p, correction, file, layout)
		if err != nil {
			return nil, err
		}
		rows = append(rows, more...)
	}
	return &ScoredFile{
		Digest: auth.Digest(file), Layout: layout, Suspect: run.Suspect,
		packed: store.Pack(file), basis: basis, scores: rows,
	}, nil
}

func (k *Keeper) scoreUnderCorrection(
	req *state.Request, t *contest.Task, p *contest.Phase, gold *contest.Gold, file []byte, layout runfile.Layout,
) ([]store.Score, error) {
	key, err := k.AnswerKey(req, t, gold)
	if err != nil {
		return nil, err
	}
	read, err := k.RereadFile(req, key, file, layout)
	if err != nil {
		return nil, err
	}
	return key.scoreNewRun(read, p)
}

func (key *AnswerKey) scoreNewRun(read Reread, p *contest.Phase) ([]store.Score, error) {
	counts := key.scorer.Count(read.Answers).Counts
	return key.rowsWithTable(key.score(counts, read.account(), key.portions(p)), counts, read.Answers)
}

// Add adds the run, given the task and phase as the transaction sees them.
func (f *ScoredFile) Add(tx *store.Tx, t *contest.Task, p *contest.Phase, run contest.Run) (id int64, err error) {
	if basisOf(t, p) != f.basis {
		return 0, ErrTaskChanged
	}
	run.TaskID = t.ID
	run.Split = f.basis.split
	run.Digest = f.Digest
	run.Layout = string(f.Layout)
	run.State = contest.RunScored
	run.SentAt = run.CreatedAt
	err = tx.AddRun(&run, f.packed, f.scores)
	return run.ID, err
}

// ErrTaskChanged means that the gold, the phase or the team's runs changed between scoring a run and storing it.
var ErrTaskChanged = errors.New("the task changed while a run was being scored")
