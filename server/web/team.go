package web

import (
	"net/url"
	"slices"
	"strings"

	"github.com/ddiboard/ddiboard/server/accounts"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/httpx"
)

type teamPage struct {
	// Team is nil for someone who has none.
	Team    *contest.TeamView
	Leaving accounts.LeavingWarning
	Carried []contest.CarriedRuns
	// OffRoster says that a roster keeps the viewer from making a team.
	OffRoster bool
	// Elsewhere are the campaigns whose team page a student may have meant by the home campaign's.
	Elsewhere []contest.CampaignView
}

func showTeam(r *request) (err error) {
	// Whoever has just registered is sent here, and needs a team where they are going.
	if next := r.next(""); r.campaign() == "" && r.problem == nil {
		if in := r.campaignAt(next).Path(); in != "" {
			return r.done(nil, in+"/team?next="+url.QueryEscape(next), "")
		}
	}
	var page teamPage
	if page.Team, err = r.Accounts.MyTeam(r, r.viewer, r.campaign()); err != nil {
		return err
	}
	if page.Leaving, err = r.Accounts.LeavingWarning(r, r.viewer, r.campaign()); err != nil {
		return err
	}
	if page.Carried, err = r.Accounts.CarriedRuns(r, r.viewer, r.campaign()); err != nil {
		return err
	}
	access, err := r.Campaigns.Access(r, r.viewer, r.campaign())
	if err != nil {
		return err
	}
	page.OffRoster = access.OffRoster()
	if page.Team == nil && r.campaign() == "" {
		if page.Elsewhere, err = r.joinedCampaigns(); err != nil {
			return err
		}
	}
	return render(r, "team", heading{Title: "Your team"}, page)
}

// joinedCampaigns lists those, other than the home one, that the viewer has come into and does not organize.
func (r *request) joinedCampaigns() ([]contest.CampaignView, error) {
	all, err := r.Campaigns.List(r, r.viewer)
	isOther := func(c contest.CampaignView) bool { return c.Home || !c.Role.Inside || c.Role.Organizer }
	return slices.DeleteFunc(all, isOther), err
}

// campaignAt gives the campaign that an address on this site is in. It is empty if the viewer knows of none.
func (r *request) campaignAt(address string) contest.CampaignView {
	parts := strings.FieldsFunc(address, func(c rune) bool { return strings.ContainsRune("/?#", c) })
	var campaign contest.CampaignView
	switch {
	case len(parts) < 2:
	case parts[0] == "campaigns":
		campaign, _ = r.Campaigns.Get(r, r.viewer, parts[1])
	case parts[0] == "tasks":
		task, _ := r.Tasks.Get(r, r.viewer, parts[1])
		campaign = task.Campaign
	}
	return campaign
}

type teamForm struct {
	Name, Affiliation string
}

func createTeam(r *request) error {
	form := httpx.BindForm[teamForm](r.form)
	err := r.Accounts.CreateTeam(r, r.viewer, r.campaign(), form.Name, form.Affiliation)
	return r.done(err, r.next(r.inCampaign("/team")), "Your team is ready.")
}

func editTeam(r *request) error {
	form := httpx.BindForm[teamForm](r.form)
	err := r.Accounts.EditTeam(r, r.viewer, r.campaign(), form.Name, form.Affiliation)
	return r.done(err, r.inCampaign("/team"), "Saved.")
}

func renewInvitation(r *request) error {
	err := r.Accounts.RenewInvitation(r, r.viewer, r.campaign())
	return r.done(err, r.inCampaign("/team"), "The old link no longer works.")
}

func leaveTeam(r *request) error {
	err := r.Accounts.LeaveTeam(r, r.viewer, r.campaign())
	return r.done(err, r.inCampaign("/team"), "You have left the team.")
}

func removeMember(r *request) error {
	err := r.Accounts.RemoveMember(r, r.viewer, r.campaign(), r.id())
	return r.done(err, r.inCampaign("/team"), "They are out of the team, which has a new invitation link.")
}

type joinPage struct {
	accounts.Invitation
	// Own names the team that the viewer already has in that campaign, if any.
	Own string
}

func showJoin(r *request) error {
	invitation, err := r.Accounts.Invitation(r, r.viewer, r.http.Param("invitation"))
	if err != nil {
		return err
	}
	page := joinPage{Invitation: invitation}
	if invitation.Campaign.Role.TeamID != 0 {
		own, err := r.Accounts.MyTeam(r, r.viewer, invitation.Campaign.Slug)
		if err != nil {
			return err
		}
		if own != nil {
			page.Own = own.Name
		}
	}
	return render(r, "join", heading{Title: "Join " + invitation.Team}, page)
}

func joinTeam(r *request) error {
	campaign, err := r.Accounts.JoinTeam(r, r.viewer, r.http.Param("invitation"))
	return r.done(err, contest.CampaignView{Slug: campaign}.Path()+"/team", "You are in the team.")
}
