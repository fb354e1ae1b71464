package contest

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/ddiboard/ddiboard/scoring"
	"github.com/ddiboard/ddiboard/server/store"
)

var (
	errScoreHidden  = Errorf(Forbidden, "This run's score is hidden for now.")
	errErrorsHidden = Errorf(Forbidden, "Errors would show the gold, or another team's answers. They show for your own runs, in a phase with error feedback.")
)

// A Breakdown is a score in more detail. It holds only sums.
type Breakdown struct {
	Confusion scoring.Confusion `json:"confusion"`
	Slices    []scoring.Slicing `json:"slices"`
}

// Breakdown returns the confusion matrix and slices of a run whose score the viewer may see.
func (c *Contest) Breakdown(ctx context.Context, v Viewer, id int64) (*Breakdown, error) {
	return c.BreakdownOn(ctx, v, id, RunQuery{})
}

// BreakdownOn is the Breakdown of the score that RunOn returns.
func (c *Contest) BreakdownOn(ctx context.Context, v Viewer, id int64, q RunQuery) (*Breakdown, error) {
	s, err := c.look(ctx, v)
	if err != nil {
		return nil, err
	}
	p, run, err := s.runIn(q.Phase, id)
	if err != nil {
		return nil, err
	}
	gold, err := s.goldVersion(p, q.Gold)
	if err != nil {
		return nil, err
	}
	seen := s.sight(p)
	if !seen.score(run) {
		return nil, errScoreHidden
	}
	table, err := s.table(p.task, gold, id, seen.portion)
	if err != nil {
		return nil, err
	}
	if seen.totalsOnly {
		return &Breakdown{table.Confusion(), []scoring.Slicing{}}, nil
	}
	return &Breakdown{table.Confusion(), table.Slices()}, nil
}

// Errors is one page of a run's errors, with what they can be filtered by.
type Errors struct {
	Errors []scoring.Mistake `json:"errors"`
	Paging
	Kinds   []scoring.ErrorKind `json:"-"`
	Labels  []string            `json:"-"`
	Sources []string            `json:"-"`
}

func (c *Contest) mistakes(ctx context.Context, v Viewer, id int64, filter scoring.Filter) (*phase, []scoring.Mistake, error) {
	s, p, run, err := c.lookAtRun(ctx, v, id)
	if err != nil {
		return nil, nil, err
	}
	seen := s.sight(p)
	if !s.seesErrors(seen, run) {
		return nil, nil, errErrorsHidden
	}
	// Errors quote the corpus, so its terms apply.
	if err := s.admit(p.task); err != nil {
		return nil, nil, err
	}
	if filter.Kind != "" && !slices.Contains(scoring.ErrorKinds(p.task.Kind), filter.Kind) {
		return nil, nil, Errorf(Invalid, "This task has no errors of the kind %.40q.", filter.Kind)
	}
	table, err := s.table(p.task, p.task.gold(p.Split), id, seen.portion)
	if err != nil {
		return nil, nil, err
	}
	return p, table.Errors(filter), nil
}

// Errors lists a run's errors, where the viewer may see gold.
func (c *Contest) Errors(ctx context.Context, v Viewer, id int64, filter scoring.Filter, page int) (*Errors, error) {
	p, mistakes, err := c.mistakes(ctx, v, id, filter)
	if err != nil {
		return nil, err
	}
	list := &Errors{Kinds: scoring.ErrorKinds(p.task.Kind), Labels: p.task.Spec.Types, Sources: sortedKeys(p.task.gold(p.Split).Stats.BySource)}
	mistakes, list.Paging = PageOf(mistakes, page, PageSize)
	list.Errors = append([]scoring.Mistake{}, mistakes...)
	return list, nil
}

// ErrorsCSV is all the pages of Errors.
func (c *Contest) ErrorsCSV(ctx context.Context, v Viewer, id int64, filter scoring.Filter) (*File, error) {
	p, mistakes, err := c.mistakes(ctx, v, id, filter)
	if err != nil {
		return nil, err
	}
	var data bytes.Buffer
	err = scoring.WriteErrors(&data, p.task.Kind, mistakes)
	return &File{fmt.Sprintf("run-%d-errors.csv", id), "text/csv; charset=utf-8", data.Bytes()}, err
}

// A Comparison sets two runs side by side.
type Comparison struct {
	scoring.Comparison
	RunA Run `json:"run_a"`
	RunB Run `json:"run_b"`
	// Changes is present only where the viewer may see the errors of both runs.
	Changes *scoring.Changes `json:"changes,omitempty"`
}

// Compare tests two runs on the same documents.
func (c *Contest) Compare(ctx context.Context, v Viewer, idA, idB int64) (*Comparison, error) {
	s, pA, a, err := c.lookAtRun(ctx, v, idA)
	if err != nil {
		return nil, err
	}
	pB, b, err := s.run(idB)
	if err != nil {
		return nil, err
	}
	if a.TaskID != b.TaskID || a.Split != b.Split {
		return nil, Errorf(Invalid, "These runs are not on the same split of the same task.")
	}
	// A baseline's run is in every phase, so it takes the other run's.
	if a.Baseline != "" {
		pA = pB
	} else if b.Baseline != "" {
		pB = pA
	}
	seenA, seenB := s.sight(pA), s.sight(pB)
	if !seenA.score(a) || !seenB.score(b) {
		return nil, errScoreHidden
	}
	if seenA.portion != seenB.portion {
		return nil, Errorf(Invalid, "These runs' phases score different documents.")
	}
	tables, err := s.availableTables(pA.task, pA.task.gold(a.Split), seenA.portion, []int64{idA, idB})
	if err != nil {
		return nil, err
	}
	if len(tables) < 2 {
		return nil, ErrScoreKept
	}
	result := &Comparison{Comparison: scoring.Compare(tables[0], tables[1])}
	if s.seesErrors(seenA, a) && s.seesErrors(seenB, b) && s.admit(pA.task) == nil {
		result.Changes = new(scoring.Contrast(tables[0], tables[1]))
	}
	var errA, errB error
	result.RunA, _, errA = s.describeRun(pA, a)
	result.RunB, _, errB = s.describeRun(pB, b)
	return result, cmp.Or(errA, errB)
}

// nearlyAll is the share of teams that must miss an item for it to be suspect.
const nearlyAll = 0.9

// HardItems lists for organizers what nearly every one of a phase's leading teams gets wrong.
func (c *Contest) HardItems(ctx context.Context, v Viewer, taskSlug, phaseSlug string, page int) ([]scoring.HardItem, Paging, error) {
	s, p, err := c.lookAtPhase(ctx, v, taskSlug, phaseSlug)
	if err = cmp.Or(v.RequireOrganizer(), err); err != nil || !p.task.ready() {
		return nil, Paging{}, err
	}
	gold := p.task.gold(p.Split)
	index, err := s.index(gold)
	if err != nil {
		return nil, Paging{}, err
	}
	var leading []int64
	for _, r := range s.rank(index, p, s.sight(p), false).rows {
		if r.run.Baseline == "" && len(leading) < markedRuns {
			leading = append(leading, r.run.ID)
		}
	}
	tables, err := s.availableTables(p.task, gold, store.Whole, leading)
	if err != nil || len(tables) < 2 {
		return nil, Paging{}, err
	}
	items, paging := PageOf(scoring.Hardest(tables, nearlyAll), page, PageSize)
	return items, paging, nil
}
