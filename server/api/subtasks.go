package api

import (
	"net/http"

	"github.com/danielgtaylor/huma/v2"

	"github.com/ddiboard/ddiboard/server/api/wire"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/tasks"
)

// This file has what organizers do with several tasks of a campaign at once.

type publicationInput struct {
	CampaignPath
	Body wire.Publication
}

type jointKitInput struct {
	CampaignPath
	Phases []string `query:"phase,explode" doc:"TASK/PHASE, once for each. By default each task's final phase."`
}

func (a *api) subtasks() {
	handle(a, "GET /campaigns/{campaign}/results",
		forOrganizers("what waits for what among a campaign's tasks, and which phases can be published"),
		func(c call, in *CampaignPath) (*reply[*tasks.Subtasks], error) {
			return replyWith(a.Tasks.Subtasks(c, c.viewer, in.Campaign))
		})
	handle(a, "POST /campaigns/{campaign}/publication",
		forOrganizers("publish several tasks' blind phases at one moment, all or none").asking(),
		func(c call, in *publicationInput) (*none, error) {
			return nil, a.Tasks.PublishTogether(c, c.viewer, in.Campaign, contest.ParsePhaseNames(in.Body.Phases))
		})
	handle(a, "GET /campaigns/{campaign}/paper-kit",
		forOrganizers("one paper kit for several tasks").giving(zipType).refusing(http.StatusConflict),
		func(c call, in *jointKitInput) (*huma.StreamResponse, error) {
			return c.sendStream(a.Leaderboard.JointKit(c, c.viewer, in.Campaign, contest.ParsePhaseNames(in.Phases)))
		})
}
