package tasks

import (
	"fmt"
	"slices"

	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/state"
	"github.com/ddiboard/ddiboard/server/store"
	"github.com/ddiboard/ddiboard/server/taskfile"
)

// matchPhases returns a copy of next in which each phase's Was is the slug of the
// old phase that it continues, or empty for a new phase. A task file has no Was,
// so there a phase counts as renamed if all else about it is the same.
func matchPhases(old, next *taskfile.Definition) *taskfile.Definition {
	matched := *next
	matched.Phases = slices.Clone(next.Phases)
	free := settingsOf(old)
	claim := func(p *taskfile.Phase, slug string) {
		p.Was = ""
		if free[slug] != nil {
			p.Was = slug
			delete(free, slug)
		}
	}
	for i, p := range matched.Phases {
		claim(&matched.Phases[i], p.Was)
	}
	for i, p := range matched.Phases {
		if p.Was == "" {
			claim(&matched.Phases[i], p.Slug)
		}
	}
	added := settingsOf(next)
	for _, p := range matched.Phases {
		if p.Was != "" {
			delete(added, p.Slug)
		}
	}
	for i, p := range matched.Phases {
		from, to := phasesSetAs(free, added[p.Slug]), phasesSetAs(added, added[p.Slug])
		if len(from) == 1 && len(to) == 1 {
			claim(&matched.Phases[i], from[0])
		}
	}
	return &matched
}

func phasesSetAs(phases map[string][]string, settings []string) (slugs []string) {
	for slug, own := range phases {
		if slices.Equal(own, settings) {
			slugs = append(slugs, slug)
		}
	}
	return slugs
}

// successor returns what a matched definition makes of a stored phase, or nil if it removes it.
func successor(d *taskfile.Definition, slug string) *taskfile.Phase {
	for i := range d.Phases {
		if d.Phases[i].Was == slug {
			return &d.Phases[i]
		}
	}
	return nil
}

// checkPhases refuses to change what runs or a publication have fixed.
func checkPhases(req *state.Request, t *contest.Task, d *taskfile.Definition) error {
	for _, old := range t.Phases {
		runs, err := req.DB.CountRunsInPhase(old.ID)
		if err != nil {
			return err
		}
		switch next := successor(d, old.Slug); {
		case next != nil && old.PublishedAt != nil && !endsAs(old, *next):
			return contest.Errorf(contest.Conflict,
				"Phase %s is published, so its times, its feedback and its ranking cannot change. "+
					"Add a new phase instead.", old.Slug)
		case runs == 0:
		case next == nil || next.Slug != old.Slug || next.Split != old.Split:
			return contest.Errorf(contest.Conflict,
				"Phase %s has runs, so it cannot be removed, renamed or moved to another split. "+
					"Close it instead.", old.Slug)
		case next.Feedback == contest.FeedbackPublicShare && old.Feedback != contest.FeedbackPublicShare:
			const problem = "Phase %s has runs that were not scored on a public share. Add a new phase instead."
			return contest.Errorf(contest.Conflict, problem, old.Slug)
		}
	}
	return nil
}

// endsAs reports whether a definition leaves alone all that decided the phase's final board.
func endsAs(p *contest.Phase, d taskfile.Phase) bool {
	return p.Feedback == d.Feedback && p.Counts == d.Counts && p.Unranked == d.Unranked &&
		sameTime(p.Opens, d.Opens.Stored()) && sameTime(p.Closes, d.Closes.Stored()) &&
		sameTime(p.LateUntil, d.LateUntil.Stored())
}

func definePhases(req *state.Request, tx *store.Tx, t *contest.Task, d *taskfile.Definition) error {
	if err := freeSlugs(tx, t, d); err != nil {
		return err
	}
	testToCome := d.Corpus.Builtin == "" && len(d.Corpus.Test) == 0
	for position, p := range d.Phases {
		if p.Feedback == contest.FeedbackPublicShare && len(t.Share) == 0 && !testToCome {
			const problem = "Phase %s: a public share needs a corpus with at least two test documents."
			return contest.Errorf(contest.Invalid, problem, p.Slug)
		}
		row := contest.PhaseRecord{TaskID: t.ID, CreatedAt: req.Now}
		if old := t.PhaseBySlug(p.Was); old != nil {
			row = old.PhaseRecord
		}
		row.Slug, row.Position, row.Split = p.Slug, position, p.Split
		row.Opens, row.Closes, row.LateUntil = p.Opens.Stored(), p.Closes.Stored(), p.LateUntil.Stored()
		row.RunsTotal, row.RunsPerDay = limitOf(p.RunsTotal), limitOf(p.RunsPerDay)
		row.Feedback, row.Counts, row.Unranked = p.Feedback, p.Counts, p.Unranked
		if err := tx.SavePhase(&row); err != nil {
			return err
		}
	}
	return nil
}

// freeSlugs deletes the phases that are removed, and takes the slugs from those that are renamed, so that two can swap.
func freeSlugs(tx *store.Tx, t *contest.Task, d *taskfile.Definition) error {
	for _, old := range t.Phases {
		var err error
		if next := successor(d, old.Slug); next == nil {
			err = tx.DeletePhase(old.ID)
		} else if next.Slug != old.Slug {
			row := old.PhaseRecord
			row.Slug = fmt.Sprint("#", row.ID)
			err = tx.SavePhase(&row)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
