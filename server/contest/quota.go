package contest

import (
	"math"
	"slices"
	"time"

	"github.com/ddiboard/ddiboard/server/store"
)

// An Allowance is what a team may still do in a phase.
type Allowance struct {
	Open bool `json:"open"`
	// Closes includes any extra time that the team was granted.
	Closes *time.Time `json:"closes,omitempty"`
	// RunsLeft is how many runs the team may send now. It is absent where there is no limit.
	RunsLeft *int `json:"runs_left,omitempty"`
	// Renews is when a day's limit next gives the team more.
	Renews *time.Time `json:"renews,omitempty"`

	refusal error // why the phase takes no run
}

const timeInWords = "2 Jan 2006, 15:04 UTC"

func (p *phase) limited() bool { return p.RunsTotal > 0 || p.RunsPerDay > 0 }

// allowance works out a team's allowance at a moment.
func (s *scene) allowance(p *phase, teamID int64, at time.Time) (Allowance, error) {
	grant := &store.Grant{}
	if p.limited() || p.Closes != nil {
		if granted, err := s.db.Grant(p.ID, teamID); err != nil {
			return Allowance{}, err
		} else if granted != nil {
			grant = granted
		}
	}
	a := Allowance{Closes: p.Closes}
	if a.Closes != nil && grant.Closes != nil && grant.Closes.After(*a.Closes) {
		a.Closes = grant.Closes
	}
	switch {
	case !p.opened(at):
		a.refusal = Errorf(Forbidden, "Phase %s opens on %s.", p.Slug, p.Opens.UTC().Format(timeInWords))
	case a.Closes != nil && at.After(*a.Closes):
		a.refusal = Errorf(Forbidden, "Phase %s closed on %s.", p.Slug, a.Closes.UTC().Format(timeInWords))
	// An upload that had arrived by then may still have been waiting, on another server.
	case p.PublishedAt != nil && !at.Before(*p.PublishedAt):
		a.refusal = Errorf(Forbidden, "Phase %s is over: its results are published.", p.Slug)
	}
	a.Open, a.Closes = a.refusal == nil, inUTC(a.Closes)
	if !p.limited() {
		return a, nil
	}
	spent, err := s.db.SpentRuns(p.ID, teamID)
	left, renews := runsLeft(p.RunsTotal, p.RunsPerDay, grant, spent, at)
	a.RunsLeft = &left
	if tomorrow := dayOf(at).AddDate(0, 0, 1); renews && (a.Closes == nil || tomorrow.Before(*a.Closes)) {
		a.Renews = &tomorrow
	}
	return a, err
}

// runsLeft replays the spent runs against the limits, of which 0 is none. An
// extra run is spent only when a limit stands in the way, only once, and not before it was granted.
func runsLeft(total, perDay int, grant *store.Grant, spent []time.Time, now time.Time) (left int, renews bool) {
	room := func(limit, used int) int {
		if limit == 0 {
			return math.MaxInt
		}
		return max(limit-used, 0)
	}
	slices.SortFunc(spent, time.Time.Compare)
	extra, used, usedOn := grant.Runs, 0, map[time.Time]int{}
	for _, at := range spent {
		granted := extra > 0 && (grant.Since == nil || !at.Before(*grant.Since))
		if day := dayOf(at); granted && min(room(total, used), room(perDay, usedOn[day])) == 0 {
			extra--
		} else {
			used++
			usedOn[day]++
		}
	}
	inTotal, today := room(total, used), room(perDay, usedOn[dayOf(now)])
	return min(inTotal, today) + extra, today < inTotal
}

func dayOf(t time.Time) time.Time { return t.UTC().Truncate(24 * time.Hour) }

func inUTC(t *time.Time) *time.Time {
	if t == nil {
		return nil
	}
	return new(t.UTC())
}

// spend refuses a new run if the team has none left.
func (a Allowance) spend(p *phase) error {
	switch {
	case a.RunsLeft == nil || *a.RunsLeft > 0:
		return nil
	case a.Renews != nil:
		return Errorf(NoQuota, "Your team has used today's runs in phase %s. It gets more on %s.", p.Slug, a.Renews.Format(timeInWords))
	}
	return Errorf(NoQuota, "Your team has used all its runs in phase %s.", p.Slug)
}
