package contest

import (
	"fmt"
	"slices"

	"github.com/ddiboard/ddiboard/corpus"
)

// RequireOver refuses while any team still has time in a phase.
// With endsNow, the phase's own closing time is not asked for.
func (policy Policy) RequireOver(p *Phase, grants []Grant, endsNow bool) error {
	closed := p.Closes != nil && policy.Now.After(*p.Closes)
	if !closed && !endsNow {
		return Errorf(Conflict, "Phase %s has not closed yet. Wait, or move its closing time.", p.Slug)
	}
	if until := p.LateRunsUntil(); until != nil && !policy.Now.After(*until) {
		const text = "Phase %s takes late runs until %s. Wait, or move that time."
		return Errorf(Conflict, text, p.Slug, until.Format(TimeInWords))
	}
	for _, g := range grants {
		if g.Closes != nil && !policy.Now.After(*g.Closes) {
			const text = "Team %s has time until %s. Wait, or remove its grant."
			return Errorf(Conflict, text, policy.TeamName(g.TeamID), g.Closes.UTC().Format(TimeInWords))
		}
	}
	return nil
}

// GoldAccess says what teams get of a task's test gold.
type GoldAccess struct {
	// Offered says that the task's teams can download it.
	Offered bool
	// KeptBy names the blind phase that keeps it from them, released or not. It is empty if none does.
	KeptBy string
}

// TeamsGoldAccess answers for the task's teams, whoever the viewer is.
func (policy Policy) TeamsGoldAccess(t *Task) GoldAccess {
	teams := policy
	teams.Viewer = AsTeam(t.Campaign, 0)
	access := GoldAccess{Offered: t.Gold(corpus.Test) != nil && teams.SeesTask(t) && teams.SeesGold(t, corpus.Test)}
	blind := t.BlockedBy[corpus.Test]
	if teams.GoldHidden(t, corpus.Test) {
		blind = t.HiddenBy[corpus.Test][0]
	}
	// A draft's phases guard nothing yet, but will as soon as teams can see it.
	own := slices.IndexFunc(t.Phases, func(p *Phase) bool { return p.Split == corpus.Test && p.AwaitsPublication() })
	if blind == nil && own >= 0 {
		blind = t.Phases[own]
	}
	if blind != nil {
		access.KeptBy = fmt.Sprintf("phase %s of %s", blind.Slug, blind.Task.Slug)
	}
	return access
}
