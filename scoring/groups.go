package scoring

import "iter"

// A group is the items from start up to end of a list.
type group struct{ start, end int }

// groups walks two sorted lists together. It yields the items of each that are
// equal by compare, in order. One of the two groups may be empty.
func groups[T any](a, b []T, compare func(x, y *T) int) iter.Seq2[group, group] {
	return func(yield func(group, group) bool) {
		var inA, inB group
		for inA.end < len(a) || inB.end < len(b) {
			inA.start, inB.start = inA.end, inB.end
			// order is that of the two lists' next items. An empty list comes last.
			order := -1
			if inA.end == len(a) {
				order = 1
			} else if inB.end < len(b) {
				order = compare(&a[inA.end], &b[inB.end])
			}
			if order <= 0 {
				inA.end = endOfGroup(a, inA.start, compare)
			}
			if order >= 0 {
				inB.end = endOfGroup(b, inB.start, compare)
			}
			if !yield(inA, inB) {
				return
			}
		}
	}
}

// endOfGroup is the index of the first item that differs from the one at start.
func endOfGroup[T any](list []T, start int, compare func(x, y *T) int) int {
	end := start + 1
	for end < len(list) && compare(&list[end], &list[start]) == 0 {
		end++
	}
	return end
}
