package corpus

import (
	"cmp"
	"slices"
	"strings"
)

// compareMentions is the order of the text. Type and id decide between mentions in one place.
func compareMentions(a, b Mention) int {
	if order := slices.CompareFunc(a.Spans, b.Spans, compareSpans); order != 0 {
		return order
	}
	return cmp.Or(strings.Compare(strings.ToLower(a.Type), strings.ToLower(b.Type)), compareMentionIDs(a, b))
}

func compareMentionIDs(a, b Mention) int { return compareIDs(a.ID, b.ID) }

// pairOrder compares pairs by their earlier mention, and then by their later one.
func (s *Sentence) pairOrder(order func(a, b Mention) int) func(a, b Pair) int {
	sorted := make([]int, len(s.Mentions))
	for i := range sorted {
		sorted[i] = i
	}
	slices.SortStableFunc(sorted, func(a, b int) int { return order(s.Mentions[a], s.Mentions[b]) })
	rank := make([]int, len(sorted))
	for place, mention := range sorted {
		rank[mention] = place
	}
	return func(a, b Pair) int {
		a1, a2, b1, b2 := rank[a.E1], rank[a.E2], rank[b.E1], rank[b.E2]
		return cmp.Or(min(a1, a2)-min(b1, b2), max(a1, a2)-max(b1, b2))
	}
}

const digits = "0123456789"

// compareIDs takes numbers by their value, so that d2 comes before d10.
func compareIDs(a, b string) int {
	for a != "" && b != "" {
		numberA, numberB := leadingNumber(a), leadingNumber(b)
		step := 1
		if numberA != "" && numberB != "" {
			if len(numberA) != len(numberB) {
				return len(numberA) - len(numberB)
			}
			step = len(numberA)
		}
		if order := strings.Compare(a[:step], b[:step]); order != 0 {
			return order
		}
		a, b = a[step:], b[step:]
	}
	return len(a) - len(b)
}

func leadingNumber(text string) string {
	end := 0
	for end < len(text) && '0' <= text[end] && text[end] <= '9' {
		end++
	}
	return text[:end]
}
