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
			least := leastHead(a[inA.end:], b[inB.end:], compare)
			inA = groupAt(a, inA.end, least, compare)
			inB = groupAt(b, inB.end, least, compare)
			if !yield(inA, inB) {
				return
			}
		}
	}
}

// leastHead returns the lesser of two lists' first items. One list may be empty.
func leastHead[T any](a, b []T, compare func(x, y *T) int) *T {
	if len(a) == 0 {
		return &b[0]
	}
	if len(b) == 0 || compare(&a[0], &b[0]) <= 0 {
		return &a[0]
	}
	return &b[0]
}

// groupAt takes the items from start on, as long as they equal key.
func groupAt[T any](list []T, start int, key *T, compare func(x, y *T) int) group {
	end := start
	for end < len(list) && compare(&list[end], key) == 0 {
		end++
	}
	return group{start, end}
}
