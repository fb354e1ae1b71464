package contest

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"time"
)

// An Allowance is what a member of a team may still do in a phase.
type Allowance struct {
	Open bool `json:"open"`
	// Closes includes any extra time that the team was granted.
	Closes    *time.Time `json:"closes,omitempty"`
	LateUntil *time.Time `json:"late_until,omitempty" doc:"Runs are taken after closes until then, and marked as late."`
	Late      bool       `json:"late,omitempty" doc:"A run that is sent now is late."`
	// RunsLeft is how many runs the viewer may send now. It is absent where there is no limit.
	RunsLeft *int `json:"runs_left,omitempty"`
	// RunsForOthers is how many more the team has, which the viewer may not send because of their CarriedRuns.
	RunsForOthers int `json:"runs_for_others,omitempty"`
	// Renews is when a day's limit next gives the team more.
	Renews *time.Time `json:"renews,omitempty"`

	// Refusal says why the phase is not open.
	Refusal error `json:"-"`
}

// TimeInWords is the layout of a time in a message.
const TimeInWords = "2 Jan 2006, 15:04 UTC"

// TimeAllowed is the part of an allowance that needs no query: whether the phase is open to the team.
func (c *Catalog) TimeAllowed(p *Phase, teamID int64, at time.Time) Allowance {
	var a Allowance
	a.Closes, _ = c.ClosingTime(p, teamID)
	a.LateUntil = p.LateRunsAfter(a.Closes)
	switch {
	case p.AwaitsTest():
		a.Refusal = Errorf(Forbidden, "Phase %s cannot open until the organizers have added the test split.", p.Slug)
	case p.AwaitsMentions():
		a.Refusal = Errorf(Forbidden, "%s", whyWaiting(p.Task))
	// An upload that had arrived before the mentions went out is still stored.
	case p.EndedByHandover() && !at.Before(p.Task.Handover.CreatedAt):
		a.Refusal = p.Task.Handover.RefuseReopening(Forbidden, p.Slug)
	case !p.Opened(at):
		a.Refusal = Errorf(Forbidden, "Phase %s opens on %s.", p.Slug, p.Opens.UTC().Format(TimeInWords))
	case a.endsBefore(at):
		a.Refusal = a.closedRefusal(p)
	// An upload that had arrived by then may still have been waiting, on another server.
	case p.PublishedAt != nil && !at.Before(*p.PublishedAt):
		a.Refusal = Errorf(Forbidden, "Phase %s is over: its results are published.", p.Slug)
	}
	a.Open = a.Refusal == nil
	a.Late = a.Open && LatenessAt(at, a.Closes) > 0
	return a
}

// lastUpload is the end of the team's time, with that for late runs. Nil is never.
func (a Allowance) lastUpload() *time.Time { return cmp.Or(a.LateUntil, a.Closes) }

func (a Allowance) endsBefore(at time.Time) bool {
	return a.lastUpload() != nil && at.After(*a.lastUpload())
}

func (a Allowance) closedRefusal(p *Phase) error {
	closed := a.Closes.Format(TimeInWords)
	switch {
	case a.LateUntil != nil:
		const words = "Phase %s closed on %s, and took late runs until %s."
		return Errorf(Forbidden, words, p.Slug, closed, a.LateUntil.Format(TimeInWords))
	case p.goldWasOut:
		const words = "Phase %s closed on %s. It takes no late runs, since its gold has been released."
		return Errorf(Forbidden, words, p.Slug, closed)
	}
	return Errorf(Forbidden, "Phase %s closed on %s.", p.Slug, closed)
}

// Usage is what a team was granted in a phase, and has spent there.
type Usage struct {
	Grant Grant
	// Spent has the arrival times of the team's runs. Carried has those of the runs that
	// the viewer's earlier teams sent, which count against the viewer alone.
	Spent, Carried []time.Time
}

