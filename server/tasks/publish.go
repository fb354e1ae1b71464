package tasks

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/mail"
	"github.com/ddiboard/ddiboard/server/state"
	"github.com/ddiboard/ddiboard/server/store"
)

// Publish shows everyone a blind phase's results, and ends it.
func (s *Service) Publish(ctx context.Context, v contest.Viewer, slug, phaseSlug string) error {
	_, t, err := s.state.ReadOrganizedTask(ctx, v, slug)
	if err != nil {
		return err
	}
	return s.PublishTogether(ctx, v, t.Campaign.Slug, []contest.PhaseName{{Task: slug, Phase: phaseSlug}})
}

// PublishTogether publishes all of these phases of a campaign or none, with one mail. Any that is published stays so.
func (s *Service) PublishTogether(
	ctx context.Context, v contest.Viewer, campaign string, names []contest.PhaseName,
) error {
	_, c, err := s.state.ReadOrganizedCampaign(ctx, v, campaign)
	if err != nil {
		return err
	}
	for _, t := range c.Tasks {
		if !slices.ContainsFunc(names, func(name contest.PhaseName) bool { return name.Task == t.Slug }) {
			continue
		}
		if err := s.runs.AwaitUploads(ctx, v, t.Slug); err != nil {
			return err
		}
		// What is published stays, so it must be up to date first.
		if err := s.runs.UpdateScores(ctx, v, t.Slug); err != nil {
			return err
		}
	}
	change := func(req *state.Request, tx *store.Tx, c *contest.Campaign) (string, error) {
		phases, err := req.PhasesNamed(c, names)
		if err != nil {
			return "", err
		}
		phases = slices.DeleteFunc(phases, func(p *contest.Phase) bool { return p.PublishedAt != nil })
		if len(phases) == 0 {
			return "", nil
		}
		return "Published " + contest.PhasesInWords(phases), publish(req, tx, phases)
	}
	return s.state.WriteCampaign(ctx, v, campaign, change)
}

func publish(req *state.Request, tx *store.Tx, phases []*contest.Phase) error {
	var consequences []string
	for _, p := range phases {
		if err := requirePublishable(req, p); err != nil {
			return inTask(err, p.Task, len(phases) > 1)
		}
		feedback, err := feedbackFrom(req, p, phases)
		if err != nil {
			return inTask(err, p.Task, len(phases) > 1)
		}
		consequences = append(consequences, feedback...)
	}
	for _, p := range phases {
		row := p.PhaseRecord
		row.PublishedAt = &req.Now
		row.OrganizerTeams = slices.Concat(p.OrganizerTeams, p.Task.Campaign.OrganizerTeams)
		if err := tx.SavePhase(&row); err != nil {
			return err
		}
	}
	if err := req.ConfirmInSequence(tx, phases[0].Task.Campaign, consequences...); err != nil {
		return err
	}
	return mail.TellResults(req, tx, phases)
}

// inTask says which task a refusal is about, if it could be any of several.
func inTask(err error, t *contest.Task, several bool) error {
	refusal, ok := errors.AsType[*contest.Error](err)
	if !ok || !several {
		return err
	}
	return contest.Errorf(refusal.Code, "Nothing was published, because of task %s. %s", t.Slug, refusal.Message)
}

func requirePublishable(req *state.Request, p *contest.Phase) error {
	if !p.Blind() {
		return contest.Errorf(contest.Conflict, "Phase %s is not blind: its scores already show.", p.Slug)
	}
	if p.AwaitsTest() {
		return contest.Errorf(contest.Conflict, "Phase %s has not opened: it has no test split.", p.Slug)
	}
	if p.AwaitsMentions() && p.GuardedSince == nil {
		const problem = "Phase %s has not opened: its test split goes out once %s."
		return contest.Errorf(contest.Conflict, problem, p.Slug, p.Task.Wait.ClosedInWords())
	}
	grants, err := req.DB.Grants(p.ID)
	if err != nil {
		return err
	}
	// A phase with no deadline ends by being published.
	return req.RequireOver(p, grants, p.Opened(req.Now) && p.Closes == nil)
}

// feedbackFrom refuses to show scores that would be feedback for another blind phase on the same gold, which is
// still open and not among those that end together. A published board is always whole.
// Scores of runs sent before that phase began tell less, so for those it returns what the organizer must confirm.
func feedbackFrom(req *state.Request, p *contest.Phase, together []*contest.Phase) ([]string, error) {
	runs, err := req.DB.RunsInPhase(&p.PhaseRecord)
	if err != nil {
		return nil, err
	}
	runs = slices.DeleteFunc(runs, func(run contest.Run) bool { return run.Baseline != "" })
	var consequences []string
	for _, other := range p.Task.HiddenBy[p.Split] {
		if slices.Contains(together, other) || !other.GuardsGold() || !p.Task.TellsOf(other) || len(runs) == 0 {
			continue
		}
		grants, err := req.DB.Grants(other.ID)
		if err != nil {
			return nil, err
		}
		notOver := req.RequireOver(other, grants, false)
		if notOver == nil {
			continue
		}
		during := func(run contest.Run) bool { return !run.CreatedAt.Before(other.BlindSince()) }
		if slices.ContainsFunc(runs, during) {
			return nil, contest.Errorf(contest.Conflict,
				"Phase %s of %s is blind, has the same gold, and overlaps this one in time, "+
					"so these scores would be feedback for it. %v", other.Slug, other.Task.Slug, notOver)
		}
		consequences = append(consequences, fmt.Sprintf("Phase %s of %s is blind, has the same gold, and is not over. "+
			"Teams will see how each of their runs in %s scores on that gold, and can send the best one again. "+
			"To prevent that, publish once both have closed.", other.Slug, other.Task.Slug, p.Slug))
	}
	return consequences, nil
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
		if release {
			return "Released the test gold of " + t.Slug, releaseGold(req, tx, t)
		}
		row := t.TaskRecord
		row.GoldReleased = false
		return "Withdrew the test gold of " + t.Slug, tx.SaveTask(&row)
	})
}

func releaseGold(req *state.Request, tx *store.Tx, t *contest.Task) error {
	const stated = "Teams will be able to download the test split's answers."
	if err := req.RequireConfirmedBeyond(stated, endedLateRuns(req, t)...); err != nil {
		return err
	}
	if err := noteReleaseForLateRuns(tx, t); err != nil {
		return err
	}
	row := t.TaskRecord
	row.GoldReleased = true
	return tx.SaveTask(&row)
}
