package contest

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/scoring"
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

// read reads a run file, when its turn comes.
func (s *scene) read(key *answerKey, file []byte) (*scoring.Run, error) {
	select {
	case s.reading <- struct{}{}:
		defer func() { <-s.reading }()
	case <-s.ctx.Done():
		return nil, s.ctx.Err()
	}
	run, err := key.reader.Read(file)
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

// reread reads a run that was accepted under another gold. It cannot be refused
// now, so if the new gold makes it unreadable it predicts nothing.
func (s *scene) reread(key *answerKey, file []byte) (*scoring.Run, error) {
	run, err := s.read(key, file)
	refused, _ := errors.AsType[*Error](err)
	if refused == nil || refused.Refusal == nil {
		return run, err
	}
	nothing := corpus.Answers{Labels: make([]corpus.Label, len(key.split.Labels))}
	if key.kind == corpus.Entities {
		nothing = corpus.Answers{Mentions: make([][]corpus.Mention, len(corpus.Sentences(key.split.Documents)))}
	}
	notice := "Under this version of the gold the file cannot be read, and counts as empty: " + refused.Refusal.Problems[0].String()
	return &scoring.Run{Answers: nothing, Notices: []string{notice}}, nil
}

func (k *answerKey) part(table *scoring.Table, portion store.Portion) *scoring.Table {
	if portion == store.Whole {
		return table
	}
	return table.Select(func(document int) bool { return k.shared[document] == (portion == store.Share) })
}

// portions lists the scores that a run needs. A baseline's run has no phase, and may show in any.
func (k *answerKey) portions(p *phase) []store.Portion {
	if slices.Contains(k.shared, true) && (p == nil || p.Feedback == store.FeedbackPublicShare) {
		return []store.Portion{store.Whole, store.Share, store.Rest}
	}
	return []store.Portion{store.Whole}
}

// score returns the scores to store for a run in a phase.
func (k *answerKey) score(run *scoring.Run, p *phase) ([]store.Score, error) {
	table := k.scorer.Count(run.Answers)
	var rows []store.Score
	for _, portion := range k.portions(p) {
		score := k.part(table, portion).Score()
		score.Notices = run.Notices
		measures, err := json.Marshal(score)
		if err != nil {
			return nil, err
		}
		ranking := score.Ranking()
		rows = append(rows, store.Score{
			GoldID: k.goldID, Portion: portion, TP: ranking.TP, FP: ranking.FP, FN: ranking.FN, Measures: string(measures),
		})
	}
	return rows, nil
}

func decodeScore(row store.Score) (*scoring.Score, error) {
	var score scoring.Score
	return &score, json.Unmarshal([]byte(row.Measures), &score)
}

type tableKey struct{ runID, goldID int64 }

// table counts a stored run again, from its file.
func (s *scene) table(t *task, gold *store.Gold, runID int64, portion store.Portion) (*scoring.Table, error) {
	key, err := s.answerKey(t, gold)
	if err != nil {
		return nil, err
	}
	table, err := s.tables.Get(tableKey{runID, gold.ID}, func() (*scoring.Table, error) {
		file, err := s.db.RunFile(runID)
		if err != nil {
			return nil, err
		}
		run, err := s.reread(key, file)
		if err != nil {
			return nil, err
		}
		return key.scorer.Count(run.Answers), nil
	})
	if err != nil {
		return nil, err
	}
	return key.part(table, portion), nil
}
