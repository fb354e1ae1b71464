package runs

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/ddiboard/ddiboard/scoring"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/scores"
)

var (
	errScoreHidden  = contest.Errorf(contest.Forbidden, "This run's score is hidden for now.")
	errErrorsHidden = contest.Errorf(contest.Forbidden, "Errors would show the gold, or another team's answers. "+
		"They show for your own runs, in a phase with error feedback.")
)

// Breakdown returns the confusion matrix and slices of a run whose score the viewer may see.
func (s *Service) Breakdown(ctx context.Context, v contest.Viewer, id int64, q Query) (*contest.Breakdown, error) {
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
	breakdown := &contest.Breakdown{Confusion: table.Confusion(), Slices: []scoring.Slicing{}}
	if seen.TotalsOnly {
		return breakdown, nil
	}
	breakdown.Slices, err = table.Slices()
	if err != nil {
		return nil, err
	}
	return breakdown, nil
}

func (s *Service) mistakes(
	ctx context.Context, v contest.Viewer, id int64, filter scoring.Filter,
) (*contest.Phase, *scores.ErrorList, error) {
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
	if filter.Kind != "" && !slices.Contains(scoring.ErrorKinds(p.Task.Spec), filter.Kind) {
		return nil, nil, contest.Errorf(contest.Invalid, "This task has no errors of the kind %.40q.", filter.Kind)
	}
	table, err := s.scores.Table(req, p.Task, p.Task.Gold(p.Split), id, seen.Portion)
	if err != nil {
		return nil, nil, err
	}
	return p, new(table.Errors(filter)), nil
}

// Errors lists a run's errors, where the viewer may see gold.
func (s *Service) Errors(
	ctx context.Context, v contest.Viewer, id int64, filter scoring.Filter, page int,
) (*contest.Errors, error) {
	p, mistakes, err := s.mistakes(ctx, v, id, filter)
	if err != nil {
		return nil, err
	}
	sources := p.Task.Gold(p.Split).Stats.BySource
	list := &contest.Errors{Kinds: scoring.ErrorKinds(p.Task.Spec), Sources: slices.Sorted(maps.Keys(sources))}
	if p.Task.Kind.Typed() {
		list.Labels = p.Task.Spec.Types
	}
	list.Errors, list.Paging, err = mistakes.Page(page)
	if err != nil {
		return nil, err
	}
	return list, nil
}

// ErrorsCSV is all the pages of Errors.
func (s *Service) ErrorsCSV(
	ctx context.Context, v contest.Viewer, id int64, filter scoring.Filter,
) (*contest.Stream, error) {
	_, mistakes, err := s.mistakes(ctx, v, id, filter)
	if err != nil {
		return nil, err
	}
	name := fmt.Sprintf("run-%d-errors.csv", id)
	return &contest.Stream{Name: name, ContentType: "text/csv; charset=utf-8", Write: mistakes.WriteCSV}, nil
}
