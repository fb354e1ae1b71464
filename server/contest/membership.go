package contest

import (
	"fmt"
	"slices"
	"time"

	"github.com/ddiboard/ddiboard/server/auth"
	"github.com/ddiboard/ddiboard/server/validate"
)

// This file has the rules of making, joining and changing teams.

// TeamByInvitation finds the team that an invitation's secret is to.
func (c *Catalog) TeamByInvitation(secret string) (*Team, error) {
	for _, team := range c.TeamByID {
		if auth.SameSecret(team.Invitation, secret) {
			return team, nil
		}
	}
	return nil, Errorf(NotFound, "This invitation is no longer valid. Ask the team for its current link.")
}

// NameTeam gives one of the campaign's teams a name, unless it is invisible or readers would take it for another's.
func (c *Campaign) NameTeam(team *Team, name string) error {
	folded := validate.Fold(name)
	if folded == "" {
		return Errorf(Invalid, "A team's name needs a visible character.")
	}
	key := fmt.Sprintf("C%d:%s", c.ID, folded)
	for _, other := range c.Teams {
		if other.NameKey == key && other.ID != team.ID {
			return Errorf(Conflict, "There is already a team called %s.", other.Name)
		}
	}
	team.Name = name
	team.NameKey = key
	return nil
}

// RequireNoTeam refuses a viewer who is in one of a campaign's teams.
func (policy Policy) RequireNoTeam(c *Campaign) error {
	teamID := policy.Role(c).TeamID
	if teamID == 0 {
		return nil
	}
	return Errorf(Conflict, "You are in team %s, and a person is in one team. Leave it first.", policy.TeamName(teamID))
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

// PhasesWithQuota lists the phases, in those of a campaign's tasks that the viewer sees,
// that have a quota and are not over for a team.
func (policy Policy) PhasesWithQuota(c *Campaign, teamID int64) []*Phase {
	var phases []*Phase
	for _, t := range c.Tasks {
		if !policy.SeesTask(t) {
			continue
		}
		for _, p := range t.Phases {
			closes := policy.LastUploadOf(p, teamID)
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

// A Membership is one person's time in one team. Its ends are the ids of the server's last runs by then.
type Membership struct {
	UserID, TeamID int64
	JoinedAfterRun int64
	// LeftAfterRun is nil while they are in the team.
	LeftAfterRun *int64
}

// Spans reports whether a run came while the person was in the team.
func (m Membership) Spans(runID int64) bool {
	return runID > m.JoinedAfterRun && (m.LeftAfterRun == nil || runID <= *m.LeftAfterRun)
}
