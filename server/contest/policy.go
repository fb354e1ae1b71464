package contest

import (
	"fmt"
	"strings"
	"time"

	"github.com/ddiboard/ddiboard/corpus"
)

// This file is the one policy of who may see what. Each answer starts from
// "nothing", and every exception is written out.

// A Policy answers for one viewer at one moment.
type Policy struct {
	*Catalog
	Viewer Viewer
	Now    time.Time
}

// The refusals that many calls share.
var (
	ErrLogIn  = Errorf(Unauthenticated, "Log in first.")
	errNoTeam = Errorf(Forbidden, "Runs belong to teams. Create a team or join one first.")
	ErrNoRun  = Errorf(NotFound, "There is no such run, or it is not yours to see.")
)

// RequireLogin refuses visitors.
func (v Viewer) RequireLogin() error {
	if !v.LoggedIn() {
		return ErrLogIn
	}
	return nil
}

// RequireOrganizer refuses all but organizers.
func (v Viewer) RequireOrganizer() error {
	if v.Organizer {
		return nil
	}
	if !v.LoggedIn() {
		return ErrLogIn
	}
	return Errorf(Forbidden, "Only organizers may do this.")
}

// RequireTeam refuses visitors, and people without a team.
func (v Viewer) RequireTeam() error {
	if v.LoggedIn() && v.TeamID == 0 {
		return errNoTeam
	}
	return v.RequireLogin()
}

// Owns reports whether a run is of the viewer's team.
func (v Viewer) Owns(run *Run) bool { return v.TeamID != 0 && v.TeamID == run.TeamID }

// SeesTask reports whether a task, which may be nil, exists for the viewer. A draft does only for organizers.
func (policy Policy) SeesTask(t *Task) bool { return t != nil && (!t.Draft || policy.Viewer.Organizer) }

// Task finds a task that the viewer may see.
func (policy Policy) Task(slug string) (*Task, error) {
	if t := policy.TaskBySlug(slug); policy.SeesTask(t) {
		return t, nil
	}
	return nil, Errorf(NotFound, "There is no task %.60q.", slug)
}

// Phase finds a phase that the viewer may see. With no slug it is the task's default.
func (policy Policy) Phase(taskSlug, slug string) (*Phase, error) {
	t, err := policy.Task(taskSlug)
	if err != nil {
		return nil, err
	}
	if slug == "" {
		return t.DefaultPhase(policy.Now), nil
	}
	if p := t.PhaseBySlug(slug); p != nil {
		return p, nil
	}
	return nil, Errorf(NotFound, "Task %s has no phase %.60q.", t.Slug, slug)
}

// GoldHidden reports whether a blind phase, in any task, keeps from the viewer what
// follows from this split's gold alone: its label counts, the baselines' runs,
// and errors.
func (policy Policy) GoldHidden(t *Task, split string) bool {
	return !policy.Viewer.Organizer && len(t.HiddenBy[split]) > 0
}

// DownloadBlocked reports whether a blind phase, in any task, keeps the whole split from the viewer.
func (policy Policy) DownloadBlocked(t *Task, split string) bool {
	return !policy.Viewer.Organizer && t.BlockedBy[split] != nil
}

// SeesGold reports whether the viewer may download a split with its labels.
func (policy Policy) SeesGold(t *Task, split string) bool {
	return !policy.DownloadBlocked(t, split) && (split != corpus.Test || policy.Viewer.Organizer || t.GoldReleased && !policy.GoldHidden(t, split))
}

// SeesSplit reports whether a split's text is out: the test split is once its first phase has opened.
func (policy Policy) SeesSplit(t *Task, split string) bool {
	return policy.SeesGold(t, split) ||
		!policy.DownloadBlocked(t, split) && find(t.Phases, func(p *Phase) bool { return p.Split == split && p.Opened(policy.Now) }) != nil
}

// A Visibility is what one viewer may see of one phase. The zero value is nothing.
type Visibility struct {
	// Portion is the documents on which scores show. Empty means no scores.
	Portion Portion
	// HiddenSince, if set, hides the score of every run that arrived from then on.
	HiddenSince time.Time
	Baselines   bool
	// errors says that the gold shows beside a run's answers.
	errors bool
	// TotalsOnly hides scores by source and by slice, which would tell which documents the portion has.
	TotalsOnly bool
	// Note explains to users what is hidden.
	Note string
}

