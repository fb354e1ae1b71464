package contest

import (
	"time"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/server/store"
)

// This file says on which documents a phase ranks.

// finalPortion is the documents that decide the ranks.
func (p *phase) finalPortion() store.Portion {
	if p.Feedback == store.FeedbackPublicShare || p.Feedback == store.FeedbackNone && p.RanksOnRest {
		return store.Rest
	}
	return store.Whole
}

// choosingPortion is the documents on which a team's best run is chosen.
func (p *phase) choosingPortion() store.Portion {
	if p.Feedback == store.FeedbackPublicShare {
		return store.Share
	}
	return p.finalPortion()
}

// shareShownSince is when teams could first tune on a task's public share, or nil if they never can.
// Runs count as well as phases, since a phase's times and feedback may have been edited since.
func (s *scene) shareShownSince(t *task) (*time.Time, error) {
	since, err := s.db.FirstScoredOnShare(t.ID)
	if err != nil {
		return nil, err
	}
	for _, p := range t.phases {
		if p.Feedback == store.FeedbackPublicShare && (since == nil || p.guardedSince().Before(*since)) {
			since = new(p.guardedSince())
		}
	}
	return since, nil
}

// phasesToSwitch returns the phases whose RanksOnRest is wrong, with it put right. A phase with no
// feedback ranks on the rest if teams can tune on the share before it closes. A published one stays as it is.
func (s *scene) phasesToSwitch(t *task) ([]store.Phase, error) {
	since, err := s.shareShownSince(t)
	if err != nil {
		return nil, err
	}
	var switched []store.Phase
	for _, p := range t.phases {
		afterShare := since != nil && (p.Closes == nil || since.Before(*p.Closes))
		onRest := afterShare && p.Feedback == store.FeedbackNone && p.Split == corpus.Test
		if p.PublishedAt == nil && p.RanksOnRest != onRest {
			row := p.Phase
			row.RanksOnRest = onRest
			switched = append(switched, row)
		}
	}
	return switched, nil
}
