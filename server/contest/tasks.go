package contest

import (
	"context"
	"maps"
	"slices"
	"time"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/scoring/board"
	"github.com/ddiboard/ddiboard/server/auth"
	"github.com/ddiboard/ddiboard/server/store"
)

// A Task is what anyone who may see a task knows of it.
type Task struct {
	Slug  string      `json:"slug"`
	Title string      `json:"title"`
	Kind  corpus.Kind `json:"kind"`
	// Description and Terms are Markdown.
	Description  string             `json:"description"`
	Terms        string             `json:"terms,omitempty"`
	Types        []string           `json:"types,omitempty"`
	Dialect      corpus.Dialect     `json:"-"`
	Credit       string             `json:"credit,omitempty"`
	Registration store.Registration `json:"registration"`
	Draft        bool               `json:"draft,omitempty"`
	// Ready is false while the corpus is missing. Missing then says which file to supply, and how.
	Ready        bool    `json:"ready"`
	Missing      string  `json:"missing,omitempty"`
	GoldReleased bool    `json:"gold_released"`
	Phases       []Phase `json:"phases"`
}

// PhaseState is where a phase stands.
type PhaseState string

// The states of a phase. Only a blind one is ever published.
const (
	Upcoming  PhaseState = "upcoming"
	Open      PhaseState = "open"
	Closed    PhaseState = "closed"
	Published PhaseState = "published"
)

// A Phase is a phase's rules, and its state for the viewer's team.
type Phase struct {
	Slug       string         `json:"slug"`
	Split      string         `json:"split"`
	State      PhaseState     `json:"state"`
	Opens      *time.Time     `json:"opens,omitempty"`
	Closes     *time.Time     `json:"closes,omitempty"`
	RunsTotal  int            `json:"runs_total,omitempty"`
	RunsPerDay int            `json:"runs_per_day,omitempty"`
	Feedback   store.Feedback `json:"feedback"`
	Counts     board.Rule     `json:"counts"`
	Unranked   bool           `json:"unranked,omitempty"`
	// RanksOnRest says that final ranks leave out the public share.
	RanksOnRest bool `json:"ranks_on_rest,omitempty"`
	// ExtraTime says that Closes is a later time, which the viewer's team was granted.
	ExtraTime bool `json:"extra_time,omitempty"`
	// Held says that the phase is blind and not yet published.
	Held bool `json:"-"`
	// Default marks the phase that a call means if it names none.
	Default bool `json:"default"`
}

func (s *scene) describeTask(t *task) Task {
	view := Task{
		Slug: t.Slug, Title: t.Title, Kind: t.Kind, Description: t.Description, Terms: t.Terms,
		Types: t.Spec.Types, Dialect: t.Spec.Dialect, Credit: t.Spec.Credit,
		Registration: t.Registration, Draft: t.Draft, Ready: t.ready(), GoldReleased: t.GoldReleased,
	}
	if !view.Ready {
		view.Missing = missingCorpus(t)
	}
	for _, p := range t.phases {
		view.Phases = append(view.Phases, s.describePhase(p))
	}
	return view
}

func (s *scene) describePhase(p *phase) Phase {
	closes, extraTime := s.closingTime(p, s.viewer.TeamID)
	state := Open
	switch {
	case p.PublishedAt != nil:
		state = Published
	case !p.opened(s.now):
		state = Upcoming
	case closes != nil && s.now.After(*closes):
		state = Closed
	}
	return Phase{
		Slug: p.Slug, Split: p.Split, State: state, Opens: inUTC(p.Opens), Closes: closes, ExtraTime: extraTime,
		RunsTotal: p.RunsTotal, RunsPerDay: p.RunsPerDay, Feedback: p.Feedback, Counts: p.Counts, Unranked: p.Unranked,
		RanksOnRest: p.finalPortion() == store.Rest, Held: p.held(), Default: p == p.task.defaultPhase(s.now),
	}
}

// closingTime is when a phase closes for a team, and whether that is later than for others. Nil is never.
func (c *catalog) closingTime(p *phase, teamID int64) (closes *time.Time, extraTime bool) {
	if team := c.teamByID[teamID]; team != nil && p.Closes != nil {
		if granted := team.ExtraTime[p.ID]; granted.After(*p.Closes) {
			return inUTC(&granted), true
		}
	}
	return inUTC(p.Closes), false
}

