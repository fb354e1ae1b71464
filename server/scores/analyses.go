package scores

import (
	"fmt"
	"io"

	"github.com/ddiboard/ddiboard/internal/memory"
	"github.com/ddiboard/ddiboard/scoring"
	"github.com/ddiboard/ddiboard/scoring/report"
	"github.com/ddiboard/ddiboard/server/cache"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/state"
)

// analyses keeps what is small, but takes a whole split to work out.
type analyses struct {
	outlines *cache.Sized[tableKey, outlined]
	slices   *cache.Sized[tableName, []scoring.Slicing]
	spreads  *cache.Sized[listName, scoring.Spread]
	// hardest is by the names of the runs' tables, and the share.
	hardest *cache.Sized[string, []scoring.HardPlace]
	// splits is by the id of a gold.
	splits *cache.Sized[int64, report.Split]
}

func newAnalyses(budget *memory.Budget) analyses {
	return analyses{
		outlines: cache.NewSized[tableKey, outlined](budget),
		slices:   cache.NewSized[tableName, []scoring.Slicing](budget),
		spreads:  cache.NewSized[listName, scoring.Spread](budget),
		hardest:  cache.NewSized[string, []scoring.HardPlace](budget),
		splits:   cache.NewSized[int64, report.Split](budget),
	}
}

// entrySize is about what a cache spends on an entry, in bytes.
const entrySize = 600

// Confusion returns the run's confusion matrix.
func (t *Table) Confusion() scoring.Confusion { return t.stored.Confusion() }

// Slices returns the run's slices, which are shared and must not be changed.
func (t *Table) Slices() ([]scoring.Slicing, error) {
	return t.keeper.analyses.slices.Get(t.req.Ctx, t.name, func() (all []scoring.Slicing, size int64, err error) {
		err = scan([]*Table{t}, 0, func(stored []*scoring.StoredTable) (err error) {
			all, err = stored[0].Slices()
			return err
		})
		for _, slicing := range all {
			size += 150 * int64(len(slicing.Slices))
		}
		return all, entrySize + size, err
	})
}

// An ErrorList is some of a run's errors.
type ErrorList struct {
	// tables are the run's and, for a comparison, the other run's.
	tables []*Table
	name   listName
}

type listName struct {
	run, other tableName
	filter     scoring.Filter
}

// Errors lists those that the filter keeps.
func (t *Table) Errors(filter scoring.Filter) ErrorList {
	return ErrorList{tables: []*Table{t}, name: listName{run: t.name, filter: filter}}
}

// ErrorsNotIn lists those that another run, under the same gold, does not make.
func (t *Table) ErrorsNotIn(other *Table) ErrorList {
	return ErrorList{tables: []*Table{t, other}, name: listName{run: t.name, other: other.name}}
}

// scan gives do the list, with its documents from the answer key.
func (l ErrorList) scan(do func(scoring.ErrorList) error) error {
	return scan(l.tables, 0, func(stored []*scoring.StoredTable) error {
		if len(stored) == 2 {
			return do(stored[0].ErrorsNotIn(stored[1]))
		}
		return do(stored[0].Errors(l.name.filter))
	})
}

// read gives do the list. Unless that must be searched, it takes its few documents from the database.
func (l ErrorList) read(do func(scoring.ErrorList) error) error {
	if l.searches() {
		return l.scan(do)
	}
	t := l.tables[0]
	release, err := t.keeper.state.Reserve(t.req.Ctx, t.stored.PartCost())
	if err != nil {
		return err
	}
	defer release()
	return do(t.stored.Errors(l.name.filter))
}

func (l ErrorList) searches() bool {
	return len(l.tables) > 1 || l.tables[0].stored.Errors(l.name.filter).Searches()
}

