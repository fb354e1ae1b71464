package scores

import (
	"errors"
	"slices"
	"strings"

	"github.com/ddiboard/ddiboard/internal/memory"
	"github.com/ddiboard/ddiboard/scoring"
	"github.com/ddiboard/ddiboard/scoring/runfile"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/state"
	"github.com/ddiboard/ddiboard/server/store"
)

// readFile reads a run file, when its turn comes. The limit is in bytes, or 0 for a file that is not a new run.
func (k *Keeper) readFile(
	req *state.Request, key *AnswerKey, file []byte, layout runfile.Layout, limit int64,
) (*scoring.Run, error) {
	options := scoring.ReadOptions{Layout: layout, MaxBytes: limit}
	return readBySize(len(file) > largeFile, func(isLarge bool) (*scoring.Run, error) {
		return k.awaitAndRead(req, key, file, options, isLarge)
	})
}

func (k *Keeper) awaitAndRead(
	req *state.Request, key *AnswerKey, file []byte, options scoring.ReadOptions, isLarge bool,
) (*scoring.Run, error) {
	isLarge = isLarge || key.isLarge
	done, err := k.turnsFor(isLarge).toRead(req)
	if err != nil {
		return nil, err
	}
	defer done()
	return k.readInTurn(req, key, file, options, isLarge)
}

func (k *Keeper) readInTurn(
	req *state.Request, key *AnswerKey, file []byte, options scoring.ReadOptions, isLarge bool,
) (*scoring.Run, error) {
	options.Reserve = func(bytes int64) (func(), error) {
		if !isLarge && bytes > usualCost {
			return nil, errLargeFile
		}
		return k.reading.reserve(req.Ctx, bytes)
	}
	run, err := key.reader.ReadWith(file, options)
	refusal, refused := errors.AsType[*runfile.Refusal](err)
	if !refused {
		return run, explainNoRoom(err)
	}
	code := contest.Invalid
	if errors.Is(err, runfile.ErrTooLarge) {
		code = contest.TooLarge
	}
	const message = "The file was refused. Nothing was stored, and no quota was spent."
	return nil, &contest.Error{Code: code, Message: message, Refusal: refusal}
}

// CheckFile says what is understood of a file that will not be stored, and leaves out its answers.
// An empty layout is recognised. It holds the key itself.
func (k *Keeper) CheckFile(
	req *state.Request, t *contest.Task, gold *contest.Gold, file []byte, layout runfile.Layout,
) (*scoring.Run, error) {
	looksLarge := RunCost(t, gold) > memory.Small/2 || len(file) > largeFile
	return readBySize(looksLarge, func(isLarge bool) (*scoring.Run, error) {
		return k.checkFile(req, t, gold, file, layout, isLarge)
	})
}

func (k *Keeper) checkFile(
	req *state.Request, t *contest.Task, gold *contest.Gold, file []byte, layout runfile.Layout, isLarge bool,
) (*scoring.Run, error) {
	done, err := k.turnsFor(isLarge).toCheck(req)
	if err != nil {
		return nil, err
	}
	defer done()
	key, release, err := k.HoldKey(req, t, gold, RunCost(t, gold))
	if err != nil {
		return nil, err
	}
	defer release()
	limit, err := k.RunLimit(req, t)
	if err != nil {
		return nil, err
	}
	run, err := k.awaitAndRead(req, key, file, scoring.ReadOptions{Layout: layout, MaxBytes: limit}, isLarge)
	if err != nil {
		return nil, err
	}
	run.Answers = nil // they point into the key
	return run, nil
}

// A Reread is a run whose file was once accepted. If the file is refused today, the run predicts nothing.
type Reread struct {
	*scoring.Run
	// problem is the first of a refused file's.
	problem string
}

// emptyNotice begins the notice on a run that a correction of the gold made unreadable.
const emptyNotice = "Under this version of the gold the file cannot be read, and counts as empty: "

// RereadFile reads a file that was accepted under another gold, or by another scorer. A refusal is no error.
func (k *Keeper) RereadFile(req *state.Request, key *AnswerKey, file []byte, layout runfile.Layout) (Reread, error) {
	return key.orEmpty(k.readFile(req, key, file, layout, 0))
}

func (key *AnswerKey) orEmpty(run *scoring.Run, err error) (Reread, error) {
	refused, _ := errors.AsType[*contest.Error](err)
	if refused == nil || refused.Refusal == nil {
		return Reread{Run: run}, err
	}
	problem := refused.Refusal.Problems[0].String()
	empty := &scoring.Run{Answers: key.Blind.NoAnswers(), Notices: []string{emptyNotice + problem}}
	return Reread{Run: empty, problem: problem}, nil
}

// rereadRun is RereadFile for a stored run.
func (k *Keeper) rereadRun(req *state.Request, key *AnswerKey, run *contest.Run) (Reread, error) {
	cost, err := req.DB.RunFileCost(run.ID)
	if err != nil {
		return Reread{}, err
	}
	return key.orEmpty(readBySize(key.isLarge || cost > largeFile, func(isLarge bool) (*scoring.Run, error) {
		// The turn comes first, so that those who wait hold no file.
		done, err := k.turnsFor(isLarge).toRead(req)
		if err != nil {
			return nil, err
		}
		defer done()
		file, release, err := k.RunFile(req, run.ID)
		if err != nil {
			return nil, err
		}
		defer release()
		return k.readInTurn(req, key, file, scoring.ReadOptions{Layout: runfile.Layout(run.Layout)}, isLarge)
	}))
}

// An account says how a file was read, which is the same for its score on every portion.
type account struct {
	notices     scoring.Notices
	reading     *contest.Reading
	predictions string
}

func (key *AnswerKey) accountOf(r Reread) account {
	read := account{notices: r.Notices, predictions: key.predictionsOf(r.Answers)}
	if r.problem == "" {
		read.reading = &contest.Reading{Layout: r.Summary.Layout, Prediction: r.Summary.Prediction}
	}
	return read
}

func (score Stored) account() account {
	return account{notices: score.Notices, reading: score.Reading, predictions: score.predictions}
}

// emptied reports whether the file could not be read, and counts as empty.
func (read account) emptied() bool {
	return slices.ContainsFunc(read.notices, func(notice string) bool { return strings.HasPrefix(notice, emptyNotice) })
}

func (read account) with(score scoring.Score) Stored {
	score.Notices = read.notices
	stored := Stored{Score: score, Reading: read.reading, predictions: read.predictions}
	if read.emptied() {
		stored.Outcome = store.Emptied
	}
	return stored
}
