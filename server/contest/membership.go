package contest

import (
	"slices"
	"time"

	"github.com/ddiboard/ddiboard/server/auth"
)

// This file has the rules of making, joining and changing teams.

// TeamByInvitation finds the team that an invitation's secret is to.
func (c *Catalog) TeamByInvitation(secret string) (*Team, error) {
	for i := range c.Teams {
		if auth.SameSecret(c.Teams[i].Invitation, secret) {
			return &c.Teams[i], nil
		}
	}
	return nil, Errorf(NotFound, "This invitation is no longer valid. Ask the team for its current link.")
}

// RequireDistinctName refuses a team's name if it is invisible, or readers would take it for another team's.
func (c *Catalog) RequireDistinctName(team *Team) error {
	if team.FoldedName == "" {
		return Errorf(Invalid, "A team's name needs a visible character.")
	}
	for _, other := range c.Teams {
		if other.FoldedName == team.FoldedName && other.ID != team.ID {
			return Errorf(Conflict, "There is already a team called %s.", other.Name)
		}
	}
	return nil
}

// RequireNoTeam refuses a viewer who is in a team.
func (policy Policy) RequireNoTeam() error {
	if policy.Viewer.TeamID == 0 {
		return nil
	}
	name := policy.TeamName(policy.Viewer.TeamID)
	return Errorf(Conflict, "You are in team %s, and a person is in one team. Leave it first.", name)
}

// RequireRemovable refuses to let the viewer remove a member of their team who did not join after
// them. Otherwise whoever came by a stray link could turn out the founders.
func (v Viewer) RequireRemovable(memberID int64, joinedLater []int64) error {
	switch {
	case memberID == v.UserID:
		return Errorf(Conflict, "To go yourself, leave the team on its page.")
	case !slices.Contains(joinedLater, memberID):
		return Errorf(Forbidden, "You can remove only those who joined after you. Ask an organizer.")
	}
	return nil
}

// PhasesWithQuota lists the phases, in the tasks that the viewer sees, that have a quota and are not over for a team.
func (policy Policy) PhasesWithQuota(teamID int64) []*Phase {
	var phases []*Phase
	for _, t := range policy.Tasks {
		if !policy.SeesTask(t) {
			continue
		}
		for _, p := range t.Phases {
			closes, _ := policy.ClosingTime(p, teamID)
			closed := closes != nil && policy.Now.After(*closes)
			if p.Limited() && !closed && p.PublishedAt == nil {
				phases = append(phases, p)
			}
		}
	}
	return phases
}

// CarriedInto counts what still weighs on a person in a phase, of the runs that their earlier teams sent
// at these times. Where only days are limited, that is today's.
func CarriedInto(p *Phase, sent []time.Time, now time.Time) CarriedRuns {
	carried := CarriedRuns{Task: p.Task.Slug, Phase: p.Slug}
	for _, at := range sent {
		if p.RunsTotal > 0 || !at.Before(DayOf(now)) {
			carried.Runs++
		}
	}
	return carried
}
