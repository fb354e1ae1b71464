package contest

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/ddiboard/ddiboard/corpus"
)

// This file has the rules of late runs: until when a phase takes them, and how late a run is.

// LateRunsUntil is the last moment at which the phase takes a late run. It is nil if it takes none:
// by its settings, or because teams may have its gold.
func (p *Phase) LateRunsUntil() *time.Time {
	if p.goldWasOut {
		return nil
	}
	return InUTC(p.LateUntil)
}

// LateRunsAfter is LateRunsUntil for a team with this deadline. It is nil if the team's extra time lasts as long.
func (p *Phase) LateRunsAfter(deadline *time.Time) *time.Time {
	until := p.LateRunsUntil()
	if until == nil || deadline == nil || !until.After(*deadline) {
		return nil
	}
	return until
}

// noteReleasedGolds ends the late runs of each phase whose gold was released.
func (c *Catalog) noteReleasedGolds() {
	for _, t := range c.Tasks {
		for _, p := range t.Phases {
			p.goldWasOut = p.LateUntil != nil && p.Split == corpus.Test && t.Campaign.HasReleased(t.Gold(p.Split))
		}
	}
}

// HasReleased reports whether any of the campaign's tasks has ever released a test gold, which may be nil.
func (c *Campaign) HasReleased(gold *Gold) bool {
	return slices.ContainsFunc(c.Tasks, func(t *Task) bool {
		return t.GoldWasReleased && SameGold(gold, t.Gold(corpus.Test))
	})
}

// LastUploadOf is the last moment at which a team may upload to a phase, late or not. Nil is never.
func (c *Catalog) LastUploadOf(p *Phase, teamID int64) *time.Time {
	closes, _ := c.ClosingTime(p, teamID)
	last := cmp.Or(p.LateRunsAfter(closes), closes)
	if p.PublishedAt != nil && (last == nil || p.PublishedAt.Before(*last)) {
		return InUTC(p.PublishedAt)
	}
	return last
}

// LastUpload is the last moment at which any team may upload to a phase, with extra time and late runs.
// Nil is never.
func (c *Catalog) LastUpload(p *Phase) *time.Time {
	last := c.LastUploadOf(p, 0)
	if last == nil {
		return nil
	}
	for _, team := range p.Task.Campaign.Teams {
		if _, granted := team.ExtraTime[p.ID]; !granted {
			continue
		}
		if own := c.LastUploadOf(p, team.ID); own.After(*last) {
			last = own
		}
	}
	return last
}

// Lateness is the seconds, rounded up, by which something missed a deadline. 0 is on time.
type Lateness int64

// LatenessAt is how late a moment is for a deadline, which may be nil.
func LatenessAt(at time.Time, deadline *time.Time) Lateness {
	if deadline == nil || !at.After(*deadline) {
		return 0
	}
	return Lateness((at.Sub(*deadline) + time.Second - 1) / time.Second)
}

// Lateness is how late a run of a phase is, by the first arrival of its file. A later deadline or extra time
// lessens that, or clears it. Nothing makes a run later than it was when it came.
func (c *Catalog) Lateness(p *Phase, run *Run) Lateness {
	if run.MissedDeadline == nil {
		return 0
	}
	deadline, _ := c.ClosingTime(p, run.TeamID)
	return min(LatenessAt(run.CreatedAt, run.MissedDeadline), LatenessAt(run.CreatedAt, deadline))
}

// CountedLateRuns is CountedRuns among the late runs alone.
func (policy Policy) CountedLateRuns(p *Phase, runs []*ScoredRun) map[int64]int64 {
	var late []*ScoredRun
	for _, run := range runs {
		if policy.Lateness(p, &run.Run) > 0 {
			late = append(late, run)
		}
	}
	return policy.CountedRuns(p, late)
}

// RequireInPlay refuses a team's change to a run that is settled, by its allowance at this moment.
// What a team sent in time is settled at its deadline, and its late runs when the phase takes no more.
func (c *Catalog) RequireInPlay(p *Phase, run *Run, a Allowance) error {
	if a.Late && c.Lateness(p, run) == 0 {
		const problem = "Your team's deadline in phase %s was %s. The runs that it sent in time stay as they were then."
		return Errorf(Forbidden, problem, p.Slug, a.Closes.Format(TimeInWords))
	}
	return a.Refusal
}

// InWords is such as "2 days 3 h", "3 h 5 min" or "40 s". It drops what is smaller than its second unit.
func (late Lateness) InWords() string {
	const minute, hour, day = 60, 60 * 60, 24 * 60 * 60
	var words string
	switch {
	case late >= 2*day:
		words = fmt.Sprintf("%d days %d h", late/day, late%day/hour)
	case late >= hour:
		words = fmt.Sprintf("%d h %d min", late/hour, late%hour/minute)
	case late >= minute:
		return fmt.Sprintf("%d min", late/minute)
	default:
		return fmt.Sprintf("%d s", late)
	}
	return strings.TrimSuffix(strings.TrimSuffix(words, " 0 h"), " 0 min")
}
