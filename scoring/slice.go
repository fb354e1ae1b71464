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
	// Name is fit for a heading, such as "Words between the mentions".
	Name   string          `json:"name"`
	Slices []NamedMeasures `json:"slices"`
}

// Slices divides the table by source, by a length or frequency of each item, and by how crowded its surroundings are.
func (t *Table) Slices() []Slicing {
	slicer := newSlicer(t.scorer)
	slicer.add(t)
	return slicer.slicings(t.Counts)
}

// A slicer adds up the slices of a run, whose documents it may be given a few at a time.
type slicer struct{ own, crowding *ranges }

func newSlicer(s *Scorer) slicer {
	task := &s.task
	mentions := task.Words().Mentions
	var own, crowding *ranges
	switch counted := s.ranking.unitIn(task.Kind); {
	case counted == conceptUnit:
		own = byRange("Mentions of the concept", []int{0, 1, 2, 3, 6}, conceptFrequency)
	case counted == mentionUnit:
		own = byRange("Words in the name", []int{1, 2, 3}, nameLengths)
	case task.Kind.RelatesConcepts():
		own = byRange("Words between the nearest mentions", []int{0, 6, 11, 21, 51}, wordsBetweenConcepts)
	default:
		own = byRange("Words between the "+mentions, []int{0, 3, 6, 11, 21}, wordsBetween)
	}
	switch {
	case task.RunningText || isOfConcepts(task):
		crowding = byRange(capitalized(mentions)+" in the document", []int{0, 10, 20, 40, 80}, mentionsInDocument)
	case task.Kind.AsksRelations():
		crowding = byRange(capitalized(mentions)+" in the sentence", []int{0, 2, 3, 4, 6, 10}, mentionsInSentence)
	default:
		crowding = byRange(capitalized(mentions)+" in the sentence", []int{0, 1, 2, 3, 6}, mentionsInSentence)
	}
	return slicer{own, crowding}
}

func (s slicer) add(t *Table) {
	ranking := t.scorer.ranking
	for it := range t.items(ranking.unitIn(t.scorer.task.Kind)) {
		s.own.add(it, ranking)
		s.crowding.add(it, ranking)
	}
}

// slicings takes the counts of all that was added.
func (s slicer) slicings(whole *Counts) []Slicing {
	return []Slicing{whole.sourceSlicing(), s.own.slicing(whole.scorer), s.crowding.slicing(whole.scorer)}
}

func (c *Counts) sourceSlicing() Slicing {
	results := map[string]Measures{}
	for source, part := range c.bySource() {
		results[cmp.Or(source, "unnamed")] = part.Ranking()
	}
	slicing := Slicing{Name: "Source"}
	for _, source := range slices.Sorted(maps.Keys(results)) {
		slicing.add(source, results[source])
	}
	return slicing
}

// unmentioned stands for a distance between concepts of which one has no mention in the gold.
const unmentioned = -1

// ranges slice by a number that each side of an item has. Each range
// starts at one of the bounds, and the last has no end.
type ranges struct {
	name    string
	bounds  []int
	numbers func(item) (gold, predicted int)
	// matches are counted for each range, and last for what is unmentioned.
	matches []map[match]int
}

func byRange(name string, bounds []int, numbers func(item) (gold, predicted int)) *ranges {
	r := &ranges{name: name, bounds: bounds, numbers: numbers}
	for range len(bounds) + 1 {
		r.matches = append(r.matches, map[match]int{})
	}
	return r
}

func (r *ranges) matchesAt(number int) map[match]int {
	if number == unmentioned {
		return r.matches[len(r.bounds)]
	}
	after, _ := slices.BinarySearch(r.bounds, number+1)
	return r.matches[max(0, after-1)]
}

func (r *ranges) add(it item, ranking Measure) {
	gold, predicted := r.numbers(it)
	if it.gold != none && it.predicted != none && ranking.credit(it.match) != noCredit {
		r.matchesAt(gold)[it.match]++
		return
	}
	if it.gold != none {
		r.matchesAt(gold)[match{gold: it.gold}]++
	}
	if it.predicted != none {
		r.matchesAt(predicted)[match{predicted: it.predicted}]++
	}
}

func (r *ranges) slicing(s *Scorer) Slicing {
	names := append(rangeNames(r.bounds), "not mentioned")
	slicing := Slicing{Name: r.name}
	for i, matches := range r.matches {
		var row countRow
		for m, n := range matches {
			row.cells = append(row.cells, cell{match: m, units: s.ranking.unitIn(s.task.Kind), n: n})
		}
		counts := Counts{scorer: s, rows: []countRow{row}}
		slicing.add(names[i], counts.Ranking())
	}
	return slicing
}

func rangeNames(bounds []int) []string {
	names := make([]string, len(bounds))
	for i, low := range bounds {
		names[i] = strconv.Itoa(low)
		if i == len(bounds)-1 {
			names[i] += " or more"
		} else if high := bounds[i+1] - 1; high > low {
			names[i] = fmt.Sprintf("%d to %d", low, high)
		}
	}
	return names
}

func (s *Slicing) add(name string, m Measures) {
	if m.TP+m.FP+m.FN > 0 {
		s.Slices = append(s.Slices, NamedMeasures{name, m})
	}
}

// gap is what lies between two mentions, given their spans. It ends before it starts if they overlap.
func gap(a, b []corpus.Span) corpus.Span {
	return corpus.Span{Start: min(a[len(a)-1].End, b[len(b)-1].End), End: max(a[0].Start, b[0].Start)}
}

func wordsBetween(it item) (gold, predicted int) {
	shown := it.passage()
	if len(shown.first) == 0 || len(shown.second) == 0 {
		return 0, 0
	}
	n := wordCount(spanText(shown.text, gap(shown.first, shown.second)))
	return n, n
}

func wordsBetweenConcepts(it item) (gold, predicted int) {
	r, _ := it.relation()
	var gaps []corpus.Span
	tails := naming(r.Tail.Concept, it.document.Mentions)
	for _, head := range naming(r.Head.Concept, it.document.Mentions) {
		for _, tail := range tails {
			gaps = append(gaps, gap(head.Spans, tail.Spans))
		}
	}
	if len(gaps) == 0 {
		return unmentioned, unmentioned
	}
	shortest := slices.MinFunc(gaps, func(a, b corpus.Span) int {
		return cmp.Or((a.End-a.Start)-(b.End-b.Start), a.Start-b.Start)
	})
	n := wordCount(spanText(it.document.Text, shortest))
	return n, n
}

func nameLengths(it item) (gold, predicted int) {
	shown := it.passage()
	return wordCount(spanText(shown.text, shown.first...)), wordCount(spanText(shown.text, shown.second...))
}

func conceptFrequency(it item) (gold, predicted int) {
	n := len(naming(it.concept(), it.document.Mentions))
	return n, n
}

func mentionsInDocument(it item) (gold, predicted int) {
	return len(it.document.Mentions), len(it.document.Mentions)
}

func mentionsInSentence(it item) (gold, predicted int) {
	firstOf := func(sentence int) int {
		mentions := it.document.Mentions
		return sort.Search(len(mentions), func(i int) bool { return mentions[i].Sentence >= sentence })
	}
	sentence := it.passage().sentence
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
