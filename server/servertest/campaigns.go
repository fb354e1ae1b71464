package servertest

import (
	"net/http"

	"github.com/ddiboard/ddiboard/server/campaigns"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/taskfile"
)

// ApplyCampaign applies a campaign file.
func (s *Server) ApplyCampaign(file string) *campaigns.Applied {
	s.t.Helper()
	definition, err := taskfile.ParseCampaign([]byte(file))
	Check(s.t, err)
	applied, err := s.Campaigns.Apply(s.t.Context(), contest.Operator, campaigns.Edit{Definition: definition})
	Check(s.t, err)
	return applied
}

// TeamIn is Team in another campaign than the home one. The member comes into a private one by its link.
func (s *Server) TeamIn(campaign, name string) *Client {
	s.t.Helper()
	member := s.Person("Member of " + name)
	s.Enter(member, campaign)
	member.Submit("/campaigns/"+campaign+"/team", "name", name).Expect(http.StatusSeeOther)
	return member
}

// Enter brings someone into a campaign, if it is private.
func (s *Server) Enter(c *Client, campaign string) {
	s.t.Helper()
	settings, err := s.Campaigns.Settings(s.t.Context(), contest.Operator, campaign)
	Check(s.t, err)
	if settings.Invitation != "" {
		c.Submit(contest.CampaignInvitationPath + settings.Invitation).Expect(http.StatusSeeOther)
	}
}