// Tasks lists the tasks: an organizer's own first, newest first, and then the built-in ones.
func (c *Contest) Tasks(ctx context.Context, v Viewer) ([]Task, error) {
	s, err := c.look(ctx, v)
	if err != nil {
		return nil, err
	}
	tasks := []Task{}
	for _, t := range s.tasks {
		if !s.seesTask(t) {
			continue
		}
		if t.builtin() {
			tasks = append(tasks, s.describeTask(t))
		} else {
			tasks = slices.Insert(tasks, 0, s.describeTask(t))
		}
	}
	return tasks, nil
}

// Task returns one task.
func (c *Contest) Task(ctx context.Context, v Viewer, slug string) (Task, error) {
	s, t, err := c.lookAtTask(ctx, v, slug)
	if err != nil {
		return Task{}, err
	}
	return s.describeTask(t), nil
}

// An Overview is all that a task's own page holds.
type Overview struct {
	Task
	Splits        []Split        `json:"splits"`
	Announcements []Announcement `json:"announcements"`
	Access        Access         `json:"access"`
	// Allowances has the viewer's team's allowance, by phase.
	Allowances map[string]Allowance `json:"allowances,omitempty"`
	Examples   []Example            `json:"-"`
	// TermsDigest names this wording of the terms, for AcceptTerms.
	TermsDigest string `json:"terms_digest,omitempty"`
}

// A Split is a split's size. Counts that come from hidden gold are absent.
type Split struct {
	Name string `json:"name"`
	// Out says that the split's text can be downloaded, and GoldOut that its labels can.
	Out          bool           `json:"out"`
	GoldOut      bool           `json:"gold_out"`
	Documents    int            `json:"documents"`
	Sentences    int            `json:"sentences"`
	Mentions     *int           `json:"mentions,omitempty"`
	Pairs        *int           `json:"pairs,omitempty"`
	Interactions *int           `json:"interactions,omitempty"`
	ByType       map[string]int `json:"by_type,omitempty"`
	// Note says when a split that is not out will be.
	Note string `json:"note,omitempty"`
}

// Overview returns a task with its counts, announcements and the viewer's place in it.
func (c *Contest) Overview(ctx context.Context, v Viewer, slug string) (*Overview, error) {
	s, t, err := c.lookAtTask(ctx, v, slug)
	if err != nil {
		return nil, err
	}
	o := &Overview{Task: s.describeTask(t), Splits: []Split{}, Allowances: map[string]Allowance{}}
	if t.Terms != "" {
		o.TermsDigest = auth.Digest(t.Terms)
	}
	if o.Announcements, err = s.announcements(t); err != nil {
		return nil, err
	}
	if o.Access, err = s.access(t); err != nil {
		return nil, err
	}
	for _, p := range t.phases {
		if v.TeamID == 0 {
			break
		}
		if o.Allowances[p.Slug], err = s.allowance(p, v.TeamID, s.now); err != nil {
			return nil, err
		}
	}
	if !t.ready() {
		return o, nil
	}
	for _, name := range []string{corpus.Train, corpus.Dev, corpus.Test} {
		o.Splits = append(o.Splits, s.describeSplit(t, name))
	}
	if o.Access.Admitted && s.seesSplit(t, corpus.Train) {
		o.Examples, err = s.examplesOf(t)
	}
	return o, err
}

func (s *scene) describeSplit(t *task, name string) Split {
	stats := t.gold(name).Stats
	split := Split{Name: name, Out: s.seesSplit(t, name), GoldOut: s.seesGold(t, name), Documents: stats.Documents, Sentences: stats.Sentences}
	if !split.Out {
		split.Note = whyNotOut(t, name)
	}
	if t.Kind != corpus.Entities && !s.withholds(t, name) {
		split.Mentions, split.Pairs = &stats.Mentions, &stats.Pairs
	}
	if !split.Out || s.sealed(t, name) && !split.GoldOut {
		return split
	}
	switch t.Kind {
	case corpus.Entities:
		split.Mentions, split.ByType = &stats.Mentions, stats.ByMentionType
	case corpus.Classification:
		split.Interactions, split.ByType = &stats.Interactions, stats.ByType
	case corpus.Detection:
		split.Interactions = &stats.Interactions
	}
	return split
}

func sortedKeys[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }
