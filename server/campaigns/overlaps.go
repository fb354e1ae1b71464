package campaigns

import (
	"context"

	"github.com/ddiboard/ddiboard/corpus/overlap"
	"github.com/ddiboard/ddiboard/server/contest"
)

// An Overlap counts the answers of one task's blind test split that are also in a split of another campaign's task.
type Overlap struct {
	overlap.Overlap
	Secret, Other contest.TaskView
	// Split is the other task's: test, or train for train and dev.
	Split string
}

// overlapsCost is about what the comparison holds at once.
const overlapsCost = 64 << 20

// Overlaps is for admins alone.
func (s *Service) Overlaps(ctx context.Context, v contest.Viewer) ([]Overlap, error) {
	if err := v.RequireAdmin(); err != nil {
		return nil, err
	}
	release, err := s.state.Reserve(ctx, overlapsCost)
	if err != nil {
		return nil, err
	}
	defer release()
	req, err := s.state.Read(ctx, v)
	if err != nil {
		return nil, err
	}
	found, err := req.OverlapsOfCampaigns()
	var overlaps []Overlap
	for _, o := range found {
		overlaps = append(overlaps, Overlap{o.Overlap, req.DescribeTask(o.Secret), req.DescribeTask(o.Other), o.Split})
	}
	return overlaps, err
}
