package tasks

import (
	"context"
	"fmt"
	"slices"

	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/mail"
	"github.com/ddiboard/ddiboard/server/state"
	"github.com/ddiboard/ddiboard/server/store"
)

// Publish shows everyone a blind phase's results, and ends it.
func (s *Service) Publish(ctx context.Context, v contest.Viewer, slug, phaseSlug string) error {
	if err := s.runs.AwaitUploads(ctx, v, slug); err != nil {
		return err
	}
	// What is published stays, so it must be up to date first.
	if err := s.runs.UpdateScores(ctx, v, slug); err != nil {
		return err
	}
	return s.state.WriteTask(ctx, v, slug, func(req *state.Request, tx *store.Tx, t *contest.Task) (string, error) {
		p, err := req.Phase(slug, phaseSlug)
		if err != nil || p.PublishedAt != nil {
			return "", err
		}
		if !p.Blind() {
			return "", contest.Errorf(contest.Conflict, "Phase %s is not blind: its scores already show.", p.Slug)
		}
		if p.AwaitsTest() {
			return "", contest.Errorf(contest.Conflict, "Phase %s has not opened: it has no test split.", p.Slug)
		}
		grants, err := tx.Grants(p.ID)
		if err != nil {
			return "", err
		}
		// A phase with no deadline ends by being published.
		if err := req.RequireOver(p, grants, p.Opened(req.Now) && p.Closes == nil); err != nil {
			return "", err
		}
		if err := requireNoFeedback(req, p); err != nil {
			return "", err
		}
		if err := mail.TellResults(req, tx, p); err != nil {
			return "", err
		}
		row := p.PhaseRecord
		row.PublishedAt = &req.Now
		row.OrganizerTeams = slices.Concat(p.OrganizerTeams, t.Campaign.OrganizerTeams)
		return fmt.Sprintf("Published phase %s of %s", p.Slug, slug), tx.SavePhase(&row)
	})
}

// requireNoFeedback refuses to show scores that would be feedback for another
// blind phase, still open, on the same gold. A published board is always whole.
// Scores of runs sent before that phase began tell less, so the organizer may confirm those.
func requireNoFeedback(req *state.Request, p *contest.Phase) error {
	runs, err := req.DB.RunsInPhase(&p.PhaseRecord)
	if err != nil {
		return err
	}
	runs = slices.DeleteFunc(runs, func(run contest.Run) bool { return run.Baseline != "" })
	var consequences []string
	for _, other := range p.Task.HiddenBy[p.Split] {
		if other == p || !other.GuardsGold() || len(runs) == 0 {
			continue
		}
		grants, err := req.DB.Grants(other.ID)
		if err != nil {
			return err
		}
		notOver := req.RequireOver(other, grants, false)
		if notOver == nil {
			continue
		}
		during := func(run contest.Run) bool { return !run.CreatedAt.Before(other.BlindSince()) }
		if slices.ContainsFunc(runs, during) {
			return contest.Errorf(contest.Conflict,
				"Phase %s of %s is blind, has the same gold, and overlaps this one in time, "+
					"so these scores would be feedback for it. %v", other.Slug, other.Task.Slug, notOver)
		}
		consequences = append(consequences, fmt.Sprintf("Phase %s of %s is blind, has the same gold, and is not over. "+
			"Teams will see how each of their runs in %s scores on that gold, and can send the best one again. "+
			"To prevent that, publish once both have closed.", other.Slug, other.Task.Slug, p.Slug))
	}
	return req.RequireConfirmed(consequences...)
}

// ReleaseGold lets all who may download the test split have its labels, or takes that back.
func (s *Service) ReleaseGold(ctx context.Context, v contest.Viewer, slug string, release bool) error {
	// A late run that has arrived must not be refused for a release that came after it.
	if err := s.runs.AwaitUploads(ctx, v, slug); err != nil {
		return err
	}
	return s.state.WriteTask(ctx, v, slug, func(req *state.Request, tx *store.Tx, t *contest.Task) (string, error) {
		if release && t.AwaitsTest() {
			return "", contest.Errorf(contest.Conflict, "Task %s has no test split yet, so no gold to release.", t.Slug)
		}
		if blind := req.TeamsGoldAccess(t).KeptBy; release && blind != "" {
			return "", contest.Errorf(contest.Conflict, "Publish %s first: it is blind, and has this gold.", blind)
		}
		if t.GoldReleased == release {
			return "", nil
		}
		row := t.TaskRecord
		row.GoldReleased = release
		if release {
			if err := req.RequireConfirmed(endedLateRuns(req, t)...); err != nil {
				return "", err
			}
			return "Released the test gold of " + t.Slug, tx.SaveTask(&row)
		}
		return "Withdrew the test gold of " + t.Slug, tx.SaveTask(&row)
	})
}
