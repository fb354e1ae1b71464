package contest

import (
	"time"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/scoring/board"
)

// Feedback is what a phase tells a team about its runs.
type Feedback string

// The feedback modes, from least to most.
const (
	FeedbackNone        Feedback = "none"
	FeedbackPublicShare Feedback = "public-share"
	FeedbackScores      Feedback = "scores"
	FeedbackErrors      Feedback = "errors"
)

// Blind reports whether the feedback holds scores back.
func (f Feedback) Blind() bool { return f == FeedbackNone || f == FeedbackPublicShare }

// A PhaseRecord is what is stored of a phase: a period in which a task takes runs on one split.
type PhaseRecord struct {
	ID       int64
	TaskID   int64
	Position int
	Slug     string
	Split    string
	// Opens and Closes are nil where the period has no such end.
	Opens, Closes *time.Time
	// LateUntil, if set, is after Closes. Phase.LateRunsUntil says whether it holds.
	LateUntil *time.Time
	// RunsTotal and RunsPerDay are 0 where there is no limit.
	RunsTotal, RunsPerDay int
	Feedback              Feedback
	Counts                board.Rule
	Unranked              bool
	PublishedAt           *time.Time
	// RanksOnRest says that the phase, if it gives no feedback, leaves out the public share, on which teams could tune.
	RanksOnRest bool
	// GuardedSince is the earliest that the phase has been open and blind with a run in it.
	GuardedSince *time.Time
	// OrganizerTeams had an organizer in them when they sent a run, or when the phase was published.
	OrganizerTeams []int64
	CreatedAt      time.Time
}

// Blind reports whether the phase holds scores back until it is published.
func (p *PhaseRecord) Blind() bool { return p.Feedback.Blind() }

// A Phase is a PhaseRecord with its task.
type Phase struct {
	PhaseRecord
	Task *Task
	// goldWasOut is known only of a phase that has a LateUntil.
	goldWasOut bool
}

// start is when the phase opens. With no opening time, it has been open since
// it was added, or always if it came with its task.
func (p *Phase) start() time.Time {
	switch {
	case p.Opens != nil:
		return *p.Opens
	case p.CreatedAt.After(p.Task.CreatedAt):
		return p.CreatedAt
	}
	return time.Time{}
}

// Opened reports whether the opening time has come, and the phase has its split. It stays true after the phase closes.
func (p *Phase) Opened(now time.Time) bool {
	return !p.AwaitsTest() && (p.Opens == nil || !now.Before(*p.Opens))
}

// AwaitsTest reports whether the phase cannot open, because it is on a test split that the organizer has yet to give.
func (p *Phase) AwaitsTest() bool { return p.Split == corpus.Test && p.Task.AwaitsTest() }

// AwaitsPublication reports whether the phase is blind and not yet published.
func (p *Phase) AwaitsPublication() bool { return p.Blind() && p.PublishedAt == nil }

// Limited reports whether the phase has a quota.
func (p *Phase) Limited() bool { return p.RunsTotal > 0 || p.RunsPerDay > 0 }
