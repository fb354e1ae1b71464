package contest

import (
	"context"
	"fmt"
	"strconv"
	"time"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/server/store"
)

const maxExtraRuns = 10_000

// A Grant gives one team more runs or more time in one phase.
type Grant struct {
	Phase  string
	TeamID int64
	Team   string
	// Runs counts all the team's extra runs, spent or not.
	Runs   int
	Closes *time.Time
}

// Snapshot is what the desk shows of a grant.
func (g Grant) Snapshot() Snapshot {
	runs, closes := Field{Label: "Extra runs"}, Field{Label: "Time until"}
	if g.Runs > 0 {
		runs.Value = strconv.Itoa(g.Runs)
	}
	if g.Closes != nil {
		closes.Value = g.Closes.UTC().Format(timeInWords)
	}
	return Snapshot{Of: fmt.Sprintf("the grant to %s in %s", g.Team, g.Phase), Fields: []Field{runs, closes}}
}

func (s *scene) describeGrant(p *phase, row store.Grant) Grant {
	return Grant{Phase: p.Slug, TeamID: row.TeamID, Team: s.teamName(row.TeamID), Runs: row.Runs, Closes: inUTC(row.Closes)}
}

// changeGrant is organize for calls on what a team was granted in a phase, which may be nothing yet.
func (c *Contest) changeGrant(ctx context.Context, v Viewer, slug, phaseSlug string, teamID int64,
	do func(*scene, *store.Tx, *phase, store.Grant) (string, error),
) error {
	return c.organize(ctx, v, func(s *scene, tx *store.Tx) (string, error) {
		p, err := s.phase(slug, phaseSlug)
		if err != nil {
			return "", err
		}
		if _, err := s.team(teamID); err != nil {
			return "", err
		}
		row, err := tx.Grant(p.ID, teamID)
		if err != nil {
			return "", err
		}
		if row == nil {
			row = &store.Grant{PhaseID: p.ID, TeamID: teamID}
		}
		return do(s, tx, p, *row)
	})
}

// Grant sets a team's extra runs, its extra time, or both. The one that g leaves out stays as it is.
// A grant that would be of no use to the team is refused.
func (c *Contest) Grant(ctx context.Context, v Viewer, slug string, g Grant) error {
	grant := func(s *scene, tx *store.Tx, p *phase, old store.Grant) (string, error) {
		if err := s.checkGrant(p, g); err != nil {
			return "", err
		}
		row, team := mergeGrant(old, g, s.now), s.teamName(g.TeamID)
		if row.Runs == old.Runs && sameTime(row.Closes, old.Closes) {
			return "", Errorf(Conflict,
				"Team %s has that already, so nothing changed. Extra runs are counted in all, spent or not.", team)
		}
		// The allowance is read from what is stored. A refusal below takes it back.
		if err := tx.SaveGrant(&row); err != nil {
			return "", err
		}
		allowance, err := s.allowanceUnder(p, row)
		if err != nil {
			return "", err
		}
		if row.Runs > old.Runs {
			if err := requireUseOfRuns(team, p, allowance, s.now); err != nil {
				return "", err
			}
		}
		if err := s.requireConfirmed(s.consequencesOfGrant(p, old, row, allowance)...); err != nil {
			return "", err
		}
		return fmt.Sprintf("Granted team %s %s in %s of %s", team, grantInWords(g), p.Slug, slug), nil
	}
	return c.changeGrant(ctx, v, slug, g.Phase, g.TeamID, grant)
}

func mergeGrant(row store.Grant, g Grant, now time.Time) store.Grant {
	if row.Runs == 0 {
		row.Since = &now // otherwise it stays, so that what was spent stays spent
	}
	if g.Runs > 0 {
		row.Runs = g.Runs
	}
	if g.Closes != nil {
		row.Closes = inUTC(g.Closes)
	}
	return row
}

// allowanceUnder is a team's time and quota under a grant that this transaction has stored, and the catalog lacks.
func (s *scene) allowanceUnder(p *phase, row store.Grant) (Allowance, error) {
	a := Allowance{Closes: p.Closes}
	if p.Closes != nil && row.Closes != nil && row.Closes.After(*p.Closes) {
		a.Closes = row.Closes
	}
	if !p.limited() {
		return a, nil
	}
	return s.asTeam(0).withQuota(a, p, row.TeamID, s.now) // without runs that the organizer carries
}

