package contest

import (
	"context"
	"fmt"
	"slices"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/server/store"
)

// Publish shows everyone a blind phase's results, and ends it.
func (c *Contest) Publish(ctx context.Context, v Viewer, slug, phaseSlug string) error {
	if err := c.awaitUploads(ctx, v, slug); err != nil {
		return err
	}
	// What is published stays, so it must be up to date first.
	if err := c.updateScores(ctx, v, slug); err != nil {
		return err
	}
	return c.organize(ctx, v, func(s *scene, tx *store.Tx) (string, error) {
		p, err := s.phase(slug, phaseSlug)
		if err != nil || p.PublishedAt != nil {
			return "", err
		}
		if !p.Blind() {
			return "", Errorf(Conflict, "Phase %s is not blind: its scores already show.", p.Slug)
		}
		// A phase with no deadline ends by being published.
		if err := s.requireOver(p, p.opened(s.now) && p.Closes == nil); err != nil {
			return "", err
		}
		if err := s.requireNoSpoiler(p); err != nil {
			return "", err
		}
		row := p.Phase
		row.PublishedAt, row.OrganizerTeams = &s.now, slices.Concat(p.OrganizerTeams, s.organizerTeams)
		return fmt.Sprintf("Published phase %s of %s", p.Slug, slug), tx.SavePhase(&row)
	})
}

// requireOver refuses while any team still has time in a phase.
func (s *scene) requireOver(p *phase, endsNow bool) error {
	if !endsNow && (p.Closes == nil || !s.now.After(*p.Closes)) {
		return Errorf(Conflict, "Phase %s has not closed yet. Wait, or move its closing time.", p.Slug)
	}
	grants, err := s.db.Grants(p.ID)
	for _, g := range grants {
		if g.Closes != nil && !s.now.After(*g.Closes) {
			return Errorf(Conflict, "Team %s has time until %s. Wait, or remove its grant.", s.teamName(g.TeamID), g.Closes.UTC().Format(timeInWords))
		}
	}
	return err
}

// requireNoSpoiler refuses to show scores that would be feedback for another
// blind phase, still open, on the same gold. A published board is always whole.
// Scores of runs sent before that phase began tell less, so the organizer may confirm those.
func (s *scene) requireNoSpoiler(p *phase) error {
	runs, err := s.db.RunsInPhase(&p.Phase)
	if err != nil {
		return err
	}
	runs = slices.DeleteFunc(runs, func(run store.Run) bool { return run.Baseline != "" })
	var consequences []string
	for _, other := range p.task.guards[p.Split] {
		if other == p || !other.guarding() || len(runs) == 0 {
			continue
		}
		notOver := s.requireOver(other, false)
		if notOver == nil {
			continue
		}
		if Explain(notOver).Code != Conflict {
			return notOver
		}
		during := func(run store.Run) bool { return !run.CreatedAt.Before(other.guardedSince()) }
		if slices.ContainsFunc(runs, during) {
			return Errorf(Conflict, "Phase %s of %s is blind, has the same gold, and overlaps this one in time, "+
				"so these scores would be feedback for it. %v", other.Slug, other.task.Slug, notOver)
		}
		consequences = append(consequences, fmt.Sprintf("Phase %s of %s is blind, has the same gold, and is not over. "+
			"Teams will see how each of their runs in %s scores on that gold, and can send the best one again. "+
			"To prevent that, publish once both have closed.", other.Slug, other.task.Slug, p.Slug))
	}
	return s.requireConfirmed(consequences...)
}

// GoldAccess says what teams get of a task's test gold.
type GoldAccess struct {
	// Offered says that the task's teams can download it.
	Offered bool
	// KeptBy names the blind phase that keeps it from them, released or not. It is empty if none does.
	KeptBy string
}

// asTeam is the scene as a member of a team has it, for asking the policy on their behalf. Team 0 is any.
func (s *scene) asTeam(teamID int64) *scene {
	theirs := *s
	theirs.viewer = Viewer{TeamID: teamID}
	return &theirs
}

func (s *scene) goldAccess(t *task) GoldAccess {
	teams := s.asTeam(0)
	access := GoldAccess{Offered: t.ready() && teams.seesTask(t) && teams.seesGold(t, corpus.Test)}
	blind := t.withheld[corpus.Test]
	if teams.sealed(t, corpus.Test) {
		blind = t.guards[corpus.Test][0]
	}
	if blind == nil {
		// A draft's phases guard nothing yet, but will as soon as teams can see it.
		blind = find(t.phases, func(p *phase) bool { return p.Split == corpus.Test && p.held() })
	}
	if blind != nil {
		access.KeptBy = fmt.Sprintf("phase %s of %s", blind.Slug, blind.task.Slug)
	}
	return access
}

// ReleaseGold lets all who may download the test split have its labels, or takes that back.
func (c *Contest) ReleaseGold(ctx context.Context, v Viewer, slug string, release bool) error {
	return c.organizeTask(ctx, v, slug, func(s *scene, tx *store.Tx, t *task) (string, error) {
		if blind := s.goldAccess(t).KeptBy; release && blind != "" {
			return "", Errorf(Conflict, "Publish %s first: it is blind, and has this gold.", blind)
		}
		if t.GoldReleased == release {
			return "", nil
		}
		row := t.Task
		row.GoldReleased = release
		if release {
			return "Released the test gold of " + t.Slug, tx.SaveTask(&row)
		}
		return "Withdrew the test gold of " + t.Slug, tx.SaveTask(&row)
	})
}
