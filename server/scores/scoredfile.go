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
	Digest  string
	packed  store.Packed
	Layout  runfile.Layout
	Suspect string
	basis   basis
	scores  []store.Score
}

// A basis is all that decides which scores a run needs.
type basis struct {
	split        string
	gold, coming int64
	feedback     contest.Feedback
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
	if coming := t.Correction(b.split); coming != nil {
		b.coming = coming.ID
	}
	return b
}

// ScoreFile scores under the current gold, and under a correction too, so that
// rescoring ends however fast runs arrive.
func (k *Keeper) ScoreFile(req *state.Request, t *contest.Task, p *contest.Phase, file []byte, layout runfile.Layout) (*ScoredFile, error) {
	f := &ScoredFile{basis: basisOf(t, p), Layout: layout}
	key, err := k.AnswerKey(req, t, t.Gold(f.basis.split))
	if err != nil {
		return nil, err
	}
	run, err := k.ReadFile(req, key, file, layout)
	if err != nil {
		return nil, err
	}
	if f.scores, err = key.score(run, "", key.portions(p)).Rows(key.goldID); err != nil {
		return nil, err
	}
	if coming := t.Correction(f.basis.split); coming != nil {
		scores, err := k.scoreUnderCorrection(req, t, p, coming, file, layout)
		if err != nil {
			return nil, err
		}
		f.scores = append(f.scores, scores...)
	}
	f.Digest, f.packed, f.Suspect = auth.Digest(file), store.Pack(file), run.Suspect
	return f, nil
}

func (k *Keeper) scoreUnderCorrection(req *state.Request, t *contest.Task, p *contest.Phase, gold *contest.Gold, file []byte, layout runfile.Layout) ([]store.Score, error) {
	key, err := k.AnswerKey(req, t, gold)
	if err != nil {
		return nil, err
	}
	run, problem, err := k.RereadFile(req, key, file, layout)
	if err != nil {
		return nil, err
	}
	return key.score(run, problem, key.portions(p)).Rows(gold.ID)
}

// Add adds the run, given the task and phase as the transaction sees them.
func (f *ScoredFile) Add(tx *store.Tx, t *contest.Task, p *contest.Phase, run contest.Run) (id int64, err error) {
	if basisOf(t, p) != f.basis {
		return 0, ErrTaskChanged
	}
	run.TaskID, run.Split, run.Digest, run.State, run.SentAt = t.ID, f.basis.split, f.Digest, contest.RunScored, run.CreatedAt
	run.Layout = string(f.Layout)
	err = tx.AddRun(&run, f.packed, f.scores)
	return run.ID, err
}

// ErrTaskChanged means that the gold, the phase or the team's runs changed between scoring a run and storing it.
var ErrTaskChanged = errors.New("the task changed while a run was being scored")
