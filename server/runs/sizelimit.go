package runs

import (
	"context"

	"github.com/ddiboard/ddiboard/scoring/runfile"
	"github.com/ddiboard/ddiboard/server/contest"
)

// SizeLimit returns the limit on a run file, for a request of so many bytes, or of a negative number
// if its length is unknown. For one that every task has room for, it does not wait to ask the database.
func (s *Service) SizeLimit(ctx context.Context, v contest.Viewer, taskSlug string, length int64) (int64, error) {
	if length >= 0 && length <= runfile.LeastBytes {
		return runfile.LeastBytes, nil
	}
	req, t, err := s.state.ReadTask(ctx, v, taskSlug)
	if err != nil {
		return 0, err
	}
	return s.scores.RunLimit(req, t)
}
