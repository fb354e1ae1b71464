package api

import (
	"encoding/json"
	"net/http"
	"reflect"

	"github.com/danielgtaylor/huma/v2"

	"github.com/ddiboard/ddiboard/server/campaigns"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/httpx"
	"github.com/ddiboard/ddiboard/server/leaderboard"
	"github.com/ddiboard/ddiboard/server/roster"
)

// This file has a course's people: its roster, and the export with a row for each.

type rosterInput struct {
	CampaignPath
	Format string `query:"format" enum:"json,csv"`
}

type participantsInput struct {
	TaskPath
	Phase  string `query:"phase" doc:"By default the task's default phase."`
	Format string `query:"format" enum:"json,csv"`
}

type rosterInvitation struct {
	Invitation string `json:"invitation" doc:"The last part of your one-time link."`
}

func (a *api) roster() {
	const path = "/campaigns/{campaign}/roster"
	list := forOrganizers("a campaign's roster, with the one-time links of a server that sends no mail").
		answering(http.StatusOK, "The roster.", reflect.TypeFor[campaigns.Roster]()).giving(csvType).inRanges()
	handle(a, "GET "+path, list, func(c call, in *rosterInput) (*huma.StreamResponse, error) {
		found, err := a.Campaigns.Roster(c, c.viewer, in.Campaign, httpx.ClientOf(c).Origin)
		return c.sendTable(in.Format, found, err)
	})
	add := forOrganizers("add people or domains to a roster").asking().takingFile(csvType)
	handle(a, "POST "+path, add, a.addToRoster)
	handle(a, "DELETE "+path+"/{id}", forOrganizers("take a person or a domain off a roster").asking(),
		func(c call, in *campaignItemPath) (*none, error) {
			return nil, a.Campaigns.TakeOffRoster(c, c.viewer, in.Campaign, in.ID)
		})
	handle(a, "POST "+path+"/{id}/link", forOrganizers("replace a person's one-time link").asking(),
		func(c call, in *campaignItemPath) (*none, error) {
			return nil, a.Campaigns.RenewRosterLink(c, c.viewer, in.Campaign, in.ID)
		})
	handle(a, "POST /roster/join", forUsers("Come into a course by your one-time link"),
		func(c call, in *body[rosterInvitation]) (*reply[campaignOverview], error) {
			name, err := a.Campaigns.JoinByRoster(c, c.viewer, in.Body.Invitation)
			if err != nil {
				return nil, err
			}
			return a.campaign(c, name)
		})

	export := forOrganizers("a row for each person, with their team and its counted score").
		answering(http.StatusOK, "The people.", reflect.TypeFor[leaderboard.Participants]()).giving(csvType).inRanges()
	handle(a, "GET /tasks/{task}/participants", export,
		func(c call, in *participantsInput) (*huma.StreamResponse, error) {
			found, err := a.Leaderboard.Participants(c, c.viewer, in.Task, in.Phase)
			return c.sendTable(in.Format, found, err)
		})
}

func (a *api) addToRoster(c call, in *CampaignPath) (*none, error) {
	if _, err := a.Campaigns.Organized(c, c.viewer, in.Campaign); err != nil {
		return nil, err
	}
	text, err := httpx.ReadBody(c.http.Writer, c.http.Request, roster.MaxBytes)
	if err != nil {
		return nil, err
	}
	return nil, a.Campaigns.AddToRoster(c, c.viewer, in.Campaign, string(text))
}

// A table is an answer that a spreadsheet can have too.
type table interface {
	CSV() (*contest.File, error)
}

func (c call) sendTable(format string, t table, err error) (*huma.StreamResponse, error) {
	if err != nil {
		return nil, err
	}
	if format == "csv" {
		return c.sendFile(t.CSV())
	}
	body, err := json.Marshal(t)
	if err != nil {
		return nil, err
	}
	return c.send(jsonType, body)
}
