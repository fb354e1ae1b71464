package contest

import "time"

const maxExtraRuns = 10_000

// CheckGrant refuses extra runs or time that would be of no use in the phase.
func CheckGrant(p *Phase, runs int, closes *time.Time, now time.Time) error {
	switch {
	case runs < 0 || runs > maxExtraRuns:
		return Errorf(Invalid, "Extra runs number from 1 to 10,000.")
	case runs == 0 && closes == nil:
		return Errorf(Invalid, "Give a number of extra runs, a time, or both.")
	case p.PublishedAt != nil:
		const problem = "Phase %s is published and takes no more runs, so a grant would change nothing."
		return Errorf(Conflict, problem, p.Slug)
	case runs > 0 && !p.Limited():
		return Errorf(Invalid, "Phase %s has no quota, so extra runs would change nothing.", p.Slug)
	case closes == nil:
		return nil
	case p.Closes == nil:
		return Errorf(Invalid, "Phase %s has no deadline, so extra time would change nothing.", p.Slug)
	case !closes.After(*p.Closes):
		deadline := p.Closes.UTC().Format(TimeInWords)
		return Errorf(Invalid, "Extra time must end after phase %s closes, on %s.", p.Slug, deadline)
	// A time that has passed still excuses the late runs that came before it.
	case !closes.After(now) && p.LateUntil == nil:
		return Errorf(Invalid, "%s has passed, so the team would get no time.", closes.UTC().Format(TimeInWords))
	}
	return nil
}

// Merge returns the grant with other runs, time or both. Zero and nil leave a part as it is.
func (g Grant) Merge(runs int, closes *time.Time, now time.Time) Grant {
	if g.Runs == 0 {
		g.Since = &now // otherwise it stays, so that what was spent stays spent
	}
	if runs > 0 {
		g.Runs = runs
	}
	if closes != nil {
		g.Closes = InUTC(closes)
	}
	return g
}

// RequireUseOfRuns refuses extra runs that the team could not send.
func RequireUseOfRuns(team string, p *Phase, a Allowance, now time.Time) error {
	if a.endsBefore(now) {
		return Errorf(Conflict,
			"Phase %s has closed for team %s, so extra runs alone would change nothing. Give it time too.",
			p.Slug, team)
	}
	if a.UsedUp() {
		return Errorf(Conflict,
			"Team %s has spent that many extra runs already, so it would have none left. Give a higher number.", team)
	}
	return nil
}
