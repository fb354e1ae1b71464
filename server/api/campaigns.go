package api

import (
	"github.com/danielgtaylor/huma/v2"

	"github.com/ddiboard/ddiboard/server/campaigns"
	"github.com/ddiboard/ddiboard/server/contest"
)

// CampaignPath names a campaign.
type CampaignPath struct {
	Campaign string `path:"campaign" example:"home"`
}

// CampaignPagePath names one of a campaign's pages.
type CampaignPagePath struct {
	CampaignPath
	Slug string `path:"slug"`
}

// CampaignFilePath names one of a campaign's files.
type CampaignFilePath struct {
	CampaignPath
	Name string `path:"name"`
}

type campaignInvitation struct {
	Invitation string `json:"invitation" doc:"The last part of the campaign's secret link."`
}

type campaignList struct {
	Campaigns []contest.CampaignView `json:"campaigns"`
}

type campaignOverview struct {
	campaigns.Front
	Tasks []contest.TaskView `json:"tasks"`
}

func (a *api) campaigns() {
	handle(a, "GET /campaigns", forAnyone("List the campaigns, with the private ones that you are in"),
		func(c call, _ *none) (*reply[campaignList], error) {
			list, err := a.Campaigns.List(c, c.viewer)
			return replyWith(campaignList{list}, err)
		})
	handle(a, "GET /campaigns/{campaign}", forAnyone("A campaign, with its tasks, pages and files"),
		func(c call, in *CampaignPath) (*reply[campaignOverview], error) { return a.campaign(c, in.Campaign) })
	handle(a, "POST /campaigns/join", forUsers("Come into a private campaign by its secret link"),
		func(c call, in *body[campaignInvitation]) (*reply[campaignOverview], error) {
			slug, err := a.Campaigns.Join(c, c.viewer, in.Body.Invitation)
			if err != nil {
				return nil, err
			}
			return a.campaign(c, slug)
		})
	handle(a, "GET /campaigns/{campaign}/pages/{slug}", forAnyone("One of a campaign's pages"),
		func(c call, in *CampaignPagePath) (*reply[campaigns.Page], error) {
			return replyWith(a.Campaigns.Page(c, c.viewer, in.Campaign, in.Slug))
		})
	handle(a, "GET /campaigns/{campaign}/files/{name}",
		forAnyone("Download one of a campaign's files").giving(bytesType),
		func(c call, in *CampaignFilePath) (*huma.StreamResponse, error) {
			return c.sendStream(a.Campaigns.File(c, c.viewer, in.Campaign, in.Name))
		})
	handle(a, "GET /campaigns/{campaign}/logo",
		forAnyone("A campaign's logo").giving("image/png", "image/jpeg").tagged(),
		func(c call, in *CampaignPath) (*huma.StreamResponse, error) {
			logo, err := a.Campaigns.Logo(c, c.viewer, in.Campaign)
			if err != nil {
				return nil, err
			}
			return c.send(logo.ContentType, logo.Data)
		})
}

func (a *api) campaign(c call, slug string) (*reply[campaignOverview], error) {
	front, err := a.Campaigns.Front(c, c.viewer, slug)
	if err != nil {
		return nil, err
	}
	tasks, err := a.Tasks.ListIn(c, c.viewer, slug)
	return replyWith(campaignOverview{*front, tasks}, err)
}
