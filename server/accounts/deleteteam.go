package accounts

import (
	"context"
	"fmt"

	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/state"
	"github.com/ddiboard/ddiboard/server/store"
)

// DeleteTeam lets its campaign's organizers delete a team with all its runs. Its members keep their accounts.
func (s *Service) DeleteTeam(ctx context.Context, v contest.Viewer, teamID int64) error {
	if err := v.RequireIdentity(); err != nil {
		return err
	}
	return s.state.Write(ctx, v, func(req *state.Request, tx *store.Tx) error {
		team, err := req.OrganizedTeam(teamID)
		if err != nil {
			return err
		}
		members, err := tx.Members(teamID)
		if err != nil {
			return err
		}
		runs, err := tx.CountRunsByPhase(teamID)
		if err != nil {
			return err
		}
		total := 0
		for _, n := range runs {
			total += n
		}
		did := fmt.Sprintf("Deleted team %s (members: %d, runs: %d)", team.Name, len(members), total)
		if err := req.Audit(tx, team.CampaignID, did); err != nil {
			return err
		}
		if err := tx.DeleteTeam(teamID); err != nil {
			return err
		}
		consequences := deletionConsequences(req.Catalog, team, runs)
		if len(team.ExtraTime) == 0 {
			return req.RequireConfirmed(consequences...)
		}
		// The gold mentions may have been waiting for this team alone.
		return req.ConfirmInSequence(tx, req.CampaignByID(team.CampaignID), consequences...)
	})
}

// deletionConsequences counts no runs, or a team that goes on sending them could keep a confirmation from holding.
func deletionConsequences(catalog *contest.Catalog, team *contest.Team, runsByPhase map[int64]int) []string {
	const forGood = "Team %s will be deleted for good, with its enrolments, its grants and its invitation link."
	consequences := []string{fmt.Sprintf(forGood, team.Name)}
	for _, t := range catalog.Tasks {
		for _, p := range t.Phases {
			if runsByPhase[p.ID] == 0 {
				continue
			}
			const inPhase = "Its runs in phase %s of %s will be deleted, with their files and scores."
			lost := fmt.Sprintf(inPhase, p.Slug, t.Slug)
			if p.PublishedAt != nil {
				lost += " That phase is published: the teams below it move up, " +
					"and a paper kit or results archive that was made before will differ from the board."
			}
			consequences = append(consequences, lost)
		}
	}
	const members = "Its members keep their accounts, and may make or join another team. " +
		"Its runs and refusals will not count against them there."
	return append(consequences, members)
}
