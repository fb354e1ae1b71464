package web

import (
	"cmp"
	"net/http"

	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/httpx"
	"github.com/ddiboard/ddiboard/server/roster"
	"github.com/ddiboard/ddiboard/server/state"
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
	if err != nil && r.viewer.LoggedIn() && state.Explain(err).Code == contest.NotFound {
		return showSpentLink(r)
	}
	if err != nil {
		return err
	}
	return render(r, "join-roster", heading{Title: "Join " + invitation.Campaign.Title}, invitation)
}

// showSpentLink leads on to the course, since its link is the one address that a student was given.
func showSpentLink(r *request) error {
	joined, err := r.joinedCampaigns()
	if err != nil {
		return err
	}
	r.problem, r.status = nil, http.StatusNotFound
	return render(r, "spent-link", heading{Title: "This link works only once"}, joined)
}

func joinByRoster(r *request) error {
	campaign, err := r.Campaigns.JoinByRoster(r, r.viewer, r.http.Param("invitation"))
	// At the second click of two the link is spent, and only the form still names the campaign.
	front := contest.CampaignView{Slug: cmp.Or(campaign, r.form.Get("campaign"))}.Path()
	return r.done(err, cmp.Or(front, "/"), "You are in.")
}

func downloadParticipants(r *request) error {
	list, err := r.Leaderboard.Participants(r, r.viewer, r.task(), r.http.Param("phase"))
	if err != nil {
		return err
	}
	return r.sendFile(list.CSV())
}
