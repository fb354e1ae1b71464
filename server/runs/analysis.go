package runs

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/ddiboard/ddiboard/scoring"
	"github.com/ddiboard/ddiboard/server/contest"
)

var (
	errScoreHidden  = contest.Errorf(contest.Forbidden, "This run's score is hidden for now.")
	errErrorsHidden = contest.Errorf(contest.Forbidden, "Errors would show the gold, or another team's answers. They show for your own runs, in a phase with error feedback.")
)

// Breakdown returns the confusion matrix and slices of a run whose score the viewer may see.
func (s *Service) Breakdown(ctx context.Context, v contest.Viewer, id int64) (*contest.Breakdown, error) {
	return s.BreakdownOn(ctx, v, id, Query{})
}

// BreakdownOn is the Breakdown of the score that GetOn returns.
func (s *Service) BreakdownOn(ctx context.Context, v contest.Viewer, id int64, q Query) (*contest.Breakdown, error) {
	req, err := s.state.Read(ctx, v)
	if err != nil {
		return nil, err
	}
	p, run, err := findRunIn(req, q.Phase, id)
	if err != nil {
		return nil, err
	}
	gold, err := req.GoldVersion(p, q.Gold)
	if err != nil {
		return nil, err
	}
	seen := req.Visibility(p)
	if !seen.ShowsScore(run) {
		return nil, errScoreHidden
	}
	table, err := s.scores.Table(req, p.Task, gold, id, seen.Portion)
	if err != nil {
		return nil, err
	}
	if seen.TotalsOnly {
		return &contest.Breakdown{Confusion: table.Confusion(), Slices: []scoring.Slicing{}}, nil
	}
	return &contest.Breakdown{Confusion: table.Confusion(), Slices: table.Slices()}, nil
}

func (s *Service) mistakes(ctx context.Context, v contest.Viewer, id int64, filter scoring.Filter) (*contest.Phase, []scoring.Mistake, error) {
	req, p, run, err := s.readRun(ctx, v, id)
	if err != nil {
		return nil, nil, err
	}
	seen := req.Visibility(p)
	can, err := req.Permissions(seen, run)
	if err != nil {
		return nil, nil, err
	}
	if !can.SeeErrors {
		return nil, nil, errErrorsHidden
	}
	// Errors quote the corpus, so its terms apply.
	if err := req.RequireAccess(p.Task); err != nil {
		return nil, nil, err
	}
	if filter.Kind != "" && !slices.Contains(scoring.ErrorKinds(p.Task.Kind), filter.Kind) {
		return nil, nil, contest.Errorf(contest.Invalid, "This task has no errors of the kind %.40q.", filter.Kind)
	}
	table, err := s.scores.Table(req, p.Task, p.Task.Gold(p.Split), id, seen.Portion)
	if err != nil {
		return nil, nil, err
	}
	return p, table.Errors(filter), nil
}

// Errors lists a run's errors, where the viewer may see gold.
func (s *Service) Errors(ctx context.Context, v contest.Viewer, id int64, filter scoring.Filter, page int) (*contest.Errors, error) {
	p, mistakes, err := s.mistakes(ctx, v, id, filter)
	if err != nil {
		return nil, err
	}
	list := &contest.Errors{Kinds: scoring.ErrorKinds(p.Task.Kind), Labels: p.Task.Spec.Types, Sources: slices.Sorted(maps.Keys(p.Task.Gold(p.Split).Stats.BySource))}
	mistakes, list.Paging = contest.PageOf(mistakes, page, contest.PageSize)
	list.Errors = append([]scoring.Mistake{}, mistakes...)
	return list, nil
}

// ErrorsCSV is all the pages of Errors.
func (s *Service) ErrorsCSV(ctx context.Context, v contest.Viewer, id int64, filter scoring.Filter) (*contest.File, error) {
	p, mistakes, err := s.mistakes(ctx, v, id, filter)
	if err != nil {
		return nil, err
	}
	var data bytes.Buffer
	err = scoring.WriteErrors(&data, p.Task.Kind, mistakes)
	return &contest.File{Name: fmt.Sprintf("run-%d-errors.csv", id), ContentType: "text/csv; charset=utf-8", Data: data.Bytes()}, err
}

// Compare tests two runs on the same documents.
func (s *Service) Compare(ctx context.Context, v contest.Viewer, idA, idB int64) (*contest.Comparison, error) {
	req, pA, a, err := s.readRun(ctx, v, idA)
	if err != nil {
		return nil, err
	}
	pB, b, err := findRun(req, idB)
	if err != nil {
		return nil, err
	}
	if a.TaskID != b.TaskID || a.Split != b.Split {
		return nil, contest.Errorf(contest.Invalid, "These runs are not on the same split of the same task.")
	}
	// A baseline's run is in every phase, so it takes the other run's.
	if a.Baseline != "" {
		pA = pB
	} else if b.Baseline != "" {
		pB = pA
	}
	seenA, seenB := req.Visibility(pA), req.Visibility(pB)
	if !seenA.ShowsScore(a) || !seenB.ShowsScore(b) {
		return nil, errScoreHidden
	}
	if seenA.Portion != seenB.Portion {
		return nil, contest.Errorf(contest.Invalid, "These runs' phases score different documents.")
	}
	tables, err := s.scores.AvailableTables(req, pA.Task, pA.Task.Gold(a.Split), seenA.Portion, []int64{idA, idB})
	if err != nil {
		return nil, err
	}
	if len(tables) < 2 {
		return nil, contest.ErrScoreKept
	}
	measure := scoring.RankingMeasure(pA.Task.Spec)
	result := &contest.Comparison{Comparison: scoring.Compare(measure, tables[0].Counts, tables[1].Counts)}
	canA, err := req.Permissions(seenA, a)
	if err != nil {
		return nil, err
	}
	canB, err := req.Permissions(seenB, b)
	if err != nil {
		return nil, err
	}
	if canA.SeeErrors && canB.SeeErrors && req.RequireAccess(pA.Task) == nil {
		result.Changes = new(scoring.Contrast(tables[0], tables[1]))
	}
	var errA, errB error
	result.RunA, _, errA = s.describeRun(req, pA, a)
	result.RunB, _, errB = s.describeRun(req, pB, b)
	return result, cmp.Or(errA, errB)
}
