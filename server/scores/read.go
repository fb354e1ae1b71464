package scores

import (
	"errors"
	"slices"
	"strings"

	"github.com/ddiboard/ddiboard/scoring"
	"github.com/ddiboard/ddiboard/scoring/runfile"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/state"
	"github.com/ddiboard/ddiboard/server/store"
)

// ReadFile reads a run file, when its turn comes. An empty layout is recognised.
func (k *Keeper) ReadFile(
	req *state.Request, key *AnswerKey, file []byte, layout runfile.Layout,
) (*scoring.Run, error) {
	done, err := k.turnToRead(req)
	if err != nil {
		return nil, err
	}
	defer done()
	run, err := key.reader.ReadAs(file, layout)
	refusal, refused := errors.AsType[*runfile.Refusal](err)
	if !refused {
		return run, err
	}
	code := contest.Invalid
	if errors.Is(err, runfile.ErrTooLarge) {
		code = contest.TooLarge
	}
	const message = "The file was refused. Nothing was stored, and no quota was spent."
	return nil, &contest.Error{Code: code, Message: message, Refusal: refusal}
}

// CheckFile is ReadFile for a file that will not be stored. Members who check share half of the turns.
func (k *Keeper) CheckFile(
	req *state.Request, key *AnswerKey, file []byte, layout runfile.Layout,
) (*scoring.Run, error) {
	if req.Viewer.LoggedIn() {
		done, err := k.membersChecking.take(req.Ctx)
		if err != nil {
			return nil, err
		}
		defer done()
	}
	return k.ReadFile(req, key, file, layout)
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
	run, err := k.ReadFile(req, key, file, layout)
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
	file, err := req.DB.RunFile(run.ID)
	if err != nil {
		return Reread{}, err
	}
	return k.RereadFile(req, key, file, runfile.Layout(run.Layout))
}

// An account says how a file was read, which is the same for its score on every portion.
type account struct {
	notices scoring.Notices
	reading *contest.Reading
}

func (r Reread) account() account {
	read := account{notices: r.Notices}
	if r.problem == "" {
		read.reading = &contest.Reading{Layout: r.Summary.Layout, Prediction: r.Summary.Prediction}
	}
	return read
}

func (score Stored) account() account { return account{notices: score.Notices, reading: score.Reading} }

// emptied reports whether the file could not be read, and counts as empty.
func (read account) emptied() bool {
	return slices.ContainsFunc(read.notices, func(notice string) bool { return strings.HasPrefix(notice, emptyNotice) })
}

func (read account) with(score scoring.Score) Stored {
	score.Notices = read.notices
	stored := Stored{Score: score, Reading: read.reading}
	if read.emptied() {
		stored.Outcome = store.Emptied
	}
	return stored
}
