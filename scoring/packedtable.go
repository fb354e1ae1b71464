package scoring

import (
	"bytes"
	"encoding/gob"
	"fmt"
	"slices"

	"github.com/ddiboard/ddiboard/corpus"
)

// This file has the form in which databases hold a run's table. It is gob, which goes by the names of fields.

// partSize is how many documents a part has. The parts of all runs under a gold must line up, so it never changes.
const partSize = 64

// A PackedTable is all of a Table that the gold does not tell. StoredTable reads it back.
type PackedTable struct {
	// Outline sums up the counts, and says which parts hold which errors.
	Outline []byte
	// Parts each hold the answers on some documents, in the order of their ids.
	Parts [][]byte
}

type packedOutline struct {
	Parts int
	// PartCost is about how many bytes the largest part takes, with its gold, while it is matched.
	PartCost int64
	Sums     []cellSum
}

// A cellSum adds up one cell over the documents of one source, inside or outside the public share.
type cellSum struct {
	Source string
	Shared bool
	Cell   storedCell
	// If the cell is of errors, Parts lists those that have any, and Errors how many each has.
	Parts, Errors []int
}

type packedDocument struct {
	// Position is the document's index in the split.
	Position int
	Source   string
	Shared   bool
	Errors   []storedCell
	// Answers lack the mentions that the task gives.
	Answers corpus.Annotations
}

func (c storedCell) match() match {
	return match{c.Gold, c.Predicted, differences{c.Inexact, c.Reversed, c.OtherNovelty}}
}

func (c cell) stored() storedCell {
	return storedCell{
		Gold: c.gold, Predicted: c.predicted, Units: c.units, N: uint32(c.n),
		Inexact: c.inexact, Reversed: c.reversed, OtherNovelty: c.otherNovelty,
	}
}

// Pack joins a run's counts on a whole split with the answers that they are of.
// Shared says of each document of the split whether it is in the public share.
func (c *Counts) Pack(answers corpus.Answers, shared []bool) (PackedTable, error) {
	var packed PackedTable
	sums := outliner{places: map[sumKey]int{}}
	for rows := range slices.Chunk(c.rows, partSize) {
		part := make([]packedDocument, len(rows))
		var cost int64
		for i, row := range rows {
			position := row.document.index
			doc := &part[i]
			*doc = packedDocument{Position: position, Source: row.document.Source, Shared: shared[position]}
			doc.Answers = ownAnswers(&c.scorer.task, answers[position])
			for _, cell := range row.cells {
				isError := cell.units.has(c.scorer.mainUnit) && cell.isWrong(true)
				if isError {
					doc.Errors = append(doc.Errors, cell.stored())
				}
				sums.add(doc, cell, isError)
			}
			cost += matchingCost(row.document, doc.Answers)
		}
		data, err := encodeGob(part)
		if err != nil {
			return PackedTable{}, err
		}
		packed.Parts = append(packed.Parts, data)
		sums.Parts++
		sums.PartCost = max(sums.PartCost, cost)
	}
	var err error
	packed.Outline, err = encodeGob(sums.packedOutline)
	return packed, err
}

func answersHaveGivenMentions(task *corpus.Task) bool {
	return task.GivesMentions() && !task.Kind.AsksMentions()
}

// ownAnswers leaves out what the document tells.
func ownAnswers(task *corpus.Task, answers corpus.Annotations) corpus.Annotations {
	if answersHaveGivenMentions(task) {
		answers.Mentions = nil
	}
	answers.Mentions = slices.Clone(answers.Mentions)
	for i := range answers.Mentions {
		answers.Mentions[i].ID, answers.Mentions[i].Text = "", ""
	}
	return answers
}

func matchingCost(doc *document, answers corpus.Annotations) int64 {
	mentions := len(doc.Mentions) + len(answers.Mentions)
	relations := len(doc.gold.relations) + len(answers.Relations)
	others := len(doc.Bounds) + len(doc.Pairs) + len(answers.Concepts)
	return int64(1000 + 3*len(doc.Text) + 400*(mentions+relations) + 120*others)
}

// An outliner makes an outline, part by part.
type outliner struct {
	packedOutline
	// places index the Sums.
	places map[sumKey]int
}

type sumKey struct {
	source string
	shared bool
	match  match
	units  unit
}

func (o *outliner) add(doc *packedDocument, c cell, isError bool) {
	key := sumKey{doc.Source, doc.Shared, c.match, c.units}
	place, known := o.places[key]
	if known {
		o.Sums[place].Cell.N += uint32(c.n)
	} else {
		place = len(o.Sums)
		o.places[key] = place
		o.Sums = append(o.Sums, cellSum{Source: doc.Source, Shared: doc.Shared, Cell: c.stored()})
	}
	if !isError {
		return
	}
	sum := &o.Sums[place]
	if len(sum.Parts) == 0 || sum.Parts[len(sum.Parts)-1] != o.Parts {
		sum.Parts = append(sum.Parts, o.Parts)
		sum.Errors = append(sum.Errors, 0)
	}
	sum.Errors[len(sum.Errors)-1] += c.n
}

func encodeGob[T any](value T) ([]byte, error) {
	var data bytes.Buffer
	err := gob.NewEncoder(&data).Encode(value)
	return data.Bytes(), err
}

func decodeGob[T any](data []byte) (T, error) {
	var value T
	if err := gob.NewDecoder(bytes.NewReader(data)).Decode(&value); err != nil {
		// Not wrapped, since an EOF would pass for a lost connection.
		return value, fmt.Errorf("a run's stored answers are damaged: %s", err.Error())
	}
	return value, nil
}
