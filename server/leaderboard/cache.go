package leaderboard

import (
	"sync"
	"time"

	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/scores"
	"github.com/ddiboard/ddiboard/server/state"
)

// A boardView is one way to look at a phase's runs.
type boardView struct {
	goldID, phaseID int64
	portion         contest.Portion
	hiddenSince     time.Time
	baselines       bool
	order           Order
}

// A rankingKey is all that a rankedBoard depends on: its view, and the versions of the runs and of the catalog.
type rankingKey struct {
	boardView
	runs, catalog int64
}

// recentBoards are a view's last two. Requests that began before an upload still need the older.
type recentBoards struct {
	mu           sync.Mutex
	newer, older *rankedBoard
}

// rankedBoard returns the whole board of these runs, and ranks them if no request has yet.
func (s *Service) rankedBoard(
	req *state.Request, index scores.Index, p *contest.Phase, seen contest.Visibility, order Order,
) (*rankedBoard, error) {
	view := boardView{
		goldID: index.Gold.ID, phaseID: p.ID, order: order,
		portion: seen.Portion, hiddenSince: seen.HiddenSince, baselines: seen.Baselines,
	}
	key := rankingKey{boardView: view, runs: index.Version, catalog: req.Revision}
	boards := s.otherBoards
	if order == (Order{}) {
		boards = s.usualBoards
	}
	recent, found := boards.GetIfPresent(view)
	if !found {
		recent, _ = boards.SetIfAbsent(view, &recentBoards{})
	}
	recent.mu.Lock()
	defer recent.mu.Unlock()
	for _, ranked := range []*rankedBoard{recent.newer, recent.older} {
		if ranked != nil && ranked.key == key {
			return ranked, nil
		}
	}
	ranked, err := s.rankAndArrange(req, index, p, seen, order)
	if err != nil {
		return nil, err
	}
	ranked.key = key
	recent.newer, recent.older = ranked, recent.newer
	return ranked, nil
}

func (s *Service) rankAndArrange(
	req *state.Request, index scores.Index, p *contest.Phase, seen contest.Visibility, order Order,
) (*rankedBoard, error) {
	if seen.Portion == "" {
		return participantsOf(index, p), nil
	}
	ranked := rank(req, index, p, seen, order.AllRuns)
	if err := s.arrange(req, ranked, index, p.Task, seen.Portion, order); err != nil {
		return nil, err
	}
	ranked.findTeams()
	ranked.tieKey = tieKey(index, seen.Portion, ranked.leading)
	return ranked, nil
}

// currentBoard returns a phase's usual board under the gold in force, and the runs that it was made of.
func (s *Service) currentBoard(
	req *state.Request, p *contest.Phase, seen contest.Visibility,
) (*rankedBoard, scores.Index, error) {
	index, err := s.scores.Index(req, p.Task.Gold(p.Split))
	if err != nil {
		return nil, index, err
	}
	ranked, err := s.rankedBoard(req, index, p, seen, Order{})
	return ranked, index, err
}
