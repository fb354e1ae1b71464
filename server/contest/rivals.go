package contest

import (
	"context"
	"slices"
)

// A Rival is a run to compare another with.
type Rival struct {
	ID         int64
	Team, Name string
	F1         float64
}

// Rivals lists what a run can be compared with: the first page of its phase's
// board, and then all the runs of the viewer's team in that phase, latest first.
func (c *Contest) Rivals(ctx context.Context, v Viewer, run *Run) ([]Rival, error) {
	// Compare uses the gold in force, so it would not test the score that is shown.
	if run.OtherGold != nil || run.ScoreKept {
		return nil, nil
	}
	s, p, err := c.lookAtPhase(ctx, v, run.Task, run.Phase)
	if err != nil {
		return nil, err
	}
	seen := s.sight(p)
	if seen.portion == "" {
		return nil, nil
	}
	index, err := s.index(p.task.gold(p.Split))
	if err != nil {
		return nil, err
	}
	st, _, err := s.standing(index, p, seen, Order{})
	if err != nil {
		return nil, err
	}
	var rivals []Rival
	listed := map[int64]bool{run.ID: true}
	add := func(other *indexedRun) {
		if !listed[other.ID] && !other.kept && seen.score(&other.Run) {
			listed[other.ID] = true
			rivals = append(rivals, Rival{other.ID, s.owner(&other.Run), other.Name, other.on(seen.portion).F1})
		}
	}
	for _, r := range st.rows[:min(len(st.rows), PageSize)] {
		add(r.run)
	}
	if v.TeamID != 0 {
		own := index.inPhase(p, v.TeamID)
		slices.SortFunc(own, latestFirst)
		for _, other := range own {
			add(other)
		}
	}
	return rivals, nil
}
