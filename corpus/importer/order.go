package importer

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/ddiboard/ddiboard/corpus"
)

// compareSpans orders mentions by where they lie.
func compareSpans(a, b corpus.Mention) int {
	return slices.CompareFunc(a.Spans, b.Spans, corpus.Span.Compare)
}

// compareMentions is the order of the text. Type and id decide between mentions in one place.
func compareMentions(a, b corpus.Mention) int {
	if order := compareSpans(a, b); order != 0 {
		return order
	}
	return cmp.Or(
		strings.Compare(strings.ToLower(a.Type), strings.ToLower(b.Type)),
		compareMentionIDs(a, b),
		strings.Compare(a.Type, b.Type),
		strings.Compare(a.Text, b.Text),
	)
}

func compareMentionIDs(a, b corpus.Mention) int { return compareIDs(a.ID, b.ID) }

// pairOrder compares pairs by their earlier mention, and then by their later one.
func pairOrder(s *corpus.Sentence, order func(a, b corpus.Mention) int) func(a, b corpus.Pair) int {
	sorted := indices(len(s.Mentions))
	slices.SortStableFunc(sorted, func(a, b int) int { return order(s.Mentions[a], s.Mentions[b]) })
	rank := make([]int, len(sorted))
	for place, mention := range sorted {
		rank[mention] = place
	}
	return func(a, b corpus.Pair) int {
		a1, a2 := rank[a.E1], rank[a.E2]
		b1, b2 := rank[b.E1], rank[b.E2]
		return cmp.Or(min(a1, a2)-min(b1, b2), max(a1, a2)-max(b1, b2))
	}
}

// A sortKey is what nearly always settles a draft's place.
type sortKey struct {
	source, id, name string
	// opening is the start of its first sentence.
	opening string
	// place is where the present split has it, if that is known.
	place int64
	known bool
}

func (b *builder) sortKeyOf(d *draft) sortKey {
	const openingBytes = 32
	key := sortKey{source: d.Source, id: d.ID, name: d.Name}
	if len(d.Sentences) > 0 {
		text := d.Sentences[0].Text
		key.opening = strings.Clone(text[:min(len(text), openingBytes)])
	}
	key.place, key.known = b.present.placeOf(d)
	return key
}

// sort owes nothing to the order of files, or of the documents in one. Known documents keep their known order.
func (p *part) sort(keys []sortKey) {
	slices.SortFunc(p.order, func(i, j int) int {
		a, b := keys[i], keys[j]
		order := cmp.Or(strings.Compare(a.source, b.source), compareIDs(a.id, b.id), compareIDs(a.name, b.name),
			strings.Compare(a.opening, b.opening))
		if order != 0 {
			return order
		}
		return slices.CompareFunc(p.drafts.At(i).Sentences, p.drafts.At(j).Sentences, compareSentences)
	})
	keepOrder(p.order, func(i int) (int64, bool) { return keys[i].place, keys[i].known })
}

func compareSentences(a, b corpus.Sentence) int {
	return cmp.Or(strings.Compare(a.Text, b.Text), compareIDs(a.ID, b.ID))
}

// sortNumberedSentences orders sentences whose ids differ in their numbers
// alone. Other ids do not tell the order of the text, so the file's stands.
func (d *draft) sortNumberedSentences() {
	if d.whole != nil {
		return
	}
	pattern := func(s corpus.Sentence) string {
		return strings.Join(strings.FieldsFunc(s.ID, unicode.IsDigit), "#")
	}
	for _, sentence := range d.Sentences {
		if sentence.ID == "" || pattern(sentence) != pattern(d.Sentences[0]) {
			return
		}
	}
	order := indices(len(d.Sentences))
	slices.SortStableFunc(order, func(a, b int) int { return compareIDs(d.Sentences[a].ID, d.Sentences[b].ID) })
	d.reorderSentences(order)
}

// reorderSentences takes the sentences' indices in their new order.
func (d *draft) reorderSentences(order []int) {
	sentences := make([]corpus.Sentence, len(order))
	moved := make([]int, len(order))
	for to, from := range order {
		sentences[to] = d.Sentences[from]
		moved[from] = to
	}
	d.Sentences = sentences
	for i := range d.relations {
		d.relations[i].Sentence = moved[d.relations[i].Sentence]
	}
}

// keepOrder sorts the items that have a known place among themselves. The others stay where they are.
func keepOrder[T any](items []T, placeOf func(T) (place int64, known bool)) {
	type placed struct {
		item  T
		place int64
	}
	var slots []int
	var known []placed
	for i, item := range items {
		if place, ok := placeOf(item); ok {
			slots = append(slots, i)
			known = append(known, placed{item, place})
		}
	}
	slices.SortStableFunc(known, func(a, b placed) int { return cmp.Compare(a.place, b.place) })
	for i, slot := range slots {
		items[slot] = known[i].item
	}
}

func indices(n int) []int {
	all := make([]int, n)
	for i := range all {
		all[i] = i
	}
	return all
}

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
