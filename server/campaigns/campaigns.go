// Package campaigns has what a campaign's tasks share: its definition, its pages and the way in.
// It knows no corpus and no score.
package campaigns

import (
	"context"

	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/state"
)

// A Service has the campaigns of one database.
type Service struct {
	state *state.Shared
}

// New returns the service.
func New(shared *state.Shared) *Service { return &Service{state: shared} }

// Get returns one campaign. With no slug it is the home campaign.
func (s *Service) Get(ctx context.Context, v contest.Viewer, slug string) (contest.CampaignView, error) {
	req, c, err := s.state.ReadCampaign(ctx, v, slug)
	if err != nil {
		return contest.CampaignView{}, err
	}
	return req.DescribeCampaign(c), nil
}

// Organized is Get for the campaign's organizers alone.
func (s *Service) Organized(ctx context.Context, v contest.Viewer, slug string) (contest.CampaignView, error) {
	req, c, err := s.state.ReadOrganizedCampaign(ctx, v, slug)
	if err != nil {
		return contest.CampaignView{}, err
	}
	return req.DescribeCampaign(c), nil
}
