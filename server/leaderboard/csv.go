package leaderboard

import (
	"context"
	"fmt"
	"sync"

	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/state"
)

const (
	// maxExports take 5 MB each at 20,000 runs.
	maxExports = 8
	// bytesToExportARun covers its figures, its line, and the slack of a buffer that grows.
	bytesToExportARun = 1 << 10
)

// An export is the latest CSV of one view of a board. All who may see that view get the same bytes.
type export struct {
	mu   sync.Mutex
	of   rankingKey
	data []byte
}

// CSV returns all the pages of a board as one table, with its published results last.
func (s *Service) CSV(ctx context.Context, v contest.Viewer, taskSlug string, q Query) (*contest.File, error) {
	req, p, err := s.state.ReadPhase(ctx, v, taskSlug, q.Phase)
	if err != nil {
		return nil, err
	}
	q.needsTies = true
	b, err := s.board(req, p, q)
	if err != nil {
		return nil, err
	}
	data, err := s.exported(req, b, p.Task)
	if err != nil {
		return nil, err
	}
	name := b.Task.Slug + "-" + b.Phase.Slug
	if b.OtherGold != nil {
		name += fmt.Sprint("-gold-", b.OtherGold.Version)
	}
	return &contest.File{Name: name + ".csv", ContentType: "text/csv; charset=utf-8", Data: data}, nil
}

// exported returns a CSV that is at least as new as the board, and makes it if no request has yet.
func (s *Service) exported(req *state.Request, b *Board, t *contest.Task) ([]byte, error) {
	key := b.CacheKey.ranking
	if b.index.Gold == nil {
		return s.writeCSV(req, b, t) // it has no rows, and its key names no view
	}
	latest, _ := s.exports.SetIfAbsent(key.boardView, &export{})
	latest.mu.Lock()
	defer latest.mu.Unlock()
	if latest.data != nil && latest.of.runs >= key.runs && latest.of.catalog >= key.catalog {
		return latest.data, nil
	}
	release, err := s.state.Reserve(req.Ctx, int64(len(b.ranked.rows))*bytesToExportARun)
	if err != nil {
		return nil, err
	}
	defer release()
	data, err := s.writeCSV(req, b, t)
	if err != nil {
		return nil, err
	}
	latest.of, latest.data = key, data
	return data, nil
}
