package scoring

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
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
	var words Slicing
	if t.scorer.task.Kind == corpus.Entities {
		words = t.byRange("Words in the name", []int{1, 2, 3}, t.nameLengths)
	} else {
		words = t.byRange("Words between the drugs", []int{0, 3, 6, 11, 21}, t.distance)
	}
	bounds := []int{2, 3, 4, 6, 10}
	if t.scorer.task.Kind == corpus.Entities {
		bounds = []int{0, 1, 2, 3, 6}
	}
	drugs := t.byRange("Drugs in the sentence", bounds, func(o outcome) (int, int) {
		n := len(t.scorer.sentences[o.sentence].Mentions)
		return n, n
	})
	return []Slicing{t.bySource(), words, drugs}
}

func (t *Table) bySource() Slicing {
	parts := map[string]*Table{}
	for _, r := range t.rows {
		source := cmp.Or(r.document.Source, "unnamed")
		if parts[source] == nil {
			parts[source] = &Table{}
		}
		parts[source].rows = append(parts[source].rows, r)
	}
	slicing := Slicing{Name: "Source"}
	for _, source := range slices.Sorted(maps.Keys(parts)) {
		slicing.add(source, parts[source].Ranking())
	}
	return slicing
}

// byRange slices by a number that each side of an outcome has. Each range
// starts at one of the bounds, and the last has no end.
func (t *Table) byRange(name string, bounds []int, measure func(outcome) (gold, predicted int)) Slicing {
	parts := make([]counts, len(bounds))
	part := func(n int) *counts {
		after, _ := slices.BinarySearch(bounds, n+1)
		return &parts[max(0, after-1)]
	}
	for _, r := range t.rows {
		for _, o := range r.outcomes {
			gold, predicted := measure(o)
			charge(o, part(gold), part(predicted))
		}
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

func (t *Table) distance(o outcome) (gold, predicted int) {
	e1, e2 := t.spans(o)
	if len(e1) == 0 || len(e2) == 0 {
		return 0, 0
	}
	gap := corpus.Span{Start: min(e1[len(e1)-1].End, e2[len(e2)-1].End), End: max(e1[0].Start, e2[0].Start)}
	n := wordCount(spanText(t.scorer.sentences[o.sentence].Text, gap))
	return n, n
}

func (t *Table) nameLengths(o outcome) (gold, predicted int) {
	text := t.scorer.sentences[o.sentence].Text
	goldSpans, predictedSpans := t.spans(o)
	return wordCount(spanText(text, goldSpans...)), wordCount(spanText(text, predictedSpans...))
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
