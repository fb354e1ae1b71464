package state

import (
	"time"

	"github.com/ddiboard/ddiboard/server/contest"
)

// Allowance is what a team may still do in a phase at a moment, as it is for the viewer if they are in it.
func (req *Request) Allowance(p *contest.Phase, teamID int64, at time.Time) (contest.Allowance, error) {
	usage, err := req.Usage(p, teamID)
	if err != nil {
		return contest.Allowance{}, err
	}
	at = req.AllowForSlowClock(p.Task, at)
	return req.TimeAllowed(p, teamID, at).WithQuota(p, usage, at), nil
}

// Usage loads what a team was granted and has spent. It makes no query for a phase without a quota.
func (req *Request) Usage(p *contest.Phase, teamID int64) (contest.Usage, error) {
	var usage contest.Usage
	if !p.Limited() {
		return usage, nil
	}
	spending, err := req.DB.Spending(p.ID, teamID, req.Viewer.UserID)
	if err != nil {
		return usage, err
	}
	usage.Spent = spending.Runs
	if spending.HasGrant {
		grant, err := req.DB.Grant(p.ID, teamID)
		if err != nil {
			return usage, err
		}
		if grant != nil {
			usage.Grant = *grant
		}
	}
	if spending.HadOtherTeam && teamID == req.TeamIn(p.Task) {
		usage.Carried, err = req.CarriedRuns(p, teamID)
	}
	return usage, err
}

// CarriedRuns returns the arrival times of the runs that the viewer brings to a team. A preview brings none.
func (req *Request) CarriedRuns(p *contest.Phase, teamID int64) ([]time.Time, error) {
	if !req.Viewer.LoggedIn() || req.Viewer.Previewing() {
		return nil, nil
	}
	return req.DB.CarriedRuns(p.ID, req.Viewer.UserID, teamID)
}
