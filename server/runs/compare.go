package runs

import (
	"context"

	"github.com/ddiboard/ddiboard/scoring"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/scores"
	"github.com/ddiboard/ddiboard/server/state"
)

// Compare tests two runs on the same documents.
func (s *Service) Compare(ctx context.Context, v contest.Viewer, idA, idB int64) (*contest.Comparison, error) {
	req, phaseA, a, err := s.readRun(ctx, v, idA)
	if err != nil {
		return nil, err
	}
	phaseB, b, err := findRun(req, idB)
	if err != nil {
		return nil, err
	}
	if a.TaskID != b.TaskID || a.Split != b.Split {
		return nil, contest.Errorf(contest.Invalid, "These runs are not on the same split of the same task.")
	}
	// A baseline's run is in every phase, so it takes the other run's.
	if a.Baseline != "" {
		phaseA = phaseB
	} else if b.Baseline != "" {
		phaseB = phaseA
	}
	seenA, seenB := req.Visibility(phaseA), req.Visibility(phaseB)
	if !seenA.ShowsScore(a) || !seenB.ShowsScore(b) {
		return nil, errScoreHidden
	}
	if seenA.Portion != seenB.Portion {
		return nil, contest.Errorf(contest.Invalid, "These runs' phases score different documents.")
	}

	t := phaseA.Task
	key, err := s.scores.AnswerKey(req, t, t.Gold(a.Split))
	if err != nil {
		return nil, err
	}
	countsA, err := s.scores.Counts(req, key, idA, seenA.Portion)
	if err != nil {
		return nil, err
	}
	countsB, err := s.scores.Counts(req, key, idB, seenB.Portion)
	if err != nil {
		return nil, err
	}
	result := &contest.Comparison{Comparison: scoring.Compare(scoring.RankingMeasure(t.Spec), countsA, countsB)}
	result.RunA, _, err = s.describeRun(req, phaseA, a)
	if err != nil {
		return nil, err
	}
	result.RunB, _, err = s.describeRun(req, phaseB, b)
	if err != nil {
		return nil, err
	}
	result.Changes, err = s.contrast(req, t, key, result.RunA, result.RunB)
	if err != nil {
		return nil, err
	}
	return result, nil
}

// contrast lists what run a fixes and breaks against run b. It is nil unless the viewer may see the errors of both.
func (s *Service) contrast(
	req *state.Request, t *contest.Task, key *scores.AnswerKey, a, b contest.RunView,
) (*scoring.Changes, error) {
	if !a.Can.SeeErrors || !b.Can.SeeErrors {
		return nil, nil
	}
	// Errors quote the corpus, so its terms apply.
	access, err := req.Access(t)
	if err != nil {
		return nil, err
	}
	if !access.Admitted {
		return nil, nil
	}
	tableA, err := s.scores.Table(req, key, a.ID, a.Portion)
	if err != nil {
		return nil, err
	}
	tableB, err := s.scores.Table(req, key, b.ID, b.Portion)
	if err != nil {
		return nil, err
	}
	return new(scoring.Contrast(tableA, tableB)), nil
}