func (l ErrorList) spread() (scoring.Spread, error) {
	t := l.tables[0]
	if !l.searches() {
		return t.stored.Errors(l.name.filter).Spread()
	}
	return t.keeper.analyses.spreads.Get(t.req.Ctx, l.name, func() (spread scoring.Spread, size int64, err error) {
		err = l.scan(func(list scoring.ErrorList) (err error) {
			spread, err = list.Spread()
			return err
		})
		f := l.name.filter
		return spread, int64(entrySize + 8*len(spread) + len(f.Word) + len(f.Label) + len(f.Source)), err
	})
}

// Total is the length of the list.
func (l ErrorList) Total() (int, error) {
	spread, err := l.spread()
	return spread.Total(), err
}

// Page builds the errors of one page, and no others. A page past the end is empty.
func (l ErrorList) Page(page int) ([]scoring.Mistake, contest.Paging, error) {
	spread, err := l.spread()
	if err != nil {
		return nil, contest.Paging{}, err
	}
	paging := contest.PagingOf(spread.Total(), page, contest.PageSize)
	mistakes := []scoring.Mistake{}
	if paging.Page > paging.Pages || paging.Total == 0 {
		return mistakes, paging, nil
	}
	err = l.read(func(list scoring.ErrorList) (err error) {
		mistakes, err = list.Page(spread, (paging.Page-1)*contest.PageSize, contest.PageSize)
		return err
	})
	return mistakes, paging, err
}

// Each builds the errors one after the other. Memory is reserved meanwhile, so do must not wait for a client.
func (l ErrorList) Each(do func(scoring.Mistake) error) error {
	return l.scan(func(list scoring.ErrorList) error { return list.Each(do) })
}

// WriteCSV writes the whole list. Memory is reserved meanwhile, so w must not wait for a client.
func (l ErrorList) WriteCSV(w io.Writer) error {
	return l.scan(func(list scoring.ErrorList) error { return list.WriteCSV(w) })
}

// Hardest returns one page of the items that at least a share of the runs get wrong. It needs one run or more.
func Hardest(runs []*Table, share float64, page int) ([]scoring.HardItem, contest.Paging, error) {
	all, err := hardPlaces(runs, share)
	if err != nil {
		return nil, contest.Paging{}, err
	}
	places, paging := contest.PageOf(all, page, contest.PageSize)
	items := make([]scoring.HardItem, len(places))
	err = scan(runs, 0, func(stored []*scoring.StoredTable) (err error) {
		for i, place := range places {
			items[i], err = place.Item(stored)
			if err != nil {
				return err
			}
		}
		return nil
	})
	return items, paging, err
}

func hardPlaces(runs []*Table, share float64) ([]scoring.HardPlace, error) {
	name := fmt.Sprint(share)
	mistakes := 0
	for _, t := range runs {
		name += fmt.Sprint(t.name)
		total, err := t.Errors(scoring.Filter{}).Total()
		if err != nil {
			return nil, err
		}
		mistakes += total
	}
	// Each hard item is an error of that share of the runs, which bounds their number.
	const bytesToSortOne = 250
	work := int64(bytesToSortOne * float64(mistakes) / max(1, share*float64(len(runs))))
	first := runs[0]
	load := func() (places []scoring.HardPlace, size int64, err error) {
		err = scan(runs, work, func(stored []*scoring.StoredTable) (err error) {
			places, err = scoring.Hardest(stored, share)
			return err
		})
		return places, int64(entrySize + len(name) + scoring.HardPlaceSize*len(places)), err
	}
	return first.keeper.analyses.hardest.Get(first.req.Ctx, name, load)
}

// SumUp returns what the paper kit tells of a gold. It holds one document at a time.
func (k *Keeper) SumUp(req *state.Request, t *contest.Task, gold *contest.Gold) (report.Split, error) {
	return k.analyses.splits.Get(req.Ctx, gold.ID, func() (report.Split, int64, error) {
		split := report.Split{Name: gold.Split}
		for stored, err := range req.DB.Documents(gold.ID) {
			if err != nil {
				return report.Split{}, 0, err
			}
			split.Add(t.Spec.Kind, stored.Document, stored.Relations)
		}
		return split, int64(entrySize * (2 + len(split.BySource))), nil
	})
}
