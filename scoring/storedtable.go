package scoring

import (
	"github.com/ddiboard/ddiboard/corpus"
)

// An Outline is the small piece of a PackedTable that is worth keeping in memory. It is never changed once made.
type Outline struct {
	packed packedOutline
	// scorer has the task's rules, and no documents.
	scorer *Scorer
}

// ReadOutline reads a PackedTable's Outline.
func ReadOutline(task corpus.Task, data []byte) (*Outline, error) {
	packed, err := decodeGob[packedOutline](data)
	if err != nil {
		return nil, err
	}
	return &Outline{packed: packed, scorer: NewScorer(task, &corpus.Split{})}, nil
}

// Size is about how many bytes the outline takes.
func (o *Outline) Size() int64 {
	size := 2000
	for _, sum := range o.packed.Sums {
		size += 100 + len(sum.Source) + 16*len(sum.Parts)
	}
	return int64(size)
}

// PartCost is about how many bytes any call on a StoredTable holds at a time, beside its result.
func (o *Outline) PartCost() int64 { return o.packed.PartCost }

// A StoredTable tells what a Table does, but has only one part of the run in memory at a time.
// It loads the documents that it needs, and matches those again.
type StoredTable struct {
	*Outline
	// Part loads one of the PackedTable's Parts.
	Part func(n int) ([]byte, error)
	// Documents loads the gold's documents at these indexes of the split, in this order.
	Documents func(positions []int) (*corpus.Split, error)
	// Keeps says whether the table has the documents inside the public share, or those outside it.
	Keeps func(shared bool) bool
}

// sums add up as the run's counts do, by source too. Their rows are not documents, so they cannot be resampled.
func (t *StoredTable) sums() *Counts {
	counts := &Counts{scorer: t.scorer}
	for _, sum := range t.packed.Sums {
		if t.Keeps(sum.Shared) {
			counts.rows = append(counts.rows, countRow{
				document: &document{Document: &corpus.Document{Source: sum.Source}},
				cells:    []cell{{match: sum.Cell.match(), units: sum.Cell.Units, n: int(sum.Cell.N)}},
			})
		}
	}
	return counts
}

// Confusion is that of the run's Counts. It loads nothing.
func (t *StoredTable) Confusion() Confusion { return t.sums().Confusion() }

// Slices are those of the run's Table.
func (t *StoredTable) Slices() ([]Slicing, error) {
	slicer := newSlicer(t.scorer)
	for n := range t.packed.Parts {
		part, err := t.part(n)
		if err != nil {
			return nil, err
		}
		gold, err := t.gold(part, t.kept(part))
		if err != nil {
			return nil, err
		}
		slicer.add(t.match(part, gold))
	}
	return slicer.slicings(t.sums()), nil
}

func (t *StoredTable) part(n int) ([]packedDocument, error) {
	data, err := t.Part(n)
	if err != nil {
		return nil, err
	}
	return decodeGob[[]packedDocument](data)
}

// kept lists the places in a part of the documents that the table has.
func (t *StoredTable) kept(part []packedDocument) []int {
	var places []int
	for place := range part {
		if t.Keeps(part[place].Shared) {
			places = append(places, place)
		}
	}
	return places
}

// gold loads the documents at some places of a part. The index of each is that place.
func (t *StoredTable) gold(part []packedDocument, places []int) ([]document, error) {
	if len(places) == 0 {
		return nil, nil
	}
	positions := make([]int, len(places))
	for i, place := range places {
		positions[i] = part[place].Position
	}
	split, err := t.Documents(positions)
	if err != nil {
		return nil, err
	}
	documents := make([]document, len(places))
	for i, gold := range split.Gold(t.scorer.task.Kind) {
		documents[i] = t.scorer.newDocument(&split.Documents[i], places[i], gold)
	}
	return documents, nil
}

// match sets a part's answers against some of its gold. The table is for its items, and has no counts.
func (t *StoredTable) match(part []packedDocument, gold []document) *Table {
	s := t.scorer
	table := &Table{Counts: &Counts{scorer: s}, details: make([]detail, len(gold))}
	for i := range gold {
		doc := &gold[i]
		answers := part[doc.index].Answers
		if answersHaveGivenMentions(&s.task) {
			answers.Mentions = doc.Mentions
		}
		table.details[i] = s.matchDocument(doc, answers)
	}
	return table
}
