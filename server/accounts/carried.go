package accounts

import (
	"context"
	"slices"
	"time"

	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/state"
)

// CarriedRuns lists what counts against the viewer in their team or, if they have none, in the next.
func (s *Service) CarriedRuns(ctx context.Context, v contest.Viewer) ([]contest.CarriedRuns, error) {
	req, err := s.state.Read(ctx, v)
	if err != nil {
		return nil, err
	}
	return carriedInto(req, v.TeamID)
}

// carriedInto leaves out the phases that are over for the team.
func carriedInto(req *state.Request, teamID int64) ([]contest.CarriedRuns, error) {
	var list []contest.CarriedRuns
	for _, t := range req.Tasks {
		if !req.SeesTask(t) {
			continue
		}
		for _, p := range t.Phases {
			closes, _ := req.ClosingTime(p, teamID)
			if !p.Limited() || p.PublishedAt != nil || closes != nil && req.Now.After(*closes) {
				continue
			}
			runs, err := req.CarriedRuns(p, teamID)
			if err != nil {
				return nil, err
			}
			if p.RunsTotal == 0 {
				runs = slices.DeleteFunc(runs, func(at time.Time) bool { return at.Before(contest.DayOf(req.Now)) })
			}
			if len(runs) > 0 {
				list = append(list, contest.CarriedRuns{Task: t.Slug, Phase: p.Slug, Runs: len(runs)})
			}
		}
	}
	return list, nil
}
