package tasks

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/state"
	"github.com/ddiboard/ddiboard/server/store"
	"github.com/ddiboard/ddiboard/server/taskfile"
)

// A forecast collects what an edit of a task would do beyond what it says.
type forecast struct {
	*state.Request
	// old has no id if the task is new.
	old  *contest.Task
	next *taskfile.Definition
	plan corpusPlan

	consequences []string
	// loss says that one of them destroys something for good.
	loss bool
}

func (f *forecast) tell(format string, args ...any) {
	f.consequences = append(f.consequences, fmt.Sprintf(format, args...))
}

func (f *forecast) tellLoss(format string, args ...any) {
	f.loss = true
	f.tell(format, args...)
}

// forecastEdit comes before the edit is stored.
func forecastEdit(
	req *state.Request, old *contest.Task, next *taskfile.Definition, plan corpusPlan,
) (*forecast, error) {
	f := &forecast{Request: req, old: old, next: next, plan: plan, consequences: []string{}}
	for _, p := range old.Phases {
		if err := f.storedPhase(p); err != nil {
			return nil, err
		}
	}
	for _, p := range next.Phases {
		if err := f.testPhase(p); err != nil {
			return nil, err
		}
	}
	if err := f.lateRuns(); err != nil {
		return nil, err
	}
	f.replacedCorpus()
	f.newTestSplit()
	f.newRanking()
	if err := f.admission(); err != nil {
		return nil, err
	}
	return f, nil
}

// confirm returns a stored edit's consequences. Until its sender has accepted them it refuses, which takes it back.
func (f *forecast) confirm(tx *store.Tx, edit Edit) ([]string, error) {
	sequence, err := f.SettleSequence(tx, f.old.Campaign)
	if err != nil {
		return nil, err
	}
	f.consequences = append(f.consequences, sequence.Consequences...)
	if (f.loss || sequence.Final) && edit.RefuseLoss {
		refusal := contest.Errorf(contest.Unconfirmed, "Nothing was changed, because this cannot be undone.")
		refusal.Consequences = f.consequences
		return nil, refusal
	}
	if edit.DryRun {
		return f.consequences, nil
	}
	return f.consequences, f.RequireConfirmed(f.consequences...)
}

func (f *forecast) storedPhase(p *contest.Phase) error {
	next := successor(f.next, p.Slug)
	if next == nil {
		return f.removedPhase(p)
	}
	runs, err := f.DB.CountRunsInPhase(p.ID)
	if err != nil || runs == 0 {
		return err
	}
	if p.Feedback == contest.FeedbackPublicShare && next.Feedback != p.Feedback {
		f.tellLoss("Phase %s has runs, so it can never have its public share back.", p.Slug)
	}
	if p.AwaitsPublication() && !next.Feedback.Blind() {
		f.tell("Phase %s stops being blind: everyone sees its runs' scores and ranks at once.", p.Slug)
	}
	return nil
}

func (f *forecast) removedPhase(p *contest.Phase) error {
	grants, err := f.DB.Grants(p.ID)
	if err != nil || len(grants) == 0 {
		return err
	}
	var teams []string
	for _, grant := range grants {
		teams = append(teams, f.TeamName(grant.TeamID))
	}
	f.tellLoss("Phase %s is removed, and with it the extra runs or time of %s. "+
		"To rename a phase and keep its grants, change its slug and nothing else about it.", p.Slug, someNames(teams))
	return nil
}

// testPhase tells what a phase newly gives away of the test split, or fails to keep secret.
func (f *forecast) testPhase(p taskfile.Phase) error {
	if p.Split != corpus.Test {
		return nil
	}
	was := f.old.PhaseBySlug(p.Was)
	if was != nil && was.Split != corpus.Test {
		was = nil
	}
	// Without a test split nothing is given away yet, and with one that comes late the phase is as good as new.
	if f.testGold() == nil && f.next.Corpus.Builtin == "" {
		return nil
	}
	if f.old.AwaitsTest() {
		was = nil
	}
	if p.Opens == nil && !f.old.AwaitsTest() && (was == nil || was.Opens != nil) {
		f.openedAtOnce(p)
	}
	if p.Feedback == contest.FeedbackErrors && (was == nil || was.Feedback != p.Feedback) && f.goldIsSecret() {
		f.tell("Phase %s shows teams their errors on the test split, which gives its answers away.", p.Slug)
	}
	if p.Feedback.Blind() && (was == nil || !was.Blind() || f.plan.testSplit() != nil) {
		return f.newlyBlind(p)
	}
	return nil
}

func (f *forecast) goldIsSecret() bool { return f.next.Corpus.Builtin == "" && !f.old.GoldWasReleased }

