package scoring

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"sort"
	"strconv"
	"strings"

	"github.com/ddiboard/ddiboard/corpus"
)

// A Slicing divides the ranking measure by one property of the items. The
// counts of its slices sum to the total, and an empty slice is left out.
type Slicing struct {
	// Name is fit for a heading, such as "Words between the drugs".
	Name   string          `json:"name"`
	Slices []NamedMeasures `json:"slices"`
}

// Slices divides the table by source, by the number of words between the two
// drugs (in an entities task, in the name), and by the number of drugs in the sentence.
func (t *Table) Slices() []Slicing {
	if t.scorer.task.Kind.AsksRelations() {
		return []Slicing{
			t.sourceSlicing(),
			t.byRange("Words between the drugs", []int{0, 3, 6, 11, 21}, wordsBetween),
			t.byRange("Drugs in the sentence", []int{2, 3, 4, 6, 10}, mentionsInSentence),
		}
	}
	return []Slicing{
		t.sourceSlicing(),
		t.byRange("Words in the name", []int{1, 2, 3}, nameLengths),
		t.byRange("Drugs in the sentence", []int{0, 1, 2, 3, 6}, mentionsInSentence),
	}
}

func (t *Table) sourceSlicing() Slicing {
	results := map[string]Measures{}
	for source, part := range t.bySource() {
		results[cmp.Or(source, "unnamed")] = part.Ranking()
	}
	slicing := Slicing{Name: "Source"}
	for _, source := range slices.Sorted(maps.Keys(results)) {
		slicing.add(source, results[source])
	}
	return slicing
}

// byRange slices by a number that each side of an item has. Each range
// starts at one of the bounds, and the last has no end.
func (t *Table) byRange(name string, bounds []int, numbers func(item) (gold, predicted int)) Slicing {
	parts := make([]tally, len(bounds))
	part := func(n int) *tally {
		after, _ := slices.BinarySearch(bounds, n+1)
		return &parts[max(0, after-1)]
	}
	for it := range t.items() {
		gold, predicted := numbers(it)
		t.scorer.ranking.addCell(cell{match: it.match, n: 1}, part(gold), part(predicted))
	}
	slicing := Slicing{Name: name}
	for i, low := range bounds {
		label := strconv.Itoa(low)
		if i == len(bounds)-1 {
			label += " or more"
		} else if high := bounds[i+1] - 1; high > low {
			label = fmt.Sprintf("%d to %d", low, high)
		}
		slicing.add(label, parts[i].measures())
	}
	return slicing
}

func (s *Slicing) add(name string, m Measures) {
	if m.TP+m.FP+m.FN > 0 {
		s.Slices = append(s.Slices, NamedMeasures{name, m})
	}
}

func wordsBetween(it item) (gold, predicted int) {
	place := it.place()
	e1, e2 := place.first, place.second
	if len(e1) == 0 || len(e2) == 0 {
		return 0, 0
	}
	gap := corpus.Span{Start: min(e1[len(e1)-1].End, e2[len(e2)-1].End), End: max(e1[0].Start, e2[0].Start)}
	n := wordCount(spanText(place.text, gap))
	return n, n
}

func nameLengths(it item) (gold, predicted int) {
	place := it.place()
	return wordCount(spanText(place.text, place.first...)), wordCount(spanText(place.text, place.second...))
}

func mentionsInSentence(it item) (gold, predicted int) {
	firstOf := func(sentence int) int {
		mentions := it.document.Mentions
		return sort.Search(len(mentions), func(i int) bool { return mentions[i].Sentence >= sentence })
	}
	sentence := it.place().sentence
	n := firstOf(sentence+1) - firstOf(sentence)
	return n, n
}

// wordCount counts what lies between spaces, punctuation on its own aside.
func wordCount(text string) int {
	n := 0
	for word := range strings.FieldsSeq(text) {
		if strings.ContainsFunc(word, isWordCharacter) {
			n++
		}
	}
	return n
}
