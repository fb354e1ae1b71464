package contest

import (
	"fmt"
	"strings"
	"time"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/server/store"
)

// This file is the one policy of who may see what. Each answer starts from
// "nothing", and every exception is written out.

var (
	errLogIn  = Errorf(Unauthenticated, "Log in first.")
	errNoTeam = Errorf(Forbidden, "Runs belong to teams. Create a team or join one first.")
	errNoRun  = Errorf(NotFound, "There is no such run, or it is not yours to see.")
)

// RequireLogin refuses visitors.
func (v Viewer) RequireLogin() error {
	if !v.LoggedIn() {
		return errLogIn
	}
	return nil
}

// RequireOrganizer refuses all but organizers.
func (v Viewer) RequireOrganizer() error {
	if v.Organizer {
		return nil
	}
	if !v.LoggedIn() {
		return errLogIn
	}
	return Errorf(Forbidden, "Only organizers may do this.")
}

func (v Viewer) requireTeam() error {
	if v.LoggedIn() && v.TeamID == 0 {
		return errNoTeam
	}
	return v.RequireLogin()
}

func (v Viewer) owns(run *store.Run) bool { return v.TeamID != 0 && v.TeamID == run.TeamID }

func (s *scene) seesTask(t *task) bool { return t != nil && (!t.Draft || s.viewer.Organizer) }

// task finds a task that the viewer may see.
func (s *scene) task(slug string) (*task, error) {
	if t := s.taskBySlug(slug); s.seesTask(t) {
		return t, nil
	}
	return nil, Errorf(NotFound, "There is no task %.60q.", slug)
}

// phase finds a phase that the viewer may see. With no slug it is the task's default.
func (s *scene) phase(taskSlug, slug string) (*phase, error) {
	t, err := s.task(taskSlug)
	if err != nil {
		return nil, err
	}
	if slug == "" {
		return t.defaultPhase(s.now), nil
	}
	if p := t.phaseBySlug(slug); p != nil {
		return p, nil
	}
	return nil, Errorf(NotFound, "Task %s has no phase %.60q.", t.Slug, slug)
}

// sealed reports whether a blind phase, in any task, keeps from the viewer what
// follows from this split's gold alone: its label counts, the baselines' runs,
// and errors.
func (s *scene) sealed(t *task, split string) bool {
	return !s.viewer.Organizer && len(t.guards[split]) > 0
}

// withholds reports whether a blind phase, in any task, keeps the whole split from the viewer.
func (s *scene) withholds(t *task, split string) bool {
	return !s.viewer.Organizer && t.withheld[split] != nil
}

// seesGold reports whether the viewer may download a split with its labels.
func (s *scene) seesGold(t *task, split string) bool {
	return !s.withholds(t, split) && (split != corpus.Test || s.viewer.Organizer || t.GoldReleased && !s.sealed(t, split))
}

// seesSplit reports whether a split's text is out: the test split is once its first phase has opened.
func (s *scene) seesSplit(t *task, split string) bool {
	return s.seesGold(t, split) ||
		!s.withholds(t, split) && find(t.phases, func(p *phase) bool { return p.Split == split && p.opened(s.now) }) != nil
}

// A sight is what one viewer may see of one phase. The zero value is nothing.
type sight struct {
	// portion is the documents on which scores show. Empty means no scores.
	portion store.Portion
	// frozen, if set, hides the score of every run that arrived from then on.
	frozen    time.Time
	baselines bool
	// errors says that the gold shows beside a run's answers.
	errors bool
	// totalsOnly hides scores by source and by slice, which would tell which documents the portion has.
	totalsOnly bool
	// why explains to users what is hidden.
	why string
}

const whyBlind = "This phase is blind: scores and ranks stay hidden until the organizers publish them."

func (s *scene) sight(p *phase) sight {
	if s.viewer.Organizer {
		return sight{portion: p.finalPortion(), baselines: true, errors: true}
	}
	var seen sight
	switch {
	case !p.held():
		seen.portion = p.finalPortion()
	case p.Feedback == store.FeedbackPublicShare:
		seen.portion = store.Share
		seen.why = "These scores are on a public share of about 30% of the documents. Final ranks will use the rest."
	case p.finalPortion() == store.Rest:
		return sight{why: whyBlind + " They will be on the documents outside the public share, since teams could tune on it."}
	default:
		return sight{why: whyBlind}
	}
	if !s.sealed(p.task, p.Split) {
		seen.baselines = true
		seen.errors = p.Feedback == store.FeedbackErrors || p.task.GoldReleased
	}
	// A blind phase would be no secret if its runs could be scored next door. Publish has seen to that already.
	share := seen.why
	if !seen.baselines && !p.held() {
		seen.why = "A blind phase on the same documents hides the baselines until it is published."
		if p.Feedback == store.FeedbackErrors || p.task.GoldReleased {
			seen.why += " A run's errors wait too."
		}
	}
	for _, blind := range p.task.guards[p.Split] {
		since := blind.guardedSince()
		if blind != p && p.PublishedAt == nil && blind.underWay(s.now) && (seen.frozen.IsZero() || since.Before(seen.frozen)) {
			seen.frozen = since
			seen.why = strings.TrimSpace(fmt.Sprintf("%s A blind phase on the same documents is under way (%s, %s). "+
				"Any run sent since it began gets its score when that is published.", share, blind.task.Slug, blind.Slug))
		}
	}
	if seen.portion != store.Whole && s.hidesShare(p.task) {
		seen.totalsOnly = true
		seen.why = strings.TrimSpace(seen.why + " Scores by source and slice would tell which documents are in the share, so they wait.")
	}
	return seen
}

// hidesShare reports whether the viewer must not learn which documents are in a task's public
// share. That lasts until every phase that ranks without the share is published.
func (s *scene) hidesShare(t *task) bool {
	secret := find(t.phases, func(p *phase) bool { return p.held() && p.finalPortion() == store.Rest }) != nil
	return secret && !s.viewer.Organizer
}

// score reports whether a run's score shows.
func (seen sight) score(run *store.Run) bool {
	if run.Baseline != "" {
		return seen.portion != "" && seen.baselines
	}
	return seen.portion != "" && (seen.frozen.IsZero() || run.CreatedAt.Before(seen.frozen))
}

// seesRun reports whether a run exists for the viewer. A rival's does only while it is on the board.
func (s *scene) seesRun(seen sight, run *store.Run) bool {
	return s.viewer.Organizer || s.viewer.owns(run) || seen.score(run) && run.State == store.RunScored
}

// seesAnswers reports whether the viewer may read a run's file, or anything that quotes it.
// A baseline's lists the test split's pairs or mentions, so it is out only when that split is.
func (s *scene) seesAnswers(seen sight, run *store.Run) bool {
	return s.viewer.Organizer || s.viewer.owns(run) ||
		run.Baseline != "" && seen.score(run) && s.admitToSplit(s.taskByID(run.TaskID), run.Split) == nil
}

// seesErrors reports whether the viewer may see a run's answers beside the gold.
func (s *scene) seesErrors(seen sight, run *store.Run) bool {
	return seen.errors && seen.score(run) && s.seesAnswers(seen, run)
}

// seesVersion reports whether the viewer may see results under a gold. A correction is the organizers' until it is in force.
func (s *scene) seesVersion(gold *store.Gold) bool {
	return s.viewer.Organizer || gold.State == store.GoldCurrent || gold.State == store.GoldPast
}
