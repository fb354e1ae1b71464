package contest

import (
	"time"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/format"
	"github.com/ddiboard/ddiboard/scoring"
	"github.com/ddiboard/ddiboard/scoring/board"
)

// A TaskView is what anyone who may see a task knows of it.
type TaskView struct {
	Slug  string      `json:"slug"`
	Title string      `json:"title"`
	Kind  corpus.Kind `json:"kind"`
	// CampaignName is empty for the home campaign.
	CampaignName string       `json:"campaign,omitempty" doc:"The slug of its campaign, unless that is the home one."`
	Campaign     CampaignView `json:"-"`
	// Description and Terms are Markdown. The terms are the campaign's, and then the task's own.
	Description  string        `json:"description"`
	Terms        string        `json:"terms,omitempty"`
	Types        []string      `json:"types,omitempty"`
	Credit       string        `json:"credit,omitempty"`
	Registration Registration  `json:"registration"`
	Draft        bool          `json:"draft,omitempty"`
	Directed     bool          `json:"directed,omitempty" doc:"A relation from A to B is not one from B to A."`
	MultiLabel   bool          `json:"multi_label,omitempty" doc:"Two arguments may have several labels."`
	GiveMentions bool          `json:"give_mentions,omitempty" doc:"A task that relates concepts gives their mentions."`
	RankBy       string        `json:"rank_by" doc:"The measure that ranks."`
	Formats      []format.Name `json:"formats" doc:"Those of the downloads. The first is the default."`
	// Spec is all that is public of the corpus.
	Spec corpus.Task `json:"-"`
	// Ready is false while the corpus is missing. Missing then says which file to supply, and how.
	Ready        bool        `json:"ready"`
	Missing      string      `json:"missing,omitempty"`
	AwaitsTest   bool        `json:"awaits_test,omitempty" doc:"The organizers have yet to add the test split."`
	GoldReleased bool        `json:"gold_released"`
	Phases       []PhaseView `json:"phases"`
}

// PhaseState is where a phase stands.
type PhaseState string

// The states of a phase. Only a blind one is ever published. One that is late has passed its deadline,
// and still takes runs.
const (
	Upcoming  PhaseState = "upcoming"
	Open      PhaseState = "open"
	Late      PhaseState = "late"
	Closed    PhaseState = "closed"
	Published PhaseState = "published"
)

// A PhaseView is a phase's rules, and its state for the viewer's team.
type PhaseView struct {
	Slug       string     `json:"slug"`
	Split      string     `json:"split"`
	State      PhaseState `json:"state"`
	Opens      *time.Time `json:"opens,omitempty"`
	Closes     *time.Time `json:"closes,omitempty"`
	LateUntil  *time.Time `json:"late_until,omitempty" doc:"Runs are taken after closes until then, and marked."`
	RunsTotal  int        `json:"runs_total,omitempty"`
	RunsPerDay int        `json:"runs_per_day,omitempty"`
	Feedback   Feedback   `json:"feedback"`
	Counts     board.Rule `json:"counts"`
	Unranked   bool       `json:"unranked,omitempty"`
	// RanksOnRest says that final ranks leave out the public share.
	RanksOnRest bool `json:"ranks_on_rest,omitempty"`
	// ExtraTime says that Closes is a later time, which the viewer's team was granted.
	ExtraTime bool `json:"extra_time,omitempty"`
	// RefusesLateRuns says that the phase is set to take late runs still, but its gold has been released.
	RefusesLateRuns bool `json:"-"`
	// AwaitsPublication says that the phase is blind and not yet published.
	AwaitsPublication bool `json:"-"`
	// AwaitsTest says that the phase cannot open, whatever its time, until the task has its test split.
	AwaitsTest bool `json:"awaits_test,omitempty"`
	// AwaitsMentions says that the phase cannot open until another task's has closed. Opens allows for that.
	AwaitsMentions bool `json:"awaits_mentions,omitempty"`
	// Note says what the phase waits for, or what waits for it.
	Note string `json:"note,omitempty"`
	// Default marks the phase that a call means if it names none.
	Default bool `json:"default"`
}

// TakesRuns reports whether the viewer's team has time to upload, late or not.
func (p PhaseView) TakesRuns() bool { return p.State == Open || p.State == Late }

// DescribeTask gives a task that the viewer may see as they see it.
func (policy Policy) DescribeTask(t *Task) TaskView {
	spec := t.Spec
	spec.Kind = t.Kind // the spec is empty until the corpus comes
	view := TaskView{
		Slug: t.Slug, Title: t.Title, Kind: t.Kind, Description: t.Description, Terms: t.Gates().Terms(),
		CampaignName: t.Campaign.Name(), Campaign: policy.DescribeCampaign(t.Campaign),
		Spec: spec, Types: spec.Types, Credit: spec.Credit,
		Directed: spec.Directed, MultiLabel: spec.MultiLabel, GiveMentions: spec.GiveMentions,
		RankBy: scoring.RankingMeasure(spec).Name, Formats: format.Writable(spec),
		Registration: t.Registration, Draft: t.Draft, Ready: t.Ready(), GoldReleased: t.GoldReleased,
	}
	view.AwaitsTest = t.AwaitsTest()
	if !view.Ready {
		view.Missing = MissingCorpus(t)
	}
	for _, p := range t.Phases {
		view.Phases = append(view.Phases, policy.DescribePhase(p))
	}
	return view
}

// DescribePhase gives a phase as it stands for the viewer's team.
func (policy Policy) DescribePhase(p *Phase) PhaseView {
	closes, extraTime := policy.ClosingTime(p, policy.TeamIn(p.Task))
	lateUntil := p.LateRunsAfter(closes)
	state := Open
	switch {
	case p.PublishedAt != nil:
		state = Published
	case !p.Opened(policy.Now):
		state = Upcoming
	case LatenessAt(policy.Now, closes) == 0:
	case lateUntil != nil && !policy.Now.After(*lateUntil):
		state = Late
	default:
		state = Closed
	}
	view := PhaseView{
		Slug: p.Slug, Split: p.Split, State: state, Opens: InUTC(p.Opens), Closes: closes, ExtraTime: extraTime,
		RunsTotal: p.RunsTotal, RunsPerDay: p.RunsPerDay, Feedback: p.Feedback, Counts: p.Counts, Unranked: p.Unranked,
		RanksOnRest: p.FinalPortion() == Rest, AwaitsPublication: p.AwaitsPublication(),
		LateUntil: lateUntil, RefusesLateRuns: p.goldWasOut && !policy.Now.After(*p.LateUntil),
		AwaitsTest: p.AwaitsTest(),
		Default:    p == p.Task.DefaultPhase(policy.Now),
	}
	policy.describeSequence(p, &view)
	return view
}
