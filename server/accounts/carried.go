package accounts

import (
	"context"

	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/state"
)

// CarriedRuns lists what counts against the viewer in their team or, if they have none, in the next.
func (s *Service) CarriedRuns(ctx context.Context, v contest.Viewer, campaign string) ([]contest.CarriedRuns, error) {
	req, c, err := s.state.ReadCampaign(ctx, v, campaign)
	if err != nil {
		return nil, err
	}
	return carriedRuns(req, c, req.Role(c).TeamID)
}

// carriedRuns lists what would count against the viewer in a team.
func carriedRuns(req *state.Request, c *contest.Campaign, teamID int64) ([]contest.CarriedRuns, error) {
	var list []contest.CarriedRuns
	for _, p := range req.PhasesWithQuota(c, teamID) {
		sent, err := req.CarriedRuns(p, teamID)
		if err != nil {
			return nil, err
		}
		if carried := contest.CarriedInto(p, sent, req.Now); carried.Runs > 0 {
			list = append(list, carried)
		}
	}
	return list, nil
}
