package runs

import (
	"context"

	"github.com/ddiboard/ddiboard/scoring"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/scores"
	"github.com/ddiboard/ddiboard/server/state"
)

// A Comparison is the test of two runs, and the way to where they differ.
type Comparison struct {
	scoring.Comparison
	RunA, RunB contest.RunView
	// Changes is nil unless the viewer may see the errors of both runs.
	Changes *Changes
}

// Changes are scoring.Changes that are built only as they are read.
type Changes struct{ Fixed, Broken scores.ErrorList }

// Compare tests two runs on the same documents.
func (s *Service) Compare(ctx context.Context, v contest.Viewer, idA, idB int64) (*Comparison, error) {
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
	gold := t.Gold(a.Split)
	test, err := s.test(req, t, gold, idA, idB, seenA.Portion)
	if err != nil {
		return nil, err
	}
	result := &Comparison{Comparison: test}
	result.RunA, _, err = s.describeRun(req, phaseA, a)
	if err != nil {
		return nil, err
	}
	result.RunB, _, err = s.describeRun(req, phaseB, b)
	if err != nil {
		return nil, err
	}
	result.Changes, err = s.contrast(req, t, gold, result.RunA, result.RunB)
	if err != nil {
		return nil, err
	}
	return result, nil
}

func (s *Service) test(
	req *state.Request, t *contest.Task, gold *contest.Gold, idA, idB int64, portion contest.Portion,
) (scoring.Comparison, error) {
	key, release, err := s.scores.HoldKey(req, t, gold, 2*scores.CountsCost(t, gold))
	if err != nil {
		return scoring.Comparison{}, err
	}
	defer release()
	a, err := s.scores.Counts(req, key, idA, portion)
	if err != nil {
		return scoring.Comparison{}, err
	}
	b, err := s.scores.Counts(req, key, idB, portion)
	if err != nil {
		return scoring.Comparison{}, err
	}
	return scoring.Compare(scoring.RankingMeasure(t.Spec), a, b), nil
}

// contrast lists what run a fixes and breaks against run b. It is nil unless the viewer may see the errors of both.
func (s *Service) contrast(
	req *state.Request, t *contest.Task, gold *contest.Gold, a, b contest.RunView,
) (*Changes, error) {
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
	tableA, err := s.scores.Table(req, t, gold, a.ID, a.Portion)
	if err != nil {
		return nil, err
	}
	tableB, err := s.scores.Table(req, t, gold, b.ID, b.Portion)
	if err != nil {
		return nil, err
	}
	return &Changes{Fixed: tableB.ErrorsNotIn(tableA), Broken: tableA.ErrorsNotIn(tableB)}, nil
}
