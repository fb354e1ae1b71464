package campaigns

import (
	"context"
	"fmt"

	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/state"
	"github.com/ddiboard/ddiboard/server/store"
)

// Delete lets an admin delete a campaign that has no tasks, and so no runs. Its people keep their accounts.
func (s *Service) Delete(ctx context.Context, v contest.Viewer, slug string) error {
	return s.state.WriteAsAdmin(ctx, v, func(req *state.Request, tx *store.Tx) (string, error) {
		c, err := req.Campaign(slug)
		switch {
		case err != nil:
			return "", err
		case c.IsHome():
			return "", contest.Errorf(contest.Conflict, "The home campaign is the server's own, and stays.")
		case len(c.Tasks) > 0:
			const problem = "Campaign %s still has a task, %s. Delete its tasks first."
			return "", contest.Errorf(contest.Conflict, problem, c.Slug, c.Tasks[0].Slug)
		}
		const forGood = "%s will be deleted for good, with its teams (%d), roster, announcements, pages and files."
		const kept = "Its people keep their accounts, and its audit log becomes part of the server's."
		if err := req.RequireConfirmed(fmt.Sprintf(forGood, c.Title, len(c.Teams)), kept); err != nil {
			return "", err
		}
		for _, team := range c.Teams {
			if err := tx.DeleteTeam(team.ID); err != nil {
				return "", err
			}
		}
		return fmt.Sprintf("Deleted campaign %s (teams: %d)", c.Slug, len(c.Teams)), tx.DeleteCampaign(c.ID)
	})
}
