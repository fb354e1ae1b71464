package crf

import "iter"

// packedColumns are the features of a token, which are most of what a training holds. Columns are
// numbered as they are met, so the common ones are low and take one unit. Others take two.
type packedColumns []uint16

// wide marks the first of two units, which has the high bits.
const wide = 1 << 15

func pack(columns []int32) packedColumns {
	units := len(columns)
	for _, column := range columns {
		if column >= wide {
			units++
		}
	}
	packed := make(packedColumns, 0, units)
	for _, column := range columns {
		if column >= wide {
			packed = append(packed, uint16(column>>16)|wide)
		}
		packed = append(packed, uint16(column))
	}
	return packed
}

func (p packedColumns) all() iter.Seq[int32] {
	return func(yield func(int32) bool) {
		for i := 0; i < len(p); i++ {
			column := int32(p[i])
			if column >= wide {
				i++
				column = (column-wide)<<16 | int32(p[i])
			}
			if !yield(column) {
				return
			}
		}
	}
}