func (f *forecast) openedAtOnce(p taskfile.Phase) {
	opened := func(p *contest.Phase) bool { return p.Split == corpus.Test && p.Opened(f.Now) }
	if slices.ContainsFunc(f.old.Phases, opened) {
		return
	}
	for _, blind := range f.next.Phases {
		if blind.Split == corpus.Test && blind.Feedback.Blind() && blind.Opens != nil && blind.Opens.After(f.Now) {
			f.tell("Phase %s has no opening time, so teams get the test split before the blind phase %s opens.",
				p.Slug, blind.Slug)
			return
		}
	}
	// The form has asked for a time or a tick.
	if p.Feedback.Blind() && !f.Viewer.Form.FromPage {
		f.tell("The blind phase %s has no opening time, so the test split is out as soon as the task is.", p.Slug)
	}
}

// testGold is the one that the task will have, or nil.
func (f *forecast) testGold() *contest.Gold {
	if test := f.plan.testSplit(); test != nil {
		return &test.gold.Gold
	}
	if f.plan.imported != nil {
		return nil
	}
	return f.old.Gold(corpus.Test)
}

func (f *forecast) newlyBlind(p taskfile.Phase) error {
	gold := f.testGold()
	if t := f.MentionsOutWith(f.old.Campaign, f.next.Kind, gold); t != nil && f.next.Corpus.Builtin == "" {
		f.tell("Phase %s is blind, but the test split of %s is out and lists the gold mentions, "+
			"so teams may have the answers.", p.Slug, t.Slug)
	}
	for _, t := range f.old.Campaign.Tasks {
		if !contest.SameGold(gold, t.Gold(corpus.Test)) {
			continue
		}
		if t.GoldWasReleased {
			f.tell("Phase %s is blind, but its gold was released in task %s, so teams may have the answers.",
				p.Slug, t.Slug)
			return nil
		}
		for _, other := range t.Phases {
			if other.Split != corpus.Test || other.Feedback != contest.FeedbackErrors {
				continue
			}
			runs, err := f.DB.CountRunsInPhase(other.ID)
			if err != nil {
				return err
			}
			if runs > 0 {
				f.tell("Phase %s is blind, but phase %s of %s has shown teams their errors beside the same gold.",
					p.Slug, other.Slug, t.Slug)
				return nil
			}
		}
	}
	return nil
}

func (f *forecast) replacedCorpus() {
	if f.plan.imported == nil || !f.old.Ready() {
		return
	}
	if isCorrected(f.old) {
		f.tellLoss("The corpus is replaced, and the corrections of its gold are lost.")
	}
	if !f.old.Draft {
		f.tell("The corpus is replaced, so teams that have downloaded it must download it again.")
	}
}

func (f *forecast) newTestSplit() {
	if f.plan.test != nil && isCorrected(f.old) {
		f.tellLoss("The test split is replaced, and the corrections of its gold are lost.")
	}
	if f.plan.testSplit() == nil || f.next.Draft {
		return
	}
	opened := func(p *contest.Phase) bool { return p.Split == corpus.Test && p.Opened(f.Now) }
	if f.plan.test != nil && !f.old.Draft && slices.ContainsFunc(f.old.Phases, opened) {
		f.tell("The test split is replaced, so teams that have downloaded it must download it again.")
	}
	for _, p := range f.next.Phases {
		due := p.Opens == nil || !p.Opens.After(f.Now)
		if f.old.AwaitsTest() && p.Split == corpus.Test && due {
			f.tell("Phase %s has been waiting for the test split, so teams get that split at once.", p.Slug)
		}
	}
}

func (f *forecast) newRanking() {
	if f.plan.imported == nil && changesRanking(f.old, f.next) && !f.old.AwaitsTest() {
		f.tell("The measure that ranks changes, so the baselines leave the board until they are trained again.")
	}
}

// admission tells who loses or gains the data.
func (f *forecast) admission() error {
	if !f.old.Ready() || f.next.Draft {
		return nil
	}
	wasClosed := !f.old.Draft && f.old.Registration != contest.RegistrationOpen
	switch {
	case !wasClosed || f.next.Registration != contest.RegistrationOpen:
	case f.old.Campaign.Registration == contest.RegistrationOpen:
		f.tell("Anyone can download the data, and any team can upload, even one that you refused.")
	default:
		f.tell("All whom the campaign admits can download the data and upload, even a team that you refused here.")
	}
	runs, err := f.DB.CountRunsInTask(f.old.ID)
	if err != nil || runs == 0 {
		return err
	}
	if closesRegistration(f.old, f.next) {
		f.tell("The teams that have runs stay in, unless you refused them. " +
			"Every other team must enrol before it can go on.")
	}
	if f.next.Terms != "" && f.next.Terms != f.old.Terms {
		f.tell("Nobody can download or upload until they have accepted the new terms, even in a team that has runs.")
	}
	return nil
}

// someNames lists the first few names, and counts the rest.
func someNames(names []string) string {
	const few = 8
	names = slices.Sorted(slices.Values(names))
	if len(names) <= few {
		return strings.Join(names, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(names[:few], ", "), len(names)-few)
}
