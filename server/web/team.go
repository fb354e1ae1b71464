package web

import "github.com/ddiboard/ddiboard/server/contest"

type teamPage struct {
	// Team is nil for someone who has none.
	Team *contest.Team
}

func showTeam(r *request) error {
	team, err := r.contest.MyTeam(r, r.viewer)
	if err != nil {
		return err
	}
	return render(r, "team", heading{Title: "Your team"}, teamPage{team})
}

func createTeam(r *request) error {
	_, err := r.contest.CreateTeam(r, r.viewer, r.form.Get("name"), r.form.Get("affiliation"))
	return r.done(err, r.next("/team"), "Your team is ready.")
}

func editTeam(r *request) error {
	return r.done(r.contest.EditTeam(r, r.viewer, r.form.Get("name"), r.form.Get("affiliation")), "/team", "Saved.")
}

func renewInvitation(r *request) error {
	return r.done(r.contest.RenewInvitation(r, r.viewer), "/team", "The old link no longer works.")
}

func leaveTeam(r *request) error {
	return r.done(r.contest.LeaveTeam(r, r.viewer), "/team", "You have left the team.")
}

type joinPage struct {
	Team string
}

func showJoin(r *request) error {
	team, err := r.contest.InvitingTeam(r, r.http.Param("invitation"))
	if err != nil {
		return err
	}
	return render(r, "join", heading{Title: "Join " + team}, joinPage{team})
}

func joinTeam(r *request) error {
	_, err := r.contest.JoinTeam(r, r.viewer, r.http.Param("invitation"))
	return r.done(err, "/team", "You are in the team.")
}