// WithQuota adds to an allowance the runs that are left in a phase at a moment.
func (a Allowance) WithQuota(p *Phase, usage Usage, at time.Time) Allowance {
	if !p.Limited() {
		return a
	}
	teamLeft, _ := runsLeft(p.RunsTotal, p.RunsPerDay, usage.Grant, usage.Spent, at)
	left, renews := runsLeft(p.RunsTotal, p.RunsPerDay, usage.Grant, slices.Concat(usage.Spent, usage.Carried), at)
	left = min(left, teamLeft)
	a.RunsLeft = &left
	a.RunsForOthers = teamLeft - left
	tomorrow := DayOf(at).AddDate(0, 0, 1)
	openTomorrow := a.lastUpload() == nil || tomorrow.Before(*a.lastUpload())
	if renews && openTomorrow {
		a.Renews = &tomorrow
	}
	return a
}

// runsLeft replays the spent runs against the limits, of which 0 is none. An
// extra run is spent only when a limit stands in the way, only once, and not before it was granted.
func runsLeft(total, perDay int, grant Grant, spent []time.Time, now time.Time) (left int, renews bool) {
	room := func(limit, used int) int {
		if limit == 0 {
			return math.MaxInt
		}
		return max(limit-used, 0)
	}
	extra := grant.Runs
	used := 0
	usedOn := map[time.Time]int{}
	for _, at := range slices.SortedFunc(slices.Values(spent), time.Time.Compare) {
		granted := extra > 0 && (grant.Since == nil || !at.Before(*grant.Since))
		day := DayOf(at)
		atLimit := room(total, used) == 0 || room(perDay, usedOn[day]) == 0
		if granted && atLimit {
			extra--
		} else {
			used++
			usedOn[day]++
		}
	}
	inTotal := room(total, used)
	today := room(perDay, usedOn[DayOf(now)])
	return min(inTotal, today) + extra, today < inTotal
}

// DayOf is the start of a time's day in UTC, by which daily quotas go.
func DayOf(t time.Time) time.Time { return t.UTC().Truncate(24 * time.Hour) }

// InUTC converts a time that may be nil.
func InUTC(t *time.Time) *time.Time {
	if t == nil {
		return nil
	}
	return new(t.UTC())
}

// InWords says how many runs are left. It is empty where there is no limit.
func (a Allowance) InWords() string {
	if a.RunsLeft == nil {
		return ""
	}
	left := fmt.Sprint(*a.RunsLeft, " runs left")
	if *a.RunsLeft == 1 {
		left = "1 run left"
	}
	if a.Renews != nil {
		left += " today"
	}
	if a.RunsForOthers > 0 {
		return fmt.Sprintf("You have %s. %s", left, a.carriedInWords())
	}
	return fmt.Sprintf("Your team has %s.", left)
}

func (a Allowance) carriedInWords() string {
	const words = "Your earlier team's runs count against you but not against this team, " +
		"which has %d more for its other members."
	return fmt.Sprintf(words, a.RunsForOthers)
}

// RequireRunLeft refuses a new run if none is left.
func (a Allowance) RequireRunLeft(p *Phase) error {
	switch {
	case a.RunsLeft == nil || *a.RunsLeft > 0:
		return nil
	case a.RunsForOthers > 0 && a.Renews != nil:
		return Errorf(NoQuota, "You have used today's runs in phase %s. %s You get more on %s.",
			p.Slug, a.carriedInWords(), a.Renews.Format(TimeInWords))
	case a.RunsForOthers > 0:
		return Errorf(NoQuota, "You have used all your runs in phase %s. %s", p.Slug, a.carriedInWords())
	case a.Renews != nil:
		return Errorf(NoQuota, "Your team has used today's runs in phase %s. It gets more on %s.",
			p.Slug, a.Renews.Format(TimeInWords))
	}
	return Errorf(NoQuota, "Your team has used all its runs in phase %s.", p.Slug)
}

// UsedUp reports whether the team has no run left, and gets none before the phase closes.
func (a Allowance) UsedUp() bool { return a.RunsLeft != nil && *a.RunsLeft == 0 && a.Renews == nil }
