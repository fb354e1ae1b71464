package scoring

import (
	"cmp"
	"errors"
	"slices"
)

// A HardItem is one that many runs get wrong, which is often an error in the gold.
type HardItem struct {
	// Mistake has the commonest of the wrong answers.
	Mistake
	// Wrong of all the Runs get the item wrong.
	Wrong int `json:"wrong"`
	Runs  int `json:"runs"`
}

// A HardPlace says where to find a HardItem, in HardPlaceSize bytes.
type HardPlace struct {
	// The mistake is the nth costly one of a run, on the document at a place in a part.
	run, part, place, nth int32
	wrong                 int32
}

// HardPlaceSize is in bytes.
const HardPlaceSize = 20

// A poll is what the runs say of one item.
type poll struct {
	HardPlace
	id, gold  string
	lastRun   int
	votes     map[class]int
	commonest class
}

// Hardest finds the items that at least a share (0 to 1) of the runs get wrong, the most often missed
// first. The runs must be under one gold, and on the same documents. It holds one part of one run at a time.
func Hardest(runs []*StoredTable, share float64) ([]HardPlace, error) {
	if len(runs) == 0 {
		return nil, nil
	}
	var hard []poll
	for n := range runs[0].packed.Parts {
		polls, err := pollPart(runs, n, share)
		if err != nil {
			return nil, err
		}
		for _, p := range polls {
			if ratio(int(p.wrong), len(runs)) >= share {
				p.votes = nil
				hard = append(hard, *p)
			}
		}
	}
	slices.SortStableFunc(hard, func(a, b poll) int {
		return cmp.Or(cmp.Compare(b.wrong, a.wrong), cmp.Compare(a.id, b.id), cmp.Compare(a.gold, b.gold))
	})
	places := make([]HardPlace, len(hard))
	for i := range hard {
		places[i] = hard[i].HardPlace
	}
	return places, nil
}

// pollPart polls those items of a part that could be hard.
func pollPart(runs []*StoredTable, n int, share float64) ([]*poll, error) {
	var gold []document
	var inOrder []*poll
	polls := map[itemKey]*poll{}
	for run, t := range runs {
		part, err := t.part(n)
		if err != nil {
			return nil, err
		}
		if run == 0 {
			gold, err = t.gold(part, t.kept(part))
			if err != nil {
				return nil, err
			}
		}
		// If none of the runs so far missed an item, those that are left may be too few.
		enoughLeft := ratio(len(runs)-run, len(runs)) >= share
		at := HardPlace{run: int32(run), part: int32(n), place: -1}
		for it := range t.match(part, gold).costly() {
			at.nth++
			if place := int32(it.document.index); place != at.place {
				at.place, at.nth = place, 0
			}
			key := it.key()
			if polls[key] == nil && enoughLeft {
				p := &poll{id: key.id, gold: it.gold.name(*it.task), lastRun: -1, votes: map[class]int{}}
				polls[key] = p
				inOrder = append(inOrder, p)
			}
			if p := polls[key]; p != nil {
				p.vote(at, it.predicted)
			}
		}
	}
	return inOrder, nil
}

func (p *poll) vote(at HardPlace, answer class) {
	// A run has one vote, even if it predicts two spurious labels in one place.
	if p.lastRun == int(at.run) {
		return
	}
	p.lastRun = int(at.run)
	wrong := p.wrong + 1
	p.votes[answer]++
	if wrong == 1 || p.votes[answer] > p.votes[p.commonest] {
		p.HardPlace, p.commonest = at, answer
	}
	p.wrong = wrong
}

// Item builds the item, given the runs in which Hardest found it.
func (at HardPlace) Item(runs []*StoredTable) (HardItem, error) {
	t := runs[at.run]
	part, err := t.part(int(at.part))
	if err != nil {
		return HardItem{}, err
	}
	gold, err := t.gold(part, []int{int(at.place)})
	if err != nil {
		return HardItem{}, err
	}
	left := at.nth
	for it := range t.match(part, gold).costly() {
		if left == 0 {
			return HardItem{it.mistake(), int(at.wrong), len(runs)}, nil
		}
		left--
	}
	return HardItem{}, errors.New("scoring: the hard item is not of these runs")
}
