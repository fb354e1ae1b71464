package api

import (
	"time"

	"github.com/ddiboard/ddiboard/server/accounts"
	"github.com/ddiboard/ddiboard/server/api/wire"
	"github.com/ddiboard/ddiboard/server/contest"
)

// This file has what organizers and admins do with people and teams.

type idPath struct {
	ID int64 `path:"id"`
}

// CampaignIDPath names a person or a team in a campaign.
type CampaignIDPath struct {
	CampaignPath
	ID int64 `path:"id"`
}

type peopleSearch struct {
	CampaignPath
	Search string `query:"search" doc:"Part of a name or an address."`
	Page   int    `query:"page" default:"1" minimum:"1"`
}

type person struct {
	contest.Person
	IsAdmin bool `json:"admin,omitempty"`
}

type personList struct {
	People []person `json:"people"`
	contest.Paging
}

type teamSearch struct {
	Campaign string `query:"campaign" doc:"The slug of a campaign. The default is the home campaign."`
	Search   string `query:"search" doc:"Part of a team's name."`
	Page     int    `query:"page" default:"1" minimum:"1"`
}

type teamName struct {
	Name        string `json:"name"`
	Affiliation string `json:"affiliation" doc:"It may be empty."`
}

type teamInput struct {
	CampaignIDPath
	Body teamName
}

type logInput struct {
	CampaignPath
	Page int `query:"page" default:"1" minimum:"1"`
}

type action struct {
	At   time.Time `json:"at"`
	Who  string    `json:"who"`
	What string    `json:"what"`
}

type auditLog struct {
	Actions []action `json:"actions"`
	contest.Paging
}

func (a *api) people() {
	handle(a, "GET /campaigns/{campaign}/people",
		forOrganizers("list a campaign's people. For admins, the home campaign has everyone"),
		func(c call, in *peopleSearch) (*reply[personList], error) {
			people, paging, err := a.Accounts.People(c, c.viewer, in.Campaign, in.Search, in.Page)
			describe := func(p contest.Person) person { return person{p, p.Admin} }
			return replyWith(personList{convert(people, describe), paging}, err)
		})
	handle(a, "DELETE /campaigns/{campaign}/people/{id}/team",
		forOrganizers("take a person out of their team, and replace its invitation").asking(),
		func(c call, in *CampaignIDPath) (*none, error) {
			return nil, a.Accounts.RemoveFromTeam(c, c.viewer, in.Campaign, in.ID)
		})
	handle(a, "DELETE /campaigns/{campaign}/people/{id}",
		forOrganizers("put a person out of a private campaign, and replace its links").asking(),
		func(c call, in *CampaignIDPath) (*none, error) {
			return nil, a.Accounts.PutOut(c, c.viewer, in.Campaign, in.ID)
		})
	handle(a, "GET /campaigns/{campaign}/log",
		forOrganizers("the audit log, newest first. For admins, the home campaign's is the whole server's"),
		func(c call, in *logInput) (*reply[auditLog], error) {
			actions, paging, err := a.Accounts.AuditLog(c, c.viewer, in.Campaign, in.Page)
			describe := func(done accounts.Action) action { return action{done.At.UTC(), done.Who, done.What} }
			return replyWith(auditLog{convert(actions, describe), paging}, err)
		})
	a.teams()
	a.roles()
}

func (a *api) teams() {
	handle(a, "GET /teams", forOrganizers("list the teams, with their members"),
		func(c call, in *teamSearch) (*reply[wire.TeamList], error) {
			teams, paging, err := a.Accounts.Teams(c, c.viewer, in.Campaign, in.Search, in.Page)
			return replyWith(wire.TeamList{Teams: listOf(teams), Paging: paging}, err)
		})
	handle(a, "PUT /campaigns/{campaign}/teams/{id}", forOrganizers("change a team's name and affiliation"),
		func(c call, in *teamInput) (*none, error) {
			return nil, a.Accounts.RenameTeam(c, c.viewer, in.Campaign, in.ID, in.Body.Name, in.Body.Affiliation)
		})
	handle(a, "DELETE /teams/{id}", forOrganizers("delete a team with all its runs, for good").asking(),
		func(c call, in *idPath) (*none, error) { return nil, a.Accounts.DeleteTeam(c, c.viewer, in.ID) })
}

func (a *api) roles() {
	handle(a, "PUT /campaigns/{campaign}/organizers/{id}", forAdmins("make a person a campaign's organizer").asking(),
		func(c call, in *CampaignIDPath) (*none, error) {
			return nil, a.Accounts.SetOrganizer(c, c.viewer, in.Campaign, in.ID, true)
		})
	handle(a, "DELETE /campaigns/{campaign}/organizers/{id}", forAdmins("take an organizer's role"),
		func(c call, in *CampaignIDPath) (*none, error) {
			return nil, a.Accounts.SetOrganizer(c, c.viewer, in.Campaign, in.ID, false)
		})
	handle(a, "PUT /admins/{id}", forAdmins("make a person an admin").asking(),
		func(c call, in *idPath) (*none, error) { return nil, a.Accounts.SetAdmin(c, c.viewer, in.ID, true) })
	handle(a, "DELETE /admins/{id}", forAdmins("take an admin's role"),
		func(c call, in *idPath) (*none, error) { return nil, a.Accounts.SetAdmin(c, c.viewer, in.ID, false) })
	handle(a, "DELETE /people/{id}", forAdmins("delete someone's account").asking(),
		func(c call, in *idPath) (*none, error) { return nil, a.Accounts.RemovePerson(c, c.viewer, in.ID) })
	handle(a, "POST /reset-links", forAdmins("issue a link that sets a person's password").creating(),
		func(c call, in *body[wire.Address]) (*reply[wire.ResetLink], error) {
			secret, err := a.Accounts.ResetLink(c, c.viewer, in.Body.Email)
			return replyWith(wire.ResetLink{Path: "/reset/" + secret}, err)
		})
}
