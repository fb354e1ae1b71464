package contest

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/scoring"
	"github.com/ddiboard/ddiboard/server/store"
)

// A GoldHistory is the versions of a task's test gold, for organizers.
type GoldHistory struct {
	Task     Task
	Versions []GoldVersion
	// Correction is nil unless one is waiting.
	Correction *Correction
	// InForce is what a new correction would start from.
	InForce Snapshot
}

// A GoldVersion is one version of a gold.
type GoldVersion struct {
	Version   int
	State     store.GoldState
	Note      string
	CreatedAt time.Time
}

// A Correction previews what a proposed gold would change.
type Correction struct {
	GoldVersion
	Snapshot Snapshot
	Diff     scoring.GoldDiff
	// Unscored counts the runs still to rescore. Boards is empty until there are none.
	Unscored int
	Boards   []BoardChange
}

// A BoardChange is a phase's board under the correction, beside the present one.
type BoardChange struct {
	Phase string
	Moves []Move
}

// A Move is what a correction does to a team. A rank of 0 is unranked.
type Move struct {
	Team               string
	OldRank, NewRank   int
	OldF1, NewF1       float64
	OldRunID, NewRunID int64
}

// GoldHistory returns the versions of the test gold, with a preview of any correction.
func (c *Contest) GoldHistory(ctx context.Context, v Viewer, slug string) (*GoldHistory, error) {
	s, t, err := c.oversee(ctx, v, slug)
	if err != nil {
		return nil, err
	}
	history := &GoldHistory{Task: s.describeTask(t)}
	for _, gold := range t.golds {
		if gold.Split == corpus.Test {
			history.Versions = append(history.Versions, GoldVersion{gold.Version, gold.State, gold.Note, gold.CreatedAt.UTC()})
		}
	}
	if current := t.gold(corpus.Test); current != nil {
		history.InForce = goldSnapshot(current)
	}
	if coming := t.correction(corpus.Test); coming != nil {
		newest := history.Versions[len(history.Versions)-1]
		history.Correction = &Correction{GoldVersion: newest, Snapshot: correctionSnapshot(coming)}
		err = s.preview(t, coming, history.Correction)
	}
	return history, err
}

func goldSnapshot(current *store.Gold) Snapshot {
	version := strings.TrimSpace(fmt.Sprintf("Version %d. %s", current.Version, current.Note))
	return Snapshot{Of: "the test gold", Fields: []Field{{Label: "In force", Value: version}}}
}

// correctionSnapshot has the gold's id, since a discarded correction leaves its version number to the next.
func correctionSnapshot(coming *store.Gold) Snapshot {
	return Snapshot{Of: "the waiting correction", Fields: []Field{
		{Label: "Correction", Value: fmt.Sprintf("Proposal %d, for version %d: %s", coming.ID, coming.Version, coming.Note)},
		{Label: "State", Value: string(coming.State)},
	}}
}

func (s *scene) preview(t *task, coming *store.Gold, c *Correction) error {
	current := t.gold(corpus.Test)
	before, err := s.answerKey(t, current)
	if err != nil {
		return err
	}
	after, err := s.answerKey(t, coming)
	if err != nil {
		return err
	}
	c.Diff = scoring.DiffGold(t.Spec, before.split, after.split)
	if c.Unscored, err = s.db.CountUnscoredRuns(coming); err != nil || c.Unscored > 0 {
		return err
	}
	// The last scores may have been stored since this scene began.
	if s, err = s.look(s.ctx, s.viewer); err != nil {
		return err
	}
	oldIndex, err := s.index(current)
	if err != nil {
		return err
	}
	newIndex, err := s.index(coming)
	if err != nil {
		return err
	}
	for _, p := range t.phases {
		if p.Split == corpus.Test {
			c.Boards = append(c.Boards, BoardChange{p.Slug, s.moves(p, oldIndex, newIndex)})
		}
	}
	return nil
}

func (s *scene) moves(p *phase, oldIndex, newIndex indexState) []Move {
	seen, was := s.sight(p), map[int64]row{}
	for _, r := range s.rank(oldIndex, p, seen, false).rows {
		was[r.run.TeamID] = r
	}
	var moves []Move
	for _, r := range s.rank(newIndex, p, seen, false).rows {
		if old, found := was[r.run.TeamID]; found && r.run.Baseline == "" {
			moves = append(moves, Move{
				s.teamName(r.run.TeamID), old.rank, r.rank,
				old.run.on(seen.portion).F1, r.run.on(seen.portion).F1, old.run.ID, r.run.ID,
			})
		}
	}
	return moves
}
