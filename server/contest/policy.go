package contest

import (
	"slices"
	"time"

	"github.com/ddiboard/ddiboard/corpus"
)

// This file is the one policy of who may see what: campaigns, tasks, splits, gold and runs.
// It goes on in visibility.go, for a phase's scores, and in access.go, for terms and enrolment.

// A Policy answers for one viewer at one moment.
type Policy struct {
	*Catalog
	Viewer Viewer
	Now    time.Time
}

// SeesCampaign reports whether a campaign, which may be nil, exists for the viewer.
func (policy Policy) SeesCampaign(c *Campaign) bool {
	return c != nil && (!c.Private || policy.Role(c).Inside)
}

// Campaign finds a campaign that the viewer may see. With no slug it is the home campaign.
func (policy Policy) Campaign(slug string) (*Campaign, error) {
	if c := policy.CampaignBySlug(slug); policy.SeesCampaign(c) {
		return c, nil
	}
	return nil, Errorf(NotFound, "There is no campaign %.60q.", slug)
}

// SeesTask reports whether a task, which may be nil, exists for the viewer. A draft does only for organizers.
func (policy Policy) SeesTask(t *Task) bool {
	switch {
	case t == nil:
		return false
	case t.Draft:
		return policy.Organizes(t)
	}
	return policy.SeesCampaign(t.Campaign)
}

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

// GoldHidden reports whether a blind phase, in any task of its campaign, keeps from the viewer what
// follows from this split's gold alone: its label counts, the baselines' runs,
// and errors.
func (policy Policy) GoldHidden(t *Task, split string) bool {
	return !policy.Organizes(t) && len(t.HiddenBy[split]) > 0
}

// DownloadBlocked reports whether a blind phase, in any task of its campaign, keeps the whole split from the viewer.
func (policy Policy) DownloadBlocked(t *Task, split string) bool {
	return !policy.Organizes(t) && t.BlockedBy[split] != nil
}

// SeesGold reports whether the viewer may download a split with its labels.
func (policy Policy) SeesGold(t *Task, split string) bool {
	switch {
	case policy.Organizes(t):
		return true
	case policy.DownloadBlocked(t, split):
		return false
	case split != corpus.Test:
		return true
	case policy.GoldHidden(t, split):
		return false
	}
	return t.GoldReleased
}

// SeesSplit reports whether a split's text is out: the test split is once its first phase has opened.
func (policy Policy) SeesSplit(t *Task, split string) bool {
	switch {
	case policy.SeesGold(t, split):
		return true
	case policy.DownloadBlocked(t, split):
		return false
	}
	return slices.ContainsFunc(t.Phases, func(p *Phase) bool { return p.Split == split && p.Opened(policy.Now) })
}

// SeesRun reports whether a run exists for the viewer. A rival's does only while it is on the board.
func (policy Policy) SeesRun(seen Visibility, run *Run) bool {
	switch {
	case policy.Organizes(policy.TaskByID(run.TaskID)), policy.Owns(run):
		return true
	case run.State != RunScored:
		return false
	}
	return seen.ShowsScore(run)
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
	if !policy.readsFile(seen, run, access) {
		return Permissions{}
	}
	return Permissions{ReadFile: true, SeeErrors: seen.errors && seen.ShowsScore(run)}
}

func (policy Policy) readsFile(seen Visibility, run *Run, access Access) bool {
	switch {
	case policy.Organizes(policy.TaskByID(run.TaskID)), policy.Owns(run):
		return true
	case run.Baseline == "":
		return false
	case !seen.ShowsScore(run), !access.Admitted:
		return false
	}
	return policy.SeesSplit(policy.TaskByID(run.TaskID), run.Split)
}

// seesVersion reports whether the viewer may see results under a gold.
// A correction is the organizers' until it is in force.
func (policy Policy) seesVersion(gold *Gold) bool {
	return gold.State == GoldCurrent || gold.State == GoldPast || policy.Organizes(policy.TaskByID(gold.TaskID))
}