const whyBlind = "This phase is blind: scores and ranks stay hidden until the organizers publish them."

// Visibility works out what the viewer may see of a phase's results.
func (policy Policy) Visibility(p *Phase) Visibility {
	if policy.Viewer.Organizer {
		return Visibility{Portion: p.FinalPortion(), Baselines: true, errors: true}
	}
	var seen Visibility
	switch {
	case !p.AwaitsPublication():
		seen.Portion = p.FinalPortion()
	case p.Feedback == FeedbackPublicShare:
		seen.Portion = Share
		seen.Note = "These scores are on a public share of about 30% of the documents. Final ranks will use the rest."
	case p.FinalPortion() == Rest:
		return Visibility{Note: whyBlind + " They will be on the documents outside the public share, since teams could tune on it."}
	default:
		return Visibility{Note: whyBlind}
	}
	if !policy.GoldHidden(p.Task, p.Split) {
		seen.Baselines = true
		seen.errors = p.Feedback == FeedbackErrors || p.Task.GoldReleased
	}
	// A blind phase would be no secret if its runs could be scored next door. Publish has seen to that already.
	share := seen.Note
	if !seen.Baselines && !p.AwaitsPublication() {
		seen.Note = "A blind phase on the same documents hides the baselines until it is published."
		if p.Feedback == FeedbackErrors || p.Task.GoldReleased {
			seen.Note += " A run's errors wait too."
		}
	}
	for _, blind := range p.Task.HiddenBy[p.Split] {
		since := blind.BlindSince()
		if blind != p && p.PublishedAt == nil && blind.underWay(policy.Now) && (seen.HiddenSince.IsZero() || since.Before(seen.HiddenSince)) {
			seen.HiddenSince = since
			seen.Note = strings.TrimSpace(fmt.Sprintf("%s A blind phase on the same documents is under way (%s, %s). "+
				"Any run sent since it began gets its score when that is published.", share, blind.Task.Slug, blind.Slug))
		}
	}
	if seen.Portion != Whole && policy.HidesShare(p.Task) {
		seen.TotalsOnly = true
		seen.Note = strings.TrimSpace(seen.Note + " Scores by source and slice would tell which documents are in the share, so they wait.")
	}
	return seen
}

// HidesShare reports whether the viewer must not learn which documents are in a task's public
// share. That lasts until every phase that ranks without the share is published.
func (policy Policy) HidesShare(t *Task) bool {
	secret := find(t.Phases, func(p *Phase) bool { return p.AwaitsPublication() && p.FinalPortion() == Rest }) != nil
	return secret && !policy.Viewer.Organizer
}

// ShowsScore reports whether a run's score shows.
func (seen Visibility) ShowsScore(run *Run) bool {
	if run.Baseline != "" {
		return seen.Portion != "" && seen.Baselines
	}
	return seen.Portion != "" && (seen.HiddenSince.IsZero() || run.CreatedAt.Before(seen.HiddenSince))
}

// SeesRun reports whether a run exists for the viewer. A rival's does only while it is on the board.
func (policy Policy) SeesRun(seen Visibility, run *Run) bool {
	return policy.Viewer.Organizer || policy.Viewer.Owns(run) || seen.ShowsScore(run) && run.State == RunScored
}

// Permissions say what a viewer may do with a run beyond seeing it.
type Permissions struct {
	// ReadFile covers anything that quotes the file. SeeErrors shows its answers beside the gold.
	ReadFile, SeeErrors bool
	// These are for the run's own team.
	Edit, Choose, Withdraw bool
}

// ReadPermissions says whether the viewer may read a run's file and see its errors. Their access to the
// task matters only for a baseline's run, which lists the test split's pairs or mentions.
func (policy Policy) ReadPermissions(seen Visibility, run *Run, access Access) Permissions {
	readFile := policy.Viewer.Organizer || policy.Viewer.Owns(run)
	if !readFile && run.Baseline != "" {
		readFile = seen.ShowsScore(run) && access.Admitted && policy.SeesSplit(policy.TaskByID(run.TaskID), run.Split)
	}
	return Permissions{ReadFile: readFile, SeeErrors: readFile && seen.errors && seen.ShowsScore(run)}
}

// seesVersion reports whether the viewer may see results under a gold. A correction is the organizers' until it is in force.
func (policy Policy) seesVersion(gold *Gold) bool {
	return policy.Viewer.Organizer || gold.State == GoldCurrent || gold.State == GoldPast
}
