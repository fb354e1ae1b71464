package scores

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/scoring"
	"github.com/ddiboard/ddiboard/scoring/runfile"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/state"
	"github.com/ddiboard/ddiboard/server/store"
)

// An AnswerKey is a gold made ready for reading and scoring runs.
type AnswerKey struct {
	goldID int64
	Split  *corpus.Split
	Blind  *corpus.Blind
	reader *scoring.Reader
	scorer *scoring.Scorer
	// Shared says of each document whether it is in the public share.
	Shared []bool
}

// AnswerKey returns the key of one of a task's golds, and refuses a nil gold: the corpus is missing.
func (k *Keeper) AnswerKey(req *state.Request, t *contest.Task, gold *contest.Gold) (*AnswerKey, error) {
	if gold == nil {
		return nil, contest.Errorf(contest.Unavailable, "%s", contest.MissingCorpus(t))
	}
	return k.keys.Get(gold.ID, func() (*AnswerKey, error) {
		split, err := req.DB.Split(gold.ID)
		if err != nil {
			return nil, err
		}
		key := &AnswerKey{goldID: gold.ID, Split: split, Blind: split.Blind(t.Kind), scorer: scoring.NewScorer(t.Spec, split)}
		key.reader = scoring.NewReader(t.Spec, key.Blind, scoring.WithRemoved(gold.Removed), scoring.WithLocator(k.locator(t.Slug)))
		for _, document := range split.Documents {
			_, shared := slices.BinarySearch(t.Share, document.ID)
			key.Shared = append(key.Shared, shared && gold.Split == corpus.Test)
		}
		return key, nil
	})
}

// locator tells a reader which split an id belongs to, among those that a visitor could know of.
func (k *Keeper) locator(slug string) func(id string) string {
	return func(id string) string {
		req, home, err := k.state.ReadTask(context.Background(), contest.Viewer{}, slug)
		if err != nil {
			return ""
		}
		// A stray id is most often from the task's own other splits.
		for _, t := range append([]*contest.Task{home}, req.Tasks...) {
			for _, split := range []string{corpus.Test, corpus.Dev, corpus.Train} {
				if !req.SeesTask(t) || !req.SeesSplit(t, split) || t != home && (split == corpus.Train || contest.SameGold(t.Gold(split), home.Gold(split))) {
					continue
				}
				if key, err := k.AnswerKey(req, t, t.Gold(split)); err == nil && scoring.Holds(key.Blind, id) {
					return fmt.Sprintf("the %s split of %s", split, t.Slug)
				}
			}
		}
		return ""
	}
}

// ReadFile reads a run file, when its turn comes. An empty layout is recognised.
func (k *Keeper) ReadFile(req *state.Request, key *AnswerKey, file []byte, layout runfile.Layout) (*scoring.Run, error) {
	done, err := k.turnToRead(req)
	if err != nil {
		return nil, err
	}
	defer done()
	run, err := key.reader.ReadAs(file, layout)
	refusal, refused := errors.AsType[*scoring.Refusal](err)
	if !refused {
		return run, err
	}
	code := contest.Invalid
	if errors.Is(err, scoring.ErrTooLarge) {
		code = contest.TooLarge
	}
	return nil, &contest.Error{Code: code, Message: "The file was refused. Nothing was stored, and no quota was spent.", Refusal: refusal}
}

// CheckFile is ReadFile for a file that will not be stored. Members who check share half of the turns.
func (k *Keeper) CheckFile(req *state.Request, key *AnswerKey, file []byte, layout runfile.Layout) (*scoring.Run, error) {
	if req.Viewer.LoggedIn() {
		done, err := k.membersChecking.take(req.Ctx)
		if err != nil {
			return nil, err
		}
		defer done()
	}
	return k.ReadFile(req, key, file, layout)
}

// emptyNotice begins the notice on a run that a correction of the gold made unreadable.
const emptyNotice = "Under this version of the gold the file cannot be read, and counts as empty: "

// RereadFile reads a run that was accepted under another gold, or by another scorer. If the file
// is refused, it returns a run that predicts nothing, and the first of the file's problems.
func (k *Keeper) RereadFile(req *state.Request, key *AnswerKey, file []byte, layout runfile.Layout) (run *scoring.Run, problem string, err error) {
	run, err = k.ReadFile(req, key, file, layout)
	refused, _ := errors.AsType[*contest.Error](err)
	if refused == nil || refused.Refusal == nil {
		return run, "", err
	}
	problem = refused.Refusal.Problems[0].String()
	return &scoring.Run{Answers: key.Blind.NoAnswers(), Notices: []string{emptyNotice + problem}}, problem, nil
}

// rereadRun is RereadFile for a stored run.
func (k *Keeper) rereadRun(req *state.Request, key *AnswerKey, run *contest.Run) (read *scoring.Run, problem string, err error) {
	file, err := req.DB.RunFile(run.ID)
	if err != nil {
		return nil, "", err
	}
	return k.RereadFile(req, key, file, runfile.Layout(run.Layout))
}

func (key *AnswerKey) part(table *scoring.Table, portion contest.Portion) *scoring.Table {
	if portion == contest.Whole {
		return table
	}
	return table.Select(func(document int) bool { return key.Shared[document] == (portion == contest.Share) })
}

// portions lists the scores that a run needs. A baseline's run has no phase, and may show in any.
// A phase with no feedback may come to rank on the rest at any time before it is published.
func (key *AnswerKey) portions(p *contest.Phase) []contest.Portion {
	switch {
	case p != nil && p.Feedback == contest.FeedbackNone && p.Split == corpus.Test:
		return []contest.Portion{contest.Whole, contest.Rest}
	case slices.Contains(key.Shared, true) && (p == nil || p.Feedback == contest.FeedbackPublicShare):
		return []contest.Portion{contest.Whole, contest.Share, contest.Rest}
	}
	return []contest.Portion{contest.Whole}
}

// score returns the scores of a run on these portions. The problem is that of RereadFile.
func (key *AnswerKey) score(run *scoring.Run, problem string, portions []contest.Portion) ByPortion {
	table := key.scorer.Count(run.Answers)
	scores := ByPortion{}
	for _, portion := range portions {
		score := Stored{Score: key.part(table, portion).Score()}
		score.Notices = run.Notices
		if problem == "" {
			score.Reading = &contest.Reading{Layout: run.Summary.Layout, Prediction: run.Summary.Prediction}
		} else {
			score.Outcome = store.Emptied
		}
		scores[portion] = score
	}
	return scores
}
