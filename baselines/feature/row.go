package feature

import (
	"iter"
	"math"
)

// A Row is a sparse vector, whose entries are in no order and have few different values. It
// starts with the bits of those values. Each entry then is a column and the index of its value,
// in four bytes: rows are most of what a training holds. No column repeats.
type Row []uint32

const (
	valueBits = 5
	// rowValues is how many values a row has room for, which is one for each group at least.
	rowValues = 1 << valueBits
	// maxColumns is far more than a vocabulary reaches in any likely memory.
	maxColumns = 1 << (32 - valueBits)
)

// NewRow returns a row of no entries, with room for so many. They may have these values, of which there are up to 32.
func NewRow(values []float32, entries int) Row {
	row := make(Row, rowValues, rowValues+entries)
	for i, value := range values {
		row[i] = math.Float32bits(value)
	}
	return row
}

// Append adds an entry, whose value is the one at this index in those that NewRow was given.
func (r Row) Append(column int32, value int) Row {
	return append(r, uint32(column)<<valueBits|uint32(value))
}

// Len is the number of entries.
func (r Row) Len() int { return max(len(r)-rowValues, 0) }

// All yields each entry's column and value. A nil row has none.
func (r Row) All() iter.Seq2[int32, float32] {
	return func(yield func(int32, float32) bool) {
		if r == nil {
			return
		}
		values := (*[rowValues]uint32)(r)
		for _, entry := range r[rowValues:] {
			if !yield(int32(entry>>valueBits), math.Float32frombits(values[entry%rowValues])) {
				return
			}
		}
	}
}

// Dot is the product of the row with a weight for each column.
func (r Row) Dot(weights []float32) float32 {
	var sum float32
	for column, value := range r.All() {
		// The conversion forbids a fused multiply-add, which rounds differently on arm64.
		sum += float32(weights[column] * value)
	}
	return sum
}

// renumber gives the columns new numbers, in place, and leaves out those whose number is below 0.
func (r Row) renumber(numbers []int32) Row {
	if r == nil {
		return nil
	}
	kept := r[:rowValues]
	for _, entry := range r[rowValues:] {
		if column := numbers[entry>>valueBits]; column >= 0 {
			kept = kept.Append(column, int(entry%rowValues))
		}
	}
	return kept
}
