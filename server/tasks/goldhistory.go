package tasks

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/scoring"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/leaderboard"
	"github.com/ddiboard/ddiboard/server/state"
)

// A GoldHistory is the versions of a task's test gold, for organizers.
type GoldHistory struct {
	Task contest.TaskView
	Spec corpus.Task
	// Versions is empty while the task has no test split.
	Versions []GoldVersion
	// Correction is nil unless one is waiting.
	Correction *Correction
	// InForce is what a new correction would start from.
	InForce contest.Snapshot
}

// A GoldVersion is one version of a gold.
type GoldVersion struct {
	Version   int
	State     contest.GoldState
	Note      string
	CreatedAt time.Time
}

// A Correction previews what a proposed gold would change.
type Correction struct {
	GoldVersion
	Snapshot contest.Snapshot
	Diff     scoring.GoldDiff
	// Unscored counts the runs still to rescore. Boards is empty until there are none.
	Unscored int
	Boards   []leaderboard.BoardChange
}

// GoldHistory returns the versions of the test gold, with a preview of any correction.
func (s *Service) GoldHistory(ctx context.Context, v contest.Viewer, slug string) (*GoldHistory, error) {
	req, t, err := s.state.ReadOrganizedTask(ctx, v, slug)
	if err != nil {
		return nil, err
	}
	history := &GoldHistory{Task: req.DescribeTask(t), Spec: t.Spec}
	for _, gold := range t.Golds {
		if gold.Split == corpus.Test {
			version := GoldVersion{gold.Version, gold.State, gold.Note, gold.CreatedAt.UTC()}
			history.Versions = append(history.Versions, version)
		}
	}
	if current := t.Gold(corpus.Test); current != nil {
		history.InForce = goldSnapshot(current)
	}
	if coming := t.Correction(corpus.Test); coming != nil {
		newest := history.Versions[len(history.Versions)-1]
		history.Correction = &Correction{GoldVersion: newest, Snapshot: correctionSnapshot(coming)}
		err = s.previewCorrection(req, t, coming, history.Correction)
	}
	return history, err
}

func goldSnapshot(current *contest.Gold) contest.Snapshot {
	version := strings.TrimSpace(fmt.Sprintf("Version %d. %s", current.Version, current.Note))
	return contest.Snapshot{Of: "the test gold", Fields: []contest.Field{{Label: "In force", Value: version}}}
}

// correctionSnapshot has the gold's id, since a discarded correction leaves its version number to the next.
func correctionSnapshot(coming *contest.Gold) contest.Snapshot {
	return contest.Snapshot{Of: "the waiting correction", Fields: []contest.Field{
		{
			Label: "Correction",
			Value: fmt.Sprintf("Proposal %d, for version %d: %s", coming.ID, coming.Version, coming.Note),
		},
		{Label: "State", Value: string(coming.State)},
	}}
}

func (s *Service) previewCorrection(req *state.Request, t *contest.Task, coming *contest.Gold, c *Correction) error {
	current := t.Gold(corpus.Test)
	var err error
	c.Diff, err = s.keepDiff(req.Ctx, current, coming, func() (scoring.GoldDiff, error) {
		return s.diffStored(req, t, current, coming)
	})
	if err != nil {
		return err
	}
	if c.Unscored, err = req.DB.CountUnscoredRuns(coming); err != nil || c.Unscored > 0 {
		return err
	}
	c.Boards, err = s.leaderboard.Changes(req.Ctx, req.Viewer, t.Slug)
	return err
}

// keepDiff returns how two golds differ, and calls diff only if that is not in memory.
func (s *Service) keepDiff(
	ctx context.Context, before, after *contest.Gold, diff func() (scoring.GoldDiff, error),
) (scoring.GoldDiff, error) {
	return s.diffs.Get(ctx, [2]int64{before.ID, after.ID}, func() (scoring.GoldDiff, int64, error) {
		found, err := diff()
		return found, found.Size(), err
	})
}

func (s *Service) diffStored(
	req *state.Request, t *contest.Task, before, after *contest.Gold,
) (scoring.GoldDiff, error) {
	release, err := s.state.Reserve(req.Ctx, comparisonCost(before))
	if err != nil {
		return scoring.GoldDiff{}, err
	}
	defer release()
	old, err := readGold(req, before)
	if err != nil {
		return scoring.GoldDiff{}, err
	}
	corrected, err := readGold(req, after)
	if err != nil {
		return scoring.GoldDiff{}, err
	}
	return scoring.DiffGold(t.Spec, old, corrected), nil
}
