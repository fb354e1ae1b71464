package scoring

import (
	"io"
	"iter"
)

// An ErrorList is some of a stored run's errors, in the order of Table.Errors. It builds only those that are asked for.
type ErrorList struct {
	table  *StoredTable
	filter Filter
	// other, if set, is a run whose own errors are left out.
	other *StoredTable
}

// Errors lists those that the filter keeps.
func (t *StoredTable) Errors(f Filter) ErrorList { return ErrorList{table: t, filter: f} }

// ErrorsNotIn lists one side of Contrast: the errors that another run, under the same gold, does not make.
func (t *StoredTable) ErrorsNotIn(other *StoredTable) ErrorList {
	return ErrorList{table: t, other: other}
}

// A Spread says how many errors of a list each part holds.
type Spread []int

// Total is the length of the list.
func (s Spread) Total() int {
	total := 0
	for _, n := range s {
		total += n
	}
	return total
}

// Searches reports whether only the documents can tell how long the list is. Otherwise Spread loads nothing.
func (l ErrorList) Searches() bool { return l.other != nil || l.filter.word() != "" }

// Spread counts the list.
func (l ErrorList) Spread() (Spread, error) {
	spread := l.atMost()
	if !l.Searches() {
		return spread, nil
	}
	for n, most := range spread {
		if most == 0 {
			continue
		}
		items, _, err := l.inPart(n, 0, most)
		if err != nil {
			return nil, err
		}
		spread[n] = 0
		for range items {
			spread[n]++
		}
	}
	return spread, nil
}

// atMost is the spread as far as the outline tells it.
func (l ErrorList) atMost() Spread {
	spread := make(Spread, l.table.packed.Parts)
	for _, sum := range l.table.packed.Sums {
		if l.mayHave(sum.Source, sum.Shared, sum.Cell) {
			for i, n := range sum.Parts {
				spread[n] += sum.Errors[i]
			}
		}
	}
	return spread
}

func (l ErrorList) mayHave(source string, shared bool, errors storedCell) bool {
	return l.table.Keeps(shared) && l.filter.keepsMatch(&l.table.scorer.task, source, errors.match())
}

// Page builds up to size errors, after the first skip. The spread is the list's.
func (l ErrorList) Page(spread Spread, skip, size int) ([]Mistake, error) {
	page := []Mistake{}
	for n, count := range spread {
		if len(page) == size {
			break
		}
		if skip >= count {
			skip -= count
			continue
		}
		items, skipped, err := l.inPart(n, skip, size-len(page))
		if err != nil {
			return nil, err
		}
		for it := range items {
			if skipped < skip {
				skipped++
			} else if len(page) < size {
				page = append(page, it.mistake())
			}
		}
		skip = 0
	}
	return page, nil
}

// Each builds the errors one after the other, until do fails.
func (l ErrorList) Each(do func(Mistake) error) error {
	for n, most := range l.atMost() {
		if most == 0 {
			continue
		}
		items, _, err := l.inPart(n, 0, most)
		if err != nil {
			return err
		}
		for it := range items {
			if err := do(it.mistake()); err != nil {
				return err
			}
		}
	}
	return nil
}

// WriteCSV is WriteErrors for the whole list.
func (l ErrorList) WriteCSV(w io.Writer) error {
	return writeErrors(w, l.table.scorer.task, l.Each)
}

// inPart yields a stretch of the list's errors in one part, which includes the size of them that
// follow the first skip. The stretch begins after the first skipped.
func (l ErrorList) inPart(n, skip, size int) (items iter.Seq[item], skipped int, err error) {
	part, err := l.table.part(n)
	if err != nil {
		return nil, 0, err
	}
	places, skipped := l.documentsFor(part, skip, size)
	gold, err := l.table.gold(part, places)
	if err != nil {
		return nil, 0, err
	}
	table := l.table.match(part, gold)
	if l.other == nil {
		return table.kept(l.filter), skipped, nil
	}
	otherPart, err := l.other.part(n)
	if err != nil {
		return nil, 0, err
	}
	return table.notIn(l.other.match(otherPart, gold)), skipped, nil
}

// documentsFor lists the places of the documents that inPart must load.
func (l ErrorList) documentsFor(part []packedDocument, skip, size int) (places []int, skipped int) {
	seen := 0
	for place, doc := range part {
		before := seen
		for _, errors := range doc.Errors {
			if l.mayHave(doc.Source, doc.Shared, errors) {
				seen += int(errors.N)
			}
		}
		switch {
		case seen == before:
		case l.Searches():
			places = append(places, place)
		case seen <= skip:
			skipped = seen
		case before < skip+size:
			places = append(places, place)
		}
	}
	return places, skipped
}
