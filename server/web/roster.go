package web

import (
	"cmp"

	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/httpx"
	"github.com/ddiboard/ddiboard/server/roster"
)

func addToRoster(r *request) error {
	err := r.Campaigns.AddToRoster(r, r.viewer, r.campaign(), r.form.Get("roster"))
	return r.doneWithRegistration(err, "They are on the roster.")
}

func uploadRoster(r *request) error {
	file, err := r.readOneFile(roster.MaxBytes, contest.AsInvalid(roster.ErrTooLarge))
	if err != nil {
		return err
	}
	err = r.Campaigns.AddToRoster(r, r.viewer, r.campaign(), string(file.Content))
	return r.doneWithRegistration(err, "They are on the roster.")
}

func takeOffRoster(r *request) error {
	return r.doneWithRegistration(r.Campaigns.TakeOffRoster(r, r.viewer, r.campaign(), r.id()), "Taken off the roster.")
}

func renewRosterLink(r *request) error {
	err := r.Campaigns.RenewRosterLink(r, r.viewer, r.campaign(), r.id())
	return r.doneWithRegistration(err, "The old link admits nobody.")
}

func downloadRoster(r *request) error {
	list, err := r.Campaigns.Roster(r, r.viewer, r.campaign(), httpx.ClientOf(r).Origin)
	if err != nil {
		return err
	}
	return r.sendFile(list.CSV())
}

func showJoinByRoster(r *request) error {
	invitation, err := r.Campaigns.RosterInvitation(r, r.viewer, r.http.Param("invitation"))
	if err != nil {
		return err
	}
	return render(r, "join-roster", heading{Title: "Join " + invitation.Campaign.Title}, invitation)
}

func joinByRoster(r *request) error {
	campaign, err := r.Campaigns.JoinByRoster(r, r.viewer, r.http.Param("invitation"))
	// At the second click of two the link is spent, and only the form still names the campaign.
	front := contest.CampaignView{Slug: cmp.Or(campaign, r.form.Get("campaign"))}.Path()
	return r.done(err, cmp.Or(front, "/"), "You are in. Next, create a team or join one.")
}

func downloadParticipants(r *request) error {
	list, err := r.Leaderboard.Participants(r, r.viewer, r.task(), r.http.Param("phase"))
	if err != nil {
		return err
	}
	return r.sendFile(list.CSV())
}
