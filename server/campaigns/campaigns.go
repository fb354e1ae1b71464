// Package campaigns has what a campaign's tasks share: its definition, its pages and the way in.
// It knows no corpus and no score.
package campaigns

import (
	"context"
	"slices"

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

// List lists the campaigns that the viewer may see: the home campaign, and then the newest first.
func (s *Service) List(ctx context.Context, v contest.Viewer) ([]contest.CampaignView, error) {
	req, err := s.state.Read(ctx, v)
	if err != nil {
		return nil, err
	}
	var list []contest.CampaignView
	for _, c := range req.Campaigns {
		if req.SeesCampaign(c) {
			list = append(list, req.DescribeCampaign(c))
		}
	}
	slices.Reverse(list[1:])
	return list, nil
}

// Teams lists the viewer's teams in the campaigns other than the home one.
func (s *Service) Teams(ctx context.Context, v contest.Viewer) ([]contest.CampaignTeam, error) {
	req, err := s.state.Read(ctx, v)
	if err != nil {
		return nil, err
	}
	var teams []contest.CampaignTeam
	for _, c := range req.Campaigns {
		if teamID := req.Role(c).TeamID; teamID != 0 && !c.IsHome() {
			teams = append(teams, contest.CampaignTeam{Campaign: c.Slug, Team: req.TeamName(teamID)})
		}
	}
	return teams, nil
}
