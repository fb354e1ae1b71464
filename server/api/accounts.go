package api

import (
	"net/http"

	"github.com/ddiboard/ddiboard/server/api/wire"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/httpx"
)

type newToken struct {
	Name string `json:"name"`
}

type newTeam struct {
	Name        string `json:"name"`
	Affiliation string `json:"affiliation,omitempty"`
	Campaign    string `json:"campaign,omitempty" doc:"The slug of the team's campaign, unless that is the home one."`
}

type invitation struct {
	Invitation string `json:"invitation" doc:"The last part of the team's invitation link."`
}

type tokenList struct {
	Tokens []contest.TokenRecord `json:"tokens"`
}

type tokenPath struct {
	ID string `path:"id"`
}

type campaignQuery struct {
	Campaign string `query:"campaign" doc:"The slug of a campaign. The default is the home campaign."`
}

type memberPath struct {
	Campaign string `query:"campaign" doc:"The slug of the team's campaign. The default is the home campaign."`
	ID       int64  `path:"id"`
}

func (a *api) accounts() {
	handle(a, "POST /auth/register", registering, a.register)
	handle(a, "POST /auth/login", withoutToken("Get a token").refusing(http.StatusUnauthorized),
		func(c call, in *body[wire.Credentials]) (*reply[contest.Token], error) {
			return replyWith(a.Accounts.LogIn(c, httpx.ClientOf(c).Address, in.Body.Email, in.Body.Password))
		})
	handle(a, "POST /auth/logout", forUsers("Revoke the token in use"),
		func(c call, _ *none) (*none, error) { return nil, a.Accounts.LogOut(c, c.viewer) })
	handle(a, "GET /me", forUsers("Who you are, and your team"),
		func(c call, in *campaignQuery) (*reply[wire.Me], error) {
			team, err := a.Accounts.MyTeam(c, c.viewer, in.Campaign)
			if err != nil {
				return nil, err
			}
			campaign, err := a.Campaigns.Get(c, c.viewer, in.Campaign)
			if err != nil {
				return nil, err
			}
			teams, err := a.Campaigns.Teams(c, c.viewer)
			if err != nil {
				return nil, err
			}
			carried, err := a.Accounts.CarriedRuns(c, c.viewer, in.Campaign)
			return replyWith(wire.Me{
				Name: c.viewer.Name, Email: c.viewer.Email, Verified: c.viewer.Verified,
				Organizer: campaign.Role.Organizer, Team: team, CampaignTeams: teams, Carried: carried,
			}, err)
		})

	handle(a, "GET /tokens", forUsers("List your logins and API tokens"),
		func(c call, _ *none) (*reply[tokenList], error) {
			tokens, err := a.Accounts.Tokens(c, c.viewer)
			return replyWith(tokenList{tokens}, err)
		})
	handle(a, "POST /tokens", forUsers("Make an API token that lasts a year").creating(),
		func(c call, in *body[newToken]) (*reply[contest.Token], error) {
			return replyWith(a.Accounts.NewAPIToken(c, c.viewer, in.Body.Name))
		})
	handle(a, "DELETE /tokens/{id}", forUsers("Revoke a token"),
		func(c call, in *tokenPath) (*none, error) { return nil, a.Accounts.RevokeToken(c, c.viewer, in.ID) })

	handle(a, "POST /teams", forUsers("Make a team, with you in it").creating(),
		func(c call, in *body[newTeam]) (*reply[*contest.TeamView], error) {
			err := a.Accounts.CreateTeam(c, c.viewer, in.Body.Campaign, in.Body.Name, in.Body.Affiliation)
			return a.newTeamOf(c, in.Body.Campaign, err)
		})
	handle(a, "POST /teams/join", forUsers("Join a team by its invitation"),
		func(c call, in *body[invitation]) (*reply[*contest.TeamView], error) {
			campaign, err := a.Accounts.JoinTeam(c, c.viewer, in.Body.Invitation)
			return a.newTeamOf(c, campaign, err)
		})
	handle(a, "DELETE /teams/members/{id}",
		forUsers("Remove someone who joined your team after you, and replace its invitation").asking(),
		func(c call, in *memberPath) (*none, error) {
			return nil, a.Accounts.RemoveMember(c, c.viewer, in.Campaign, in.ID)
		})
}

// newTeamOf answers with the team that the caller has just entered.
func (a *api) newTeamOf(c call, campaign string, err error) (*reply[*contest.TeamView], error) {
	if err != nil {
		return nil, err
	}
	return replyWith(a.Accounts.MyTeam(c, c.viewer, campaign))
}
