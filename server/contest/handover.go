package contest

import (
	"slices"
	"time"

	"github.com/ddiboard/ddiboard/corpus"
)

// This file has the rule of subtasks in sequence. One task's test split lists the mentions that another's blind phase
// asks for. It goes out once that phase has closed for every team, and from then on nothing can open that phase again.

// A Handover records that the gold mentions of a blind test split went out. It is stored before anyone gets them,
// so it and any grant or edit come one after the other. It goes by documents, and outlives both tasks.
type Handover struct {
	ID         int64
	CampaignID int64
	// WithTask is the slug of the task whose test split lists the mentions, and Concepts says that it has their ids.
	WithTask string
	Concepts bool
	// Texts are those of the blind test split's Gold.
	Texts     []uint64
	CreatedAt time.Time
}

// covers reports whether the handover gave out answers to a tenth of a test split's documents, for a task of this kind.
func (h *Handover) covers(kind corpus.Kind, test *Gold) bool {
	asksWhatIsOut := kind.AsksMentions() || h.Concepts && kind.AsksConcepts()
	if !asksWhatIsOut || test.Split != corpus.Test {
		return false
	}
	shared := sharedTexts(test.Texts, h.Texts)
	return shared > 0 && 10*shared >= len(test.Texts)
}

// coversTask goes by every version of the gold, so no correction undoes it. A built-in gold is public anyway.
func (h *Handover) coversTask(t *Task) bool {
	covered := func(gold *Gold) bool { return h.covers(t.Kind, gold) }
	return t.Origin.Builtin == "" && slices.ContainsFunc(t.ShownGolds(), covered)
}

// HandoverOf returns the first handover of the answers to a test split that is yet to be stored, or nil.
func (c *Campaign) HandoverOf(kind corpus.Kind, test *Gold) *Handover {
	return find(c.Handovers, func(h *Handover) bool { return h.covers(kind, test) })
}

// linkHandovers drops those of deleted campaigns, which an earlier catalog has passed on.
func (c *Catalog) linkHandovers() {
	c.Handovers = slices.DeleteFunc(c.Handovers, func(h Handover) bool { return c.CampaignByID(h.CampaignID) == nil })
	for i := range c.Handovers {
		h := &c.Handovers[i]
		campaign := c.CampaignByID(h.CampaignID)
		campaign.Handovers = append(campaign.Handovers, h)
	}
	for _, t := range c.Tasks {
		t.Handover = find(t.Campaign.Handovers, func(h *Handover) bool { return h.coversTask(t) })
	}
}

// Competes reports whether a team could gain in the phase by knowing the test split's answers.
func (p *PhaseRecord) Competes() bool { return p.Split == corpus.Test && (p.Blind() || !p.Unranked) }

// EndedByHandover reports whether the phase can take no more runs, whatever its times, because its answers are out.
func (p *Phase) EndedByHandover() bool { return p.Task.Handover != nil && p.Competes() }

// AllowForSlowClock moves a moment on if this server's clock is behind that of the one which stored a task's handover.
// A run could otherwise be in time here although its team has the mentions.
func (policy Policy) AllowForSlowClock(t *Task, at time.Time) time.Time {
	if t.Handover == nil {
		return at
	}
	return at.Add(max(0, t.Handover.CreatedAt.Sub(policy.Now)))
}

// A Wait is what stands between teams and a test split that lists the mentions which a blind phase asks for.
type Wait struct {
	// For are the phases that must first close for every team.
	For []*Phase
	// Until is the moment after which the split goes out. It is nil if only a publication or an edit can bring that.
	Until *time.Time
	// handovers are those to store then.
	handovers []Handover
}

// clockMargin is how far servers' clocks may differ without one taking runs while another gives out the mentions.
const clockMargin = time.Second

// setWaits notes in each task whose test split is blocked what it waits for.
func (c *Catalog) setWaits() {
	for _, t := range c.Tasks {
		if t.BlockedBy[corpus.Test] != nil {
			t.Wait = c.waitOf(t)
			c.waiting = append(c.waiting, t)
		} else if !t.Draft {
			c.notePublishedFirst(t)
		}
	}
}