// checkGrant refuses what the phase, or the team's place in its task, makes pointless.
func (s *scene) checkGrant(p *phase, g Grant) error {
	switch {
	case g.Runs < 0 || g.Runs > maxExtraRuns:
		return Errorf(Invalid, "Extra runs number from 1 to 10,000.")
	case g.Runs == 0 && g.Closes == nil:
		return Errorf(Invalid, "Give a number of extra runs, a time, or both.")
	case p.PublishedAt != nil:
		return Errorf(Conflict, "Phase %s is published and takes no more runs, so a grant would change nothing.", p.Slug)
	case g.Runs > 0 && !p.limited():
		return Errorf(Invalid, "Phase %s has no quota, so extra runs would change nothing.", p.Slug)
	case g.Closes != nil && p.Closes == nil:
		return Errorf(Invalid, "Phase %s has no deadline, so extra time would change nothing.", p.Slug)
	case g.Closes != nil && !g.Closes.After(*p.Closes):
		return Errorf(Invalid, "Extra time must end after phase %s closes, on %s.", p.Slug, p.Closes.UTC().Format(timeInWords))
	case g.Closes != nil && !g.Closes.After(s.now):
		return Errorf(Invalid, "%s has passed, so the team would get no time.", g.Closes.UTC().Format(timeInWords))
	}
	access, err := s.asTeam(g.TeamID).access(p.task)
	if err != nil {
		return err
	}
	if access.Enrolment == store.EnrolmentRefused {
		return Errorf(Conflict,
			"Team %s was refused a place in this task, so a grant would change nothing. Admit it first.", s.teamName(g.TeamID))
	}
	return nil
}

// requireUseOfRuns refuses extra runs that the team could not send.
func requireUseOfRuns(team string, p *phase, a Allowance, now time.Time) error {
	if a.Closes != nil && now.After(*a.Closes) {
		return Errorf(Conflict,
			"Phase %s has closed for team %s, so extra runs alone would change nothing. Give it time too.", p.Slug, team)
	}
	if a.usedUp() {
		return Errorf(Conflict,
			"Team %s has spent that many extra runs already, so it would have none left. Give a higher number.", team)
	}
	return nil
}

// usedUp reports whether the team has no run left, and gets none before the phase closes.
func (a Allowance) usedUp() bool { return a.RunsLeft != nil && *a.RunsLeft == 0 && a.Renews == nil }

func (s *scene) consequencesOfGrant(p *phase, old, row store.Grant, a Allowance) []string {
	var consequences []string
	team := s.teamName(row.TeamID)
	if row.Runs < old.Runs {
		consequences = append(consequences,
			fmt.Sprintf("Team %s has %d extra runs in all. This lowers them to %d.", team, old.Runs, row.Runs))
	}
	if sameTime(row.Closes, old.Closes) {
		return consequences
	}
	if old.Closes != nil && row.Closes.Before(*old.Closes) {
		consequences = append(consequences,
			fmt.Sprintf("Team %s has time until %s. This ends it earlier.", team, old.Closes.UTC().Format(timeInWords)))
	}
	if a.usedUp() {
		consequences = append(consequences,
			fmt.Sprintf("Team %s has no runs left, so it can send none in its extra time unless you grant runs too.", team))
	}
	if p.Split == corpus.Test && s.asTeam(row.TeamID).seesGold(p.task, p.Split) {
		consequences = append(consequences,
			fmt.Sprintf("The test gold is released, so team %s can read the answers in its extra time.", team))
	}
	return consequences
}

func grantInWords(g Grant) string {
	runs := fmt.Sprintf("%d extra runs", g.Runs)
	if g.Runs == 1 {
		runs = "1 extra run"
	}
	if g.Closes == nil {
		return runs
	}
	until := "time until " + g.Closes.UTC().Format(timeInWords)
	if g.Runs == 0 {
		return until
	}
	return runs + " and " + until
}

// A GrantPart is one of the two things that a grant gives.
type GrantPart string

// The parts of a grant.
const (
	ExtraRuns GrantPart = "runs"
	ExtraTime GrantPart = "time"
)

// RemoveGrant takes back a team's extra runs or its extra time.
func (c *Contest) RemoveGrant(ctx context.Context, v Viewer, slug, phaseSlug string, teamID int64, part GrantPart) error {
	remove := func(s *scene, tx *store.Tx, p *phase, row store.Grant) (string, error) {
		if err := s.requireUnchanged(s.describeGrant(p, row).Snapshot()); err != nil {
			return "", err
		}
		switch part {
		case ExtraRuns:
			row.Runs = 0
		case ExtraTime:
			row.Closes = nil
		default:
			return "", Errorf(Invalid, "Remove either the runs or the time.")
		}
		did := fmt.Sprintf("Removed the extra %s of team %s in %s of %s", part, s.teamName(teamID), p.Slug, slug)
		return did, tx.SaveGrant(&row)
	}
	return c.changeGrant(ctx, v, slug, phaseSlug, teamID, remove)
}
