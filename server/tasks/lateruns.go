package tasks

import (
	"fmt"
	"slices"
	"time"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/state"
	"github.com/ddiboard/ddiboard/server/store"
)

// This file says what an organizer's change would do to late runs.

// excusedRuns warns if a later deadline, which is nil for none, lets a late run compete with its team's on-time
// result. The deadline is that of one team or, if teamID is 0, of all.
func excusedRuns(req *state.Request, p *contest.Phase, teamID int64, deadline *time.Time) ([]string, error) {
	runs, err := req.DB.RunsInPhase(&p.PhaseRecord)
	if err != nil {
		return nil, err
	}
	onTime, excused := map[int64]bool{}, map[int64]bool{}
	for _, run := range runs {
		switch {
		case run.State != contest.RunScored, teamID != 0 && run.TeamID != teamID:
		case req.Lateness(p, &run) == 0:
			onTime[run.TeamID] = true
		case contest.LatenessAt(run.CreatedAt, deadline) == 0:
			excused[run.TeamID] = true
		}
	}
	var teams []string
	for id := range excused {
		if onTime[id] {
			teams = append(teams, req.TeamName(id))
		}
	}
	if len(teams) == 0 {
		return nil, nil
	}
	const words = "In phase %s, late runs of %s become on time. One may then count in place of the run that does now."
	return []string{fmt.Sprintf(words, p.Slug, someNames(teams))}, nil
}

// lateRuns tells what an edit of a task does to them.
func (f *forecast) lateRuns() error {
	for _, next := range f.next.Phases {
		was := f.old.PhaseBySlug(next.Was)
		newlySet := next.LateUntil != nil && (was == nil || !sameTime(was.LateUntil, next.LateUntil.Stored()))
		if newlySet && next.Split == corpus.Test && f.old.Campaign.HasReleased(f.testGold()) {
			f.tell("Phase %s will take no late runs, because its gold has been released.", next.Slug)
		}
		if was == nil || sameTime(was.Closes, next.Closes.Stored()) {
			continue
		}
		excused, err := excusedRuns(f.Request, was, 0, next.Closes.Stored())
		if err != nil {
			return err
		}
		f.consequences = append(f.consequences, excused...)
	}
	return nil
}

// endedLateRuns warns of the phases that would take no more late runs if a task's test gold were released.
func endedLateRuns(req *state.Request, released *contest.Task) []string {
	var consequences []string
	for _, t := range released.Campaign.Tasks {
		for _, p := range t.Phases {
			until := p.LateRunsUntil()
			if until == nil || req.Now.After(*until) || p.Split != corpus.Test {
				continue
			}
			if contest.SameGold(t.Gold(corpus.Test), released.Gold(corpus.Test)) {
				const words = "Phase %s of %s takes late runs until %s. Releasing the gold ends that for good."
				when := until.Format(contest.TimeInWords)
				consequences = append(consequences, fmt.Sprintf(words, p.Slug, t.Slug, when))
			}
		}
	}
	return consequences
}

// noteReleaseForLateRuns notes a release in each task that takes late runs on that gold.
// They stay ended even if the task that released it is deleted, or gets another test split.
func noteReleaseForLateRuns(tx *store.Tx, released *contest.Task) error {
	takesLateRuns := func(p *contest.Phase) bool { return p.Split == corpus.Test && p.LateUntil != nil }
	for _, t := range released.Campaign.Tasks {
		sameGold := contest.SameGold(t.Gold(corpus.Test), released.Gold(corpus.Test))
		if !sameGold || !slices.ContainsFunc(t.Phases, takesLateRuns) {
			continue
		}
		row := t.TaskRecord
		row.GoldWasReleased = true
		if err := tx.SaveTask(&row); err != nil {
			return err
		}
	}
	return nil
}

// requireSameMarks refuses to take back a team's extra time if that would make a run late on a published board.
func requireSameMarks(req *state.Request, p *contest.Phase, teamID int64) error {
	if p.PublishedAt == nil {
		return nil
	}
	runs, err := req.DB.RunsInPhase(&p.PhaseRecord)
	if err != nil {
		return err
	}
	cameLate := func(run contest.Run) bool { return run.TeamID == teamID && run.MissedDeadline != nil }
	if slices.ContainsFunc(runs, cameLate) {
		const problem = "Phase %s is published, and this time decides how late the runs of team %s are. So it stays."
		return contest.Errorf(contest.Conflict, problem, p.Slug, req.TeamName(teamID))
	}
	return nil
}