// notePublishedFirst prepares the handovers of tasks that were published before a later one's test split was out.
// That split does not wait for them, but is no less final.
func (c *Catalog) notePublishedFirst(later *Task) {
	for _, first := range later.Campaign.Tasks {
		if first.Handover != nil || len(first.PublishedPhaseIDs()) == 0 || !later.ListsAnswersOf(first) {
			continue
		}
		if !SameGold(first.Gold(corpus.Test), later.Gold(corpus.Test)) {
			continue
		}
		h := newHandover(first, later)
		out, opens := firstOpening(later)
		out = slices.MaxFunc([]time.Time{out, later.CreatedAt, lastPublication(first)}, time.Time.Compare)
		goesOn := func(p *Phase) bool { return c.competesAfter(p, out) }
		if opens && h.coversTask(first) && !slices.ContainsFunc(first.Phases, goesOn) {
			h.CreatedAt = out
			c.afterPublication = append(c.afterPublication, h)
		}
	}
}

func lastPublication(t *Task) (last time.Time) {
	for _, p := range t.Phases {
		if p.PublishedAt != nil && p.PublishedAt.After(last) {
			last = *p.PublishedAt
		}
	}
	return last
}

func newHandover(first, later *Task) Handover {
	return Handover{
		CampaignID: later.CampaignID, WithTask: later.Slug, Concepts: later.Spec.GiveMentions,
		Texts: first.Gold(corpus.Test).Texts,
	}
}

func (c *Catalog) waitOf(later *Task) *Wait {
	wait := &Wait{}
	until, known := firstOpening(later)
	for _, first := range later.Follows {
		if first.Handover != nil {
			continue
		}
		h := newHandover(first, later)
		wait.handovers = append(wait.handovers, h)
		// A draft's times are only a plan.
		known = known && !first.Draft && h.coversTask(first)
	}
	for _, t := range later.Campaign.Tasks {
		covered := slices.ContainsFunc(wait.handovers, func(h Handover) bool { return h.coversTask(t) })
		counts := !t.Draft || slices.Contains(later.Follows, t)
		if !covered || !counts || t.Handover != nil {
			continue
		}
		for _, p := range t.Phases {
			if p.Competes() && p.PublishedAt == nil {
				wait.For = append(wait.For, p)
			}
		}
	}
	for _, p := range wait.For {
		last := c.LastUpload(p)
		if last == nil {
			return wait
		}
		if closed := last.Add(clockMargin); closed.After(until) {
			until = closed
		}
	}
	if known {
		wait.Until = InUTC(&until)
	}
	return wait
}

// firstOpening is when the task's first phase on the test split opens, if it has one.
func firstOpening(t *Task) (opens time.Time, found bool) {
	for _, p := range t.Phases {
		if p.Split == corpus.Test && (!found || p.start().Before(opens)) {
			opens, found = p.start(), true
		}
	}
	return opens, found
}

// HandoverIsDue reports whether the task's test split has waited long enough.
func (t *Task) HandoverIsDue(now time.Time) bool {
	return t.Wait != nil && t.Wait.Until != nil && !t.Draft && !now.Before(*t.Wait.Until)
}

// DueHandovers lists those that must be stored so that the test splits whose time has come can go out.
func (c *Catalog) DueHandovers(now time.Time) []Handover {
	var due []Handover
	for _, t := range c.waiting {
		if t.HandoverIsDue(now) {
			due = append(due, t.Wait.handovers...)
		}
	}
	for i := range due {
		due[i].CreatedAt = now
	}
	for _, h := range c.afterPublication {
		if !now.Before(h.CreatedAt) {
			due = append(due, h)
		}
	}
	return due
}

// TellsOf reports whether the task's scores could help a team in a blind phase on the same documents.
// Subtasks in sequence do not: the first has ended when the second begins, and mentions tell no relation.
func (t *Task) TellsOf(blind *Phase) bool {
	if slices.Contains(t.Follows, blind.Task) {
		return false
	}
	return !slices.Contains(blind.Task.Follows, t) || t.Kind.AsksRelations()
}
