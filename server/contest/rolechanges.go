package contest

import (
	"fmt"
	"slices"
)

// RoleEntry is the audit log's line for giving or taking the role of "organizer" or "admin".
func RoleEntry(userID int64, role string, given bool) string {
	if given {
		return fmt.Sprintf("Made account %d an %s", userID, role)
	}
	return fmt.Sprintf("Took the %s's role from account %d", role, userID)
}

// Unranking says which of a person's teams would get their first organizer, if the person organized these campaigns.
func (c *Catalog) Unranking(userID int64, name string, campaigns ...*Campaign) []string {
	var consequences []string
	for _, campaign := range campaigns {
		teamID := campaign.Places[userID].TeamID
		if teamID == 0 || slices.Contains(campaign.OrganizerTeams, teamID) {
			continue
		}
		const unranked = "Team %s will be unranked in blind phases, since its member %s will see the test gold."
		consequences = append(consequences, fmt.Sprintf(unranked, c.TeamName(teamID), name))
	}
	if len(consequences) == 0 {
		return nil
	}
	const lasting = "Taking the role back does not undo that in a phase to which the team has sent a run meanwhile, " +
		"or that has been published."
	return append(consequences, lasting)
}
