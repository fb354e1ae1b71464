package web

import (
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/httpx"
)

type peoplePage struct {
	People []contest.Person
	contest.Paging
	// Verifies says that the server has a means to verify an address.
	Verifies bool
	// ResetSecret shows once, in the answer to the form that made it.
	ResetEmail, ResetSecret string
}

func showPeople(r *request) error { return renderPeople(r, peoplePage{}) }

func renderPeople(r *request, page peoplePage) (err error) {
	page.People, page.Paging, err = r.Accounts.People(r, r.viewer, r.campaign(), r.http.Query("search"), r.page())
	if err != nil {
		return err
	}
	mailIsOn, err := r.Mail.On(r)
	if err != nil {
		return err
	}
	page.Verifies = mailIsOn || r.Accounts.SignOn().Name != ""
	return render(r, "people", heading{Title: "People", Section: "people"}, page)
}

func issueResetLink(r *request) error {
	secret, err := r.Accounts.ResetLink(r, r.viewer, r.form.Get("email"))
	if err != nil {
		return err
	}
	return renderPeople(r, peoplePage{ResetEmail: r.form.Get("email"), ResetSecret: secret})
}

// setRole names a campaign's organizers. Those named on the home campaign's page are the server's admins.
func setRole(r *request) error {
	const notice = "The role is changed."
	organizer := httpx.Checked(r.form.Get("organizer"))
	to := r.inCampaign("/organize/people")
	if r.campaign() != "" && r.campaign() != contest.HomeSlug {
		return r.done(r.Accounts.SetOrganizer(r, r.viewer, r.campaign(), r.id(), organizer), to, notice)
	}
	if r.id() == r.viewer.UserID && !organizer {
		to = "/"
	}
	return r.done(r.Accounts.SetAdmin(r, r.viewer, r.id(), organizer), to, notice)
}

func removeFromTeam(r *request) error {
	err := r.Accounts.RemoveFromTeam(r, r.viewer, r.campaign(), r.id())
	const notice = "They are out of the team, and its old invitation link no longer works."
	return r.done(err, r.inCampaign("/organize/people"), notice)
}

func putOut(r *request) error {
	err := r.Accounts.PutOut(r, r.viewer, r.campaign(), r.id())
	return r.done(err, r.inCampaign("/organize/people"), "They are out. The new secret link is under Settings.")
}

func removePerson(r *request) error {
	return r.done(r.Accounts.RemovePerson(r, r.viewer, r.id()), "/organize/people", "The account is deleted.")
}

type teamsPage struct {
	Teams []contest.TeamView
	contest.Paging
}

func showTeams(r *request) error {
	teams, paging, err := r.Accounts.Teams(r, r.viewer, r.campaign(), r.http.Query("search"), r.page())
	if err != nil {
		return err
	}
	return render(r, "teams", heading{Title: "Teams", Section: "teams"}, teamsPage{teams, paging})
}

func renameTeam(r *request) error {
	form := httpx.BindForm[teamForm](r.form)
	err := r.Accounts.RenameTeam(r, r.viewer, r.campaign(), r.id(), form.Name, form.Affiliation)
	return r.done(err, r.inCampaign("/organize/teams"), "Saved.")
}

func deleteTeam(r *request) error {
	err := r.Accounts.DeleteTeam(r, r.viewer, r.id())
	return r.done(err, r.inCampaign("/organize/teams"), "The team is deleted, with its runs.")
}
