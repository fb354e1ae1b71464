package scores

import (
	"errors"
	"slices"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/internal/tempfile"
	"github.com/ddiboard/ddiboard/scoring/runfile"
	"github.com/ddiboard/ddiboard/server/auth"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/state"
	"github.com/ddiboard/ddiboard/server/store"
)

// A ScoredFile is ready to store. All the slow work is done before the transaction. Close it afterwards.
type ScoredFile struct {
	Digest string
	Layout runfile.Layout
	// Suspect says why the file looks broken, if it does.
	Suspect string

	// parts are those of the file, each packed. They lie in buffer.
	parts  []store.Packed
	buffer tempfile.Buffer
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
// It holds the keys itself, one after the other.
func (k *Keeper) ScoreFile(
	req *state.Request, t *contest.Task, p *contest.Phase, file []byte, layout runfile.Layout,
) (*ScoredFile, error) {
	scored := &ScoredFile{Layout: layout, basis: basisOf(t, p)}
	if err := k.scoreUnderCurrent(req, t, p, file, scored); err != nil {
		return nil, err
	}
	if correction := t.Correction(scored.basis.split); correction != nil {
		more, err := k.scoreUnderCorrection(req, t, p, correction, file, layout)
		if err != nil {
			return nil, err
		}
		scored.scores = append(scored.scores, more...)
	}
	scored.Digest = auth.Digest(file)
	if err := scored.pack(file); err != nil {
		scored.Close()
		return nil, explainNoRoom(err)
	}
	return scored, nil
}

func (k *Keeper) scoreUnderCurrent(
	req *state.Request, t *contest.Task, p *contest.Phase, file []byte, scored *ScoredFile,
) error {
	gold := t.Gold(scored.basis.split)
	key, release, err := k.HoldKey(req, t, gold, RunCost(t, gold))
	if err != nil {
		return err
	}
	defer release()
	// A baseline's run is not held to the limit of a team's.
	var limit int64
	if p != nil {
		if limit, err = k.RunLimit(req, t); err != nil {
			return err
		}
	}
	run, err := k.readFile(req, key, file, scored.Layout, limit)
	if err != nil {
		return err
	}
	scored.Suspect = run.Suspect
	scored.scores, err = key.scoreNewRun(Reread{Run: run}, p, needsTable(t, gold, file))
	return err
}

func (f *ScoredFile) pack(file []byte) error {
	if len(file) <= store.RunFilePart {
		f.parts = []store.Packed{store.Pack(file)}
		return nil
	}
	for part := range slices.Chunk(file, store.RunFilePart) {
		if _, err := f.buffer.Write(store.Pack(part)); err != nil {
			return err
		}
		packed, err := f.buffer.Take()
		if err != nil {
			return err
		}
		f.parts = append(f.parts, packed)
	}
	return nil
}

// Close frees the file.
func (f *ScoredFile) Close() {
	f.parts = nil
	f.buffer.Close()
}

func (k *Keeper) scoreUnderCorrection(
	req *state.Request, t *contest.Task, p *contest.Phase, gold *contest.Gold, file []byte, layout runfile.Layout,
) ([]store.Score, error) {
	key, release, err := k.HoldKey(req, t, gold, RunCost(t, gold))
	if err != nil {
		return nil, err
	}
	defer release()
	read, err := k.RereadFile(req, key, file, layout)
	if err != nil {
		return nil, err
	}
	return key.scoreNewRun(read, p, needsTable(t, gold, file))
}

// needsTable reports whether a new run is stored with its table. A small file on a small split is not: reading it
// again for its errors takes a few milliseconds, and packing the table would be a seventh of every upload.
func needsTable(t *contest.Task, gold *contest.Gold, file []byte) bool {
	const smallFile, smallSplit = 1 << 20, 2 << 20 // the second is a RunCost, of about 12,000 pairs
	return len(file) > smallFile || RunCost(t, gold) > smallSplit
}

func (key *AnswerKey) scoreNewRun(read Reread, p *contest.Phase, withTable bool) ([]store.Score, error) {
	counts := key.scorer.Count(read.Answers).Counts
	scores := key.score(counts, key.accountOf(read), key.portions(p))
	if !withTable {
		return scores.rows(key.goldID, counts)
	}
	return key.rowsWithTable(scores, counts, read.Answers)
}

// StoredBytes is what the file and its scores take in the database.
func (f *ScoredFile) StoredBytes() int64 {
	size := 0
	for _, part := range f.parts {
		size += len(part)
	}
	for _, score := range f.scores {
		size += len(score.Measures) + len(score.Counts)
		for _, piece := range score.Table {
			size += len(piece)
		}
	}
	return int64(size)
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
	if err := tx.AddRun(&run, f.parts[0], f.scores); err != nil {
		return 0, err
	}
	return run.ID, tx.AddRunFileParts(run.ID, f.parts[1:])
}

// ErrTaskChanged means that the gold, the phase or the team's runs changed between scoring a run and storing it.
var ErrTaskChanged = errors.New("the task changed while a run was being scored")
