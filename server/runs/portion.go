package runs

import (
	"cmp"
	"time"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/state"
)

// shareShownSince is when teams could first tune on a task's public share, or nil if they never can.
// Runs count as well as phases, since a phase's times and feedback may have been edited since.
func shareShownSince(req *state.Request, t *contest.Task) (*time.Time, error) {
	since, err := req.DB.FirstScoredOnShare(t.ID)
	if err != nil {
		return nil, err
	}
	for _, p := range t.Phases {
		if p.Feedback == contest.FeedbackPublicShare && (since == nil || p.BlindSince().Before(*since)) {
			since = new(p.BlindSince())
		}
	}
	return since, nil
}

// phasesToSwitch returns the phases whose RanksOnRest is wrong, with it put right. A phase with no
// feedback ranks on the rest if teams can tune on the share before it closes. A published one stays as it is.
func phasesToSwitch(req *state.Request, t *contest.Task) ([]contest.PhaseRecord, error) {
	since, err := shareShownSince(req, t)
	if err != nil {
		return nil, err
	}
	var switched []contest.PhaseRecord
	for _, p := range t.Phases {
		ends := cmp.Or(p.LateUntil, p.Closes)
		afterShare := since != nil && (ends == nil || since.Before(*ends))
		onRest := afterShare && p.Feedback == contest.FeedbackNone && p.Split == corpus.Test
		if p.PublishedAt == nil && p.RanksOnRest != onRest {
			row := p.PhaseRecord
			row.RanksOnRest = onRest
			switched = append(switched, row)
		}
	}
	return switched, nil
}
