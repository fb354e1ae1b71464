package tasks

import (
	"context"
	"fmt"
	"strconv"
	"time"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/mail"
	"github.com/ddiboard/ddiboard/server/state"
	"github.com/ddiboard/ddiboard/server/store"
)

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
	of := fmt.Sprintf("the grant to %s in %s", g.Team, g.Phase)
	return contest.Snapshot{Of: of, Fields: []contest.Field{runs, closes}}
}

func describeGrant(req *state.Request, p *contest.Phase, row contest.Grant) Grant {
	return Grant{
		Phase: p.Slug, TeamID: row.TeamID, Team: req.TeamName(row.TeamID),
		Runs: row.Runs, Closes: contest.InUTC(row.Closes),
	}
}

// changeGrant runs do in an audited transaction, on what a team was granted in a phase, which may be nothing yet.
func (s *Service) changeGrant(ctx context.Context, v contest.Viewer, slug, phaseSlug string, teamID int64,
	do func(*state.Request, *store.Tx, *contest.Phase, contest.Grant) (string, error),
) error {
	// If the gold mentions are due to go out, they do so first.
	if _, _, err := s.state.ReadOrganizedTask(ctx, v, slug); err != nil {
		return err
	}
	return s.state.WriteTask(ctx, v, slug, func(req *state.Request, tx *store.Tx, t *contest.Task) (string, error) {
		p, err := req.Phase(slug, phaseSlug)
		if err != nil {
			return "", err
		}
		if _, err := t.Campaign.Team(teamID); err != nil {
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
	grant := func(req *state.Request, tx *store.Tx, p *contest.Phase, old contest.Grant) (string, error) {
		if err := refuseGrantAfterHandover(p, g); err != nil {
			return "", err
		}
		if err := contest.CheckGrant(p, g.Runs, g.Closes, req.Now); err != nil {
			return "", err
		}
		if err := requireNotRefused(req, p.Task, g.TeamID); err != nil {
			return "", err
		}
		row := old.Merge(g.Runs, g.Closes, req.Now)
		team := req.TeamName(g.TeamID)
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
			if err := contest.RequireUseOfRuns(team, p, allowance, req.Now); err != nil {
				return "", err
			}
		}
		excused, err := excusedRuns(req, p, g.TeamID, allowance.Closes)
		if err != nil {
			return "", err
		}
		consequences := append(consequencesOfGrant(req, p, old, row, allowance), excused...)
		if err := req.ConfirmInSequence(tx, p.Task.Campaign, consequences...); err != nil {
			return "", err
		}
		if err := mail.TellGrant(req, tx, p, old, row); err != nil {
			return "", err
		}
		return fmt.Sprintf("Granted team %s %s in %s of %s", team, grantInWords(g), p.Slug, slug), nil
	}
	return s.changeGrant(ctx, v, slug, g.Phase, g.TeamID, grant)
}

// allowanceUnder is a team's time and quota under a grant that this transaction has stored, and the catalog lacks.
func allowanceUnder(req *state.Request, p *contest.Phase, row contest.Grant) (contest.Allowance, error) {
	a := contest.Allowance{Closes: p.Closes}
	if p.Closes != nil && row.Closes != nil && row.Closes.After(*p.Closes) {
		a.Closes = row.Closes
	}
	a.LateUntil = p.LateRunsAfter(a.Closes)
	usage, err := req.AsTeam(p.Task.Campaign, 0).Usage(p, row.TeamID) // without runs that the organizer carries
	return a.WithQuota(p, usage, req.Now), err
}

func requireNotRefused(req *state.Request, t *contest.Task, teamID int64) error {
	access, err := req.AsTeam(t.Campaign, teamID).Access(t)
	if err != nil {
		return err
	}
	if access.Enrolment == contest.EnrolmentRefused {
		const text = "Team %s was refused a place in this task, so a grant would change nothing. Admit it first."
		return contest.Errorf(contest.Conflict, text, req.TeamName(teamID))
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
			fmt.Sprintf("Team %s has time until %s. This ends it earlier.",
				team, old.Closes.UTC().Format(contest.TimeInWords)))
	}
	if req.Now.After(*row.Closes) {
		return consequences // it only excuses late runs
	}
	if a.UsedUp() {
		consequences = append(consequences,
			fmt.Sprintf("Team %s has no runs left, so it can send none in its extra time "+
				"unless you grant runs too.", team))
	}
	if p.Split == corpus.Test && req.AsTeam(p.Task.Campaign, row.TeamID).SeesGold(p.Task, p.Split) {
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
func (s *Service) RemoveGrant(
	ctx context.Context, v contest.Viewer, slug, phaseSlug string, teamID int64, part GrantPart,
) error {
	remove := func(req *state.Request, tx *store.Tx, p *contest.Phase, row contest.Grant) (string, error) {
		if err := req.RequireUnchanged(describeGrant(req, p, row).Snapshot()); err != nil {
			return "", err
		}
		old := row
		switch part {
		case ExtraRuns:
			row.Runs = 0
		case ExtraTime:
			if err := requireSameMarks(req, p, teamID); err != nil {
				return "", err
			}
			row.Closes = nil
		default:
			return "", contest.Errorf(contest.Invalid, "Remove either the runs or the time.")
		}
		if err := mail.TellGrant(req, tx, p, old, row); err != nil {
			return "", err
		}
		if err := tx.SaveGrant(&row); err != nil {
			return "", err
		}
		did := fmt.Sprintf("Removed the extra %s of team %s in %s of %s", part, req.TeamName(teamID), p.Slug, slug)
		return did, req.ConfirmInSequence(tx, p.Task.Campaign)
	}
	return s.changeGrant(ctx, v, slug, phaseSlug, teamID, remove)
}

func sameTime(a, b *time.Time) bool {
	if a == nil || b == nil {
		return a == b
	}
	return a.Equal(*b)
}
