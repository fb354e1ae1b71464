package api

import (
	"net/http"
	"reflect"

	"github.com/danielgtaylor/huma/v2"

	"github.com/ddiboard/ddiboard/server/api/wire"
	"github.com/ddiboard/ddiboard/server/campaigns"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/httpx"
	"github.com/ddiboard/ddiboard/server/taskfile"
)

// This file defines campaigns by their files.

type applyCampaignInput struct {
	CampaignPath
	RefuseLoss bool `query:"refuse_loss" doc:"Even with confirm, refuse to open a campaign or put people out."`
}

type campaignSettings struct {
	Invitation string  `json:"invitation,omitempty" doc:"The last part of a private campaign's secret link."`
	Usage      []usage `json:"usage" doc:"For each limit that it has."`
}

type usage struct {
	Limit string `json:"limit" doc:"Its key in the campaign file."`
	Used  int    `json:"used"`
	Most  int    `json:"most"`
}

type overlap struct {
	Task       string `json:"task" doc:"The one whose test split is blind."`
	Answers    int    `json:"answers"`
	Given      int    `json:"given" doc:"Those of the answers that the other split has."`
	OtherTask  string `json:"other_task"`
	OtherSplit string `json:"other_split" doc:"test, or train for train and dev."`
}

type overlapList struct {
	Overlaps []overlap `json:"overlaps"`
}

func (a *api) campaignSettings() {
	apply := forOrganizers("change a campaign to match its file. An admin may create one").
		creating().asking().takingFile(yamlType).
		answering(http.StatusOK, "The campaign was there.", reflect.TypeFor[wire.AppliedCampaign]())
	handle(a, "PUT /campaigns/{campaign}", apply, a.applyCampaign)
	handle(a, "GET /campaigns/{campaign}/definition", forOrganizers("a campaign's file").giving(yamlType).inRanges(),
		func(c call, in *CampaignPath) (*huma.StreamResponse, error) {
			settings, err := a.Campaigns.Settings(c, c.viewer, in.Campaign)
			if err != nil {
				return nil, err
			}
			file, err := settings.Marshal()
			return c.sendFile(&contest.File{Name: settings.Slug + ".yaml", ContentType: yamlType, Data: file}, err)
		})
	handle(a, "GET /campaigns/{campaign}/settings",
		forOrganizers("a campaign's secret link, and how much of its limits is used"), a.settingsOf)
	handle(a, "POST /campaigns/{campaign}/invitation", forOrganizers("replace a private campaign's secret link"),
		func(c call, in *CampaignPath) (*reply[campaignSettings], error) {
			if err := a.Campaigns.RenewInvitation(c, c.viewer, in.Campaign); err != nil {
				return nil, err
			}
			return a.settingsOf(c, in)
		})
	handle(a, "DELETE /campaigns/{campaign}", forAdmins("delete a campaign that has no tasks").asking(),
		func(c call, in *CampaignPath) (*none, error) {
			return nil, a.Campaigns.Delete(c, c.viewer, in.Campaign)
		})
	handle(a, "GET /overlaps", forAdmins("blind test splits whose answers are also in another campaign"),
		func(c call, _ *none) (*reply[overlapList], error) {
			found, err := a.Campaigns.Overlaps(c, c.viewer)
			return replyWith(overlapList{convert(found, describeOverlap)}, err)
		})
}

func (a *api) applyCampaign(c call, in *applyCampaignInput) (*statusReply[wire.AppliedCampaign], error) {
	if !c.viewer.Admin {
		if _, err := a.Campaigns.Organized(c, c.viewer, in.Campaign); err != nil {
			return nil, err
		}
	}
	file, err := httpx.ReadBody(c.http.Writer, c.http.Request, taskfile.MaxSize)
	if err != nil {
		return nil, err
	}
	d, err := taskfile.ParseCampaign(file)
	if err != nil {
		return nil, contest.AsInvalid(err)
	}
	if d.Slug != in.Campaign {
		const problem = "The file has \"slug: %s\", but was sent to the campaign %.60q."
		return nil, contest.Errorf(contest.Invalid, problem, d.Slug, in.Campaign)
	}
	applied, err := a.Campaigns.Apply(c, c.viewer, campaigns.Edit{Definition: d, RefuseLoss: in.RefuseLoss})
	if err != nil {
		return nil, err
	}
	return createdIf(applied.Created, wire.AppliedCampaign(*applied)), nil
}

func (a *api) settingsOf(c call, in *CampaignPath) (*reply[campaignSettings], error) {
	settings, err := a.Campaigns.Settings(c, c.viewer, in.Campaign)
	if err != nil {
		return nil, err
	}
	describe := func(u campaigns.Usage) usage { return usage{u.Key, u.Used, u.Most} }
	return replyWith(campaignSettings{Invitation: settings.Invitation, Usage: convert(settings.Usage, describe)}, nil)
}

func describeOverlap(o campaigns.Overlap) overlap {
	return overlap{
		Task: o.Secret.Slug, Answers: o.Answers, Given: o.Given, OtherTask: o.Other.Slug, OtherSplit: o.Split,
	}
}
