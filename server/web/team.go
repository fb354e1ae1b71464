package web

import (
	"github.com/ddiboard/ddiboard/server/accounts"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/httpx"
)

type teamPage struct {
	// Team is nil for someone who has none.
	Team    *contest.TeamView
	Leaving accounts.LeavingWarning
	Carried []contest.CarriedRuns
}

func showTeam(r *request) (err error) {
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
	return render(r, "team", heading{Title: "Your team"}, page)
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

func showJoin(r *request) error {
	invitation, err := r.Accounts.Invitation(r, r.viewer, r.http.Param("invitation"))
	if err != nil {
		return err
	}
	return render(r, "join", heading{Title: "Join " + invitation.Team}, invitation)
}

func joinTeam(r *request) error {
	campaign, err := r.Accounts.JoinTeam(r, r.viewer, r.http.Param("invitation"))
	return r.done(err, contest.CampaignView{Slug: campaign}.Path()+"/team", "You are in the team.")
}
