package contest

import "context"

// A Leader is the team at the top of a task's default board.
type Leader struct {
	Team  string
	RunID int64
	F1    float64
	// Others counts the further teams at rank 1.
	Others int
}

// maxLeaders keeps a long list of tasks from pushing busy boards out of the cache of run indexes.
const maxLeaders = 16

// Leaders returns, by slug, the leaders of the first of these tasks. A phase
// that is blind has none until it is published, even for those who see its scores.
func (c *Contest) Leaders(ctx context.Context, v Viewer, tasks []Task) (map[string]*Leader, error) {
	s, err := c.look(ctx, v)
	if err != nil {
		return nil, err
	}
	leaders := map[string]*Leader{}
	for _, listed := range tasks[:min(len(tasks), maxLeaders)] {
		t := s.taskBySlug(listed.Slug)
		if !s.seesTask(t) || !t.ready() {
			continue
		}
		if leaders[t.Slug], err = s.leader(t.defaultPhase(s.now)); err != nil {
			return nil, err
		}
	}
	return leaders, nil
}

// leader is nil if there is none to name.
func (s *scene) leader(p *phase) (*Leader, error) {
	seen := s.sight(p)
	if p.held() || seen.portion == "" {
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
	var leader *Leader
	for _, r := range st.rows {
		switch {
		case r.rank > 1:
			return leader, nil
		case r.rank == 1 && leader == nil:
			leader = &Leader{Team: s.teamName(r.run.TeamID), RunID: r.run.ID, F1: r.run.on(seen.portion).F1}
		case r.rank == 1:
			leader.Others++
		}
	}
	return leader, nil
}
