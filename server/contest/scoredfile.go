package contest

import (
	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/scoring/runfile"
	"github.com/ddiboard/ddiboard/server/auth"
	"github.com/ddiboard/ddiboard/server/store"
)

// A scoredFile is ready to store. All the slow work is done before the transaction.
type scoredFile struct {
	digest  string
	packed  store.Packed
	layout  runfile.Layout
	suspect string
	basis   basis
	scores  []store.Score
}

// A basis is all that decides which scores a run needs.
type basis struct {
	split        string
	gold, coming int64
	feedback     store.Feedback
}

// basisOf is for a run in a phase or, if p is nil, a baseline's run.
func basisOf(t *task, p *phase) basis {
	b := basis{split: corpus.Test}
	if p != nil {
		b = basis{split: p.Split, feedback: p.Feedback}
	}
	if gold := t.gold(b.split); gold != nil {
		b.gold = gold.ID
	}
	if coming := t.correction(b.split); coming != nil {
		b.coming = coming.ID
	}
	return b
}

// scoreFile scores under the current gold, and under a correction too, so that
// rescoring ends however fast runs arrive.
func (s *scene) scoreFile(t *task, p *phase, file []byte, layout runfile.Layout) (*scoredFile, error) {
	f := &scoredFile{basis: basisOf(t, p), layout: layout}
	key, err := s.answerKey(t, t.gold(f.basis.split))
	if err != nil {
		return nil, err
	}
	run, err := s.read(key, file, layout)
	if err != nil {
		return nil, err
	}
	if f.scores, err = key.score(run, "", key.portions(p)).rows(key.goldID); err != nil {
		return nil, err
	}
	if coming := t.correction(f.basis.split); coming != nil {
		scores, err := s.scoreUnderCorrection(t, p, coming, file, layout)
		if err != nil {
			return nil, err
		}
		f.scores = append(f.scores, scores...)
	}
	f.digest, f.packed, f.suspect = auth.Digest(file), store.Pack(file), run.Suspect
	return f, nil
}

func (s *scene) scoreUnderCorrection(t *task, p *phase, gold *store.Gold, file []byte, layout runfile.Layout) ([]store.Score, error) {
	key, err := s.answerKey(t, gold)
	if err != nil {
		return nil, err
	}
	run, problem, err := s.reread(key, file, layout)
	if err != nil {
		return nil, err
	}
	return key.score(run, problem, key.portions(p)).rows(gold.ID)
}

// store adds the run, given the task and phase as the transaction sees them.
func (f *scoredFile) store(tx *store.Tx, t *task, p *phase, run store.Run) (id int64, err error) {
	if basisOf(t, p) != f.basis {
		return 0, errRescore
	}
	run.TaskID, run.Split, run.Digest, run.State, run.SentAt = t.ID, f.basis.split, f.digest, store.RunScored, run.CreatedAt
	run.Layout = string(f.layout)
	err = tx.AddRun(&run, f.packed, f.scores)
	return run.ID, err
}
