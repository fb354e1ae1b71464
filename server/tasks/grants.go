package tasks

import (
	"context"
	"fmt"
	"strconv"
	"time"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/state"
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
func (g Grant) Snapshot() contest.Snapshot {
	runs, closes := contest.Field{Label: "Extra runs"}, contest.Field{Label: "Time until"}
	if g.Runs > 0 {
		runs.Value = strconv.Itoa(g.Runs)
	}
	if g.Closes != nil {
		closes.Value = g.Closes.UTC().Format(contest.TimeInWords)
	}
	return contest.Snapshot{Of: fmt.Sprintf("the grant to %s in %s", g.Team, g.Phase), Fields: []contest.Field{runs, closes}}
}

func describeGrant(req *state.Request, p *contest.Phase, row contest.Grant) Grant {
	return Grant{Phase: p.Slug, TeamID: row.TeamID, Team: req.TeamName(row.TeamID), Runs: row.Runs, Closes: contest.InUTC(row.Closes)}
}

// changeGrant runs do in an audited transaction, on what a team was granted in a phase, which may be nothing yet.
func (s *Service) changeGrant(ctx context.Context, v contest.Viewer, slug, phaseSlug string, teamID int64,
	do func(*state.Request, *store.Tx, *contest.Phase, contest.Grant) (string, error),
) error {
	return s.state.WriteAudited(ctx, v, func(req *state.Request, tx *store.Tx) (string, error) {
		p, err := req.Phase(slug, phaseSlug)
		if err != nil {
			return "", err
		}
		if _, err := req.Team(teamID); err != nil {
			return "", err
		}
		row, err := tx.Grant(p.ID, teamID)
		if err != nil {
			return "", err
		}
		if row == nil {
			row = &contest.Grant{PhaseID: p.ID, TeamID: teamID}
		}
		return do(req, tx, p, *row)
	})
}

// Grant sets a team's extra runs, its extra time, or both. The one that g leaves out stays as it is.
// A grant that would be of no use to the team is refused.
func (s *Service) Grant(ctx context.Context, v contest.Viewer, slug string, g Grant) error {
	if err := v.RequireOrganizer(); err != nil {
		return err
	}
	grant := func(req *state.Request, tx *store.Tx, p *contest.Phase, old contest.Grant) (string, error) {
		if err := checkGrant(req, p, g); err != nil {
			return "", err
		}
		row, team := mergeGrant(old, g, req.Now), req.TeamName(g.TeamID)
		if row.Runs == old.Runs && sameTime(row.Closes, old.Closes) {
			return "", contest.Errorf(contest.Conflict,
				"Team %s has that already, so nothing changed. Extra runs are counted in all, spent or not.", team)
		}
		// The allowance is read from what is stored. A refusal below takes it back.
		if err := tx.SaveGrant(&row); err != nil {
			return "", err
		}
		allowance, err := allowanceUnder(req, p, row)
		if err != nil {
			return "", err
		}
		if row.Runs > old.Runs {
			if err := requireUseOfRuns(team, p, allowance, req.Now); err != nil {
				return "", err
			}
		}
		if err := req.RequireConfirmed(consequencesOfGrant(req, p, old, row, allowance)...); err != nil {
			return "", err
		}
		return fmt.Sprintf("Granted team %s %s in %s of %s", team, grantInWords(g), p.Slug, slug), nil
	}
	return s.changeGrant(ctx, v, slug, g.Phase, g.TeamID, grant)
}

func mergeGrant(row contest.Grant, g Grant, now time.Time) contest.Grant {
	if row.Runs == 0 {
		row.Since = &now // otherwise it stays, so that what was spent stays spent
	}
	if g.Runs > 0 {
		row.Runs = g.Runs
	}
	if g.Closes != nil {
		row.Closes = contest.InUTC(g.Closes)
	}
	return row
}

// allowanceUnder is a team's time and quota under a grant that this transaction has stored, and the catalog lacks.
func allowanceUnder(req *state.Request, p *contest.Phase, row contest.Grant) (contest.Allowance, error) {
	a := contest.Allowance{Closes: p.Closes}
	if p.Closes != nil && row.Closes != nil && row.Closes.After(*p.Closes) {
		a.Closes = row.Closes
	}
	usage, err := req.AsTeam(0).Usage(p, row.TeamID) // without runs that the organizer carries
	return a.WithQuota(p, usage, req.Now), err
}

// checkGrant refuses what the phase, or the team's place in its task, makes pointless.
func checkGrant(req *state.Request, p *contest.Phase, g Grant) error {
	switch {
	case g.Runs < 0 || g.Runs > maxExtraRuns:
		return contest.Errorf(contest.Invalid, "Extra runs number from 1 to 10,000.")
	case g.Runs == 0 && g.Closes == nil:
		return contest.Errorf(contest.Invalid, "Give a number of extra runs, a time, or both.")
	case p.PublishedAt != nil:
		return contest.Errorf(contest.Conflict, "Phase %s is published and takes no more runs, so a grant would change nothing.", p.Slug)
	case g.Runs > 0 && !p.Limited():
		return contest.Errorf(contest.Invalid, "Phase %s has no quota, so extra runs would change nothing.", p.Slug)
	case g.Closes != nil && p.Closes == nil:
		return contest.Errorf(contest.Invalid, "Phase %s has no deadline, so extra time would change nothing.", p.Slug)
	case g.Closes != nil && !g.Closes.After(*p.Closes):
		return contest.Errorf(contest.Invalid, "Extra time must end after phase %s closes, on %s.", p.Slug, p.Closes.UTC().Format(contest.TimeInWords))
	case g.Closes != nil && !g.Closes.After(req.Now):
		return contest.Errorf(contest.Invalid, "%s has passed, so the team would get no time.", g.Closes.UTC().Format(contest.TimeInWords))
	}
	access, err := req.AsTeam(g.TeamID).Access(p.Task)
	if err != nil {
		return err
	}
	if access.Enrolment == contest.EnrolmentRefused {
		return contest.Errorf(contest.Conflict,
			"Team %s was refused a place in this task, so a grant would change nothing. Admit it first.", req.TeamName(g.TeamID))
	}
	return nil
}

// requireUseOfRuns refuses extra runs that the team could not send.
func requireUseOfRuns(team string, p *contest.Phase, a contest.Allowance, now time.Time) error {
	if a.Closes != nil && now.After(*a.Closes) {
		return contest.Errorf(contest.Conflict,
			"Phase %s has closed for team %s, so extra runs alone would change nothing. Give it time too.", p.Slug, team)
	}
	if a.UsedUp() {
		return contest.Errorf(contest.Conflict,
			"Team %s has spent that many extra runs already, so it would have none left. Give a higher number.", team)
	}
	return nil
}

func consequencesOfGrant(req *state.Request, p *contest.Phase, old, row contest.Grant, a contest.Allowance) []string {
	var consequences []string
	team := req.TeamName(row.TeamID)
	if row.Runs < old.Runs {
		consequences = append(consequences,
			fmt.Sprintf("Team %s has %d extra runs in all. This lowers them to %d.", team, old.Runs, row.Runs))
	}
	if sameTime(row.Closes, old.Closes) {
		return consequences
	}
	if old.Closes != nil && row.Closes.Before(*old.Closes) {
		consequences = append(consequences,
			fmt.Sprintf("Team %s has time until %s. This ends it earlier.", team, old.Closes.UTC().Format(contest.TimeInWords)))
	}
	if a.UsedUp() {
		consequences = append(consequences,
			fmt.Sprintf("Team %s has no runs left, so it can send none in its extra time unless you grant runs too.", team))
	}
	if p.Split == corpus.Test && req.AsTeam(row.TeamID).SeesGold(p.Task, p.Split) {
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
	until := "time until " + g.Closes.UTC().Format(contest.TimeInWords)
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
func (s *Service) RemoveGrant(ctx context.Context, v contest.Viewer, slug, phaseSlug string, teamID int64, part GrantPart) error {
	if err := v.RequireOrganizer(); err != nil {
		return err
	}
	remove := func(req *state.Request, tx *store.Tx, p *contest.Phase, row contest.Grant) (string, error) {
		if err := req.RequireUnchanged(describeGrant(req, p, row).Snapshot()); err != nil {
			return "", err
		}
		switch part {
		case ExtraRuns:
			row.Runs = 0
		case ExtraTime:
			row.Closes = nil
		default:
			return "", contest.Errorf(contest.Invalid, "Remove either the runs or the time.")
		}
		did := fmt.Sprintf("Removed the extra %s of team %s in %s of %s", part, req.TeamName(teamID), p.Slug, slug)
		return did, tx.SaveGrant(&row)
	}
	return s.changeGrant(ctx, v, slug, phaseSlug, teamID, remove)
}

func sameTime(a, b *time.Time) bool {
	if a == nil || b == nil {
		return a == b
	}
	return a.Equal(*b)
}
