package contest

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/scoring"
	"github.com/ddiboard/ddiboard/scoring/runfile"
	"github.com/ddiboard/ddiboard/server/store"
)

// An answerKey is a gold made ready for reading and scoring runs.
type answerKey struct {
	goldID int64
	kind   corpus.Kind
	split  *corpus.Split
	blind  *corpus.Blind
	reader *scoring.Reader
	scorer *scoring.Scorer
	// shared says of each document whether it is in the public share.
	shared []bool
}

func (s *scene) answerKey(t *task, gold *store.Gold) (*answerKey, error) {
	if gold == nil {
		return nil, Errorf(Unavailable, "%s", missingCorpus(t))
	}
	return s.keys.Get(gold.ID, func() (*answerKey, error) {
		split, err := s.db.Split(gold.ID)
		if err != nil {
			return nil, err
		}
		key := &answerKey{goldID: gold.ID, kind: t.Kind, split: split, blind: split.Blind(t.Kind), scorer: scoring.NewScorer(t.Spec, split)}
		key.reader = scoring.NewReader(t.Spec, key.blind, scoring.WithRemoved(gold.Removed), scoring.WithLocator(s.locator(t.Slug)))
		for _, document := range split.Documents {
			_, shared := slices.BinarySearch(t.Share, document.ID)
			key.shared = append(key.shared, shared && gold.Split == corpus.Test)
		}
		return key, nil
	})
}

// locator tells a reader which split an id belongs to, among those that a visitor could know of.
func (c *Contest) locator(slug string) func(id string) string {
	return func(id string) string {
		s, home, err := c.lookAtTask(context.Background(), Viewer{}, slug)
		if err != nil {
			return ""
		}
		// A stray id is most often from the task's own other splits.
		for _, t := range append([]*task{home}, s.tasks...) {
			for _, split := range []string{corpus.Test, corpus.Dev, corpus.Train} {
				if !s.seesTask(t) || !s.seesSplit(t, split) || t != home && (split == corpus.Train || sameGold(t.gold(split), home.gold(split))) {
					continue
				}
				if key, err := s.answerKey(t, t.gold(split)); err == nil && scoring.Holds(key.blind, id) {
					return fmt.Sprintf("the %s split of %s", split, t.Slug)
				}
			}
		}
		return ""
	}
}

// read reads a run file, when its turn comes. An empty layout is recognised.
func (s *scene) read(key *answerKey, file []byte, layout runfile.Layout) (*scoring.Run, error) {
	done, err := s.turnToRead()
	if err != nil {
		return nil, err
	}
	defer done()
	run, err := key.reader.ReadAs(file, layout)
	refusal, refused := errors.AsType[*scoring.Refusal](err)
	if !refused {
		return run, err
	}
	code := Invalid
	if errors.Is(err, scoring.ErrTooLarge) {
		code = TooLarge
	}
	return nil, &Error{Code: code, Message: "The file was refused. Nothing was stored, and no quota was spent.", Refusal: refusal}
}

// emptyNotice begins the notice on a run that a correction of the gold made unreadable.
const emptyNotice = "Under this version of the gold the file cannot be read, and counts as empty: "

// reread reads a run that was accepted under another gold, or by another scorer. If the file
// is refused, it returns a run that predicts nothing, and the first of the file's problems.
func (s *scene) reread(key *answerKey, file []byte, layout runfile.Layout) (run *scoring.Run, problem string, err error) {
	run, err = s.read(key, file, layout)
	refused, _ := errors.AsType[*Error](err)
	if refused == nil || refused.Refusal == nil {
		return run, "", err
	}
	nothing := corpus.Answers{Labels: make([]corpus.Label, len(key.split.Labels))}
	if key.kind == corpus.Entities {
		nothing = corpus.Answers{Mentions: make([][]corpus.Mention, len(corpus.Sentences(key.split.Documents)))}
	}
	problem = refused.Refusal.Problems[0].String()
	return &scoring.Run{Answers: nothing, Notices: []string{emptyNotice + problem}}, problem, nil
}

// rereadRun is reread for a stored run.
func (s *scene) rereadRun(key *answerKey, run *store.Run) (read *scoring.Run, problem string, err error) {
	file, err := s.db.RunFile(run.ID)
	if err != nil {
		return nil, "", err
	}
	return s.reread(key, file, runfile.Layout(run.Layout))
}

func (k *answerKey) part(table *scoring.Table, portion store.Portion) *scoring.Table {
	if portion == store.Whole {
		return table
	}
	return table.Select(func(document int) bool { return k.shared[document] == (portion == store.Share) })
}

// portions lists the scores that a run needs. A baseline's run has no phase, and may show in any.
// A phase with no feedback may come to rank on the rest at any time before it is published.
func (k *answerKey) portions(p *phase) []store.Portion {
	switch {
	case p != nil && p.Feedback == store.FeedbackNone && p.Split == corpus.Test:
		return []store.Portion{store.Whole, store.Rest}
	case slices.Contains(k.shared, true) && (p == nil || p.Feedback == store.FeedbackPublicShare):
		return []store.Portion{store.Whole, store.Share, store.Rest}
	}
	return []store.Portion{store.Whole}
}

// score returns the scores of a run on these portions. The problem is that of reread.
func (k *answerKey) score(run *scoring.Run, problem string, portions []store.Portion) runScores {
	table := k.scorer.Count(run.Answers)
	scores := runScores{}
	for _, portion := range portions {
		score := storedScore{Score: k.part(table, portion).Score()}
		score.Notices = run.Notices
		if problem == "" {
			score.Reading = &Reading{Layout: run.Summary.Layout, Prediction: run.Summary.Prediction}
		} else {
			score.outcome = store.Emptied
		}
		scores[portion] = score
	}
	return scores
}
