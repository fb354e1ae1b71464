package contest

import (
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/ddiboard/ddiboard/server/store"
)

// An Allowance is what a member of a team may still do in a phase.
type Allowance struct {
	Open bool `json:"open"`
	// Closes includes any extra time that the team was granted.
	Closes *time.Time `json:"closes,omitempty"`
	// RunsLeft is how many runs the viewer may send now. It is absent where there is no limit.
	RunsLeft *int `json:"runs_left,omitempty"`
	// RunsForOthers is how many more the team has, which the viewer may not send because of their CarriedRuns.
	RunsForOthers int `json:"runs_for_others,omitempty"`
	// Renews is when a day's limit next gives the team more.
	Renews *time.Time `json:"renews,omitempty"`

	refusal error // why the phase takes no run
}

const timeInWords = "2 Jan 2006, 15:04 UTC"

func (p *phase) limited() bool { return p.RunsTotal > 0 || p.RunsPerDay > 0 }

// allowance works out a team's allowance at a moment, as it is for the viewer if they are in it.
func (s *scene) allowance(p *phase, teamID int64, at time.Time) (Allowance, error) {
	return s.withQuota(s.timeAllowed(p, teamID, at), p, teamID, at)
}

// timeAllowed is the part of an allowance that needs no query: whether the phase is open to the team.
func (s *scene) timeAllowed(p *phase, teamID int64, at time.Time) Allowance {
	var a Allowance
	a.Closes, _ = s.closingTime(p, teamID)
	switch {
	case !p.opened(at):
		a.refusal = Errorf(Forbidden, "Phase %s opens on %s.", p.Slug, p.Opens.UTC().Format(timeInWords))
	case a.Closes != nil && at.After(*a.Closes):
		a.refusal = Errorf(Forbidden, "Phase %s closed on %s.", p.Slug, a.Closes.UTC().Format(timeInWords))
	// An upload that had arrived by then may still have been waiting, on another server.
	case p.PublishedAt != nil && !at.Before(*p.PublishedAt):
		a.refusal = Errorf(Forbidden, "Phase %s is over: its results are published.", p.Slug)
	}
	a.Open = a.refusal == nil
	return a
}

func (s *scene) withQuota(a Allowance, p *phase, teamID int64, at time.Time) (Allowance, error) {
	if !p.limited() {
		return a, nil
	}
	grant, err := s.db.Grant(p.ID, teamID)
	if err != nil {
		return Allowance{}, err
	}
	if grant == nil {
		grant = &store.Grant{}
	}
	spent, err := s.db.SpentRuns(p.ID, teamID)
	if err != nil {
		return Allowance{}, err
	}
	var carried []time.Time
	if teamID == s.viewer.TeamID {
		if carried, err = s.carriedRuns(p, teamID); err != nil {
			return Allowance{}, err
		}
	}
	teamLeft, _ := runsLeft(p.RunsTotal, p.RunsPerDay, grant, spent, at)
	left, renews := runsLeft(p.RunsTotal, p.RunsPerDay, grant, slices.Concat(spent, carried), at)
	left = min(left, teamLeft)
	a.RunsLeft, a.RunsForOthers = &left, teamLeft-left
	if tomorrow := dayOf(at).AddDate(0, 0, 1); renews && (a.Closes == nil || tomorrow.Before(*a.Closes)) {
		a.Renews = &tomorrow
	}
	return a, nil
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

func sameTime(a, b *time.Time) bool {
	if a == nil || b == nil {
		return a == b
	}
	return a.Equal(*b)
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

// spend refuses a new run if none is left.
func (a Allowance) spend(p *phase) error {
	switch {
	case a.RunsLeft == nil || *a.RunsLeft > 0:
		return nil
	case a.RunsForOthers > 0 && a.Renews != nil:
		return Errorf(NoQuota, "You have used today's runs in phase %s. %s You get more on %s.",
			p.Slug, a.carriedInWords(), a.Renews.Format(timeInWords))
	case a.RunsForOthers > 0:
		return Errorf(NoQuota, "You have used all your runs in phase %s. %s", p.Slug, a.carriedInWords())
	case a.Renews != nil:
		return Errorf(NoQuota, "Your team has used today's runs in phase %s. It gets more on %s.",
			p.Slug, a.Renews.Format(timeInWords))
	}
	return Errorf(NoQuota, "Your team has used all its runs in phase %s.", p.Slug)
}
