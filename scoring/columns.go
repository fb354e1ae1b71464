package scoring

import (
	"strings"

	"github.com/ddiboard/ddiboard/corpus"
)

// A Column is a figure that a board shows, sorts by and exports.
type Column struct {
	Key, Title string
	// Count marks a whole number.
	Count bool
	Of    func(*Score) float64
	// OfRanking is set if the ranking measure alone gives the figure.
	OfRanking func(Measures) float64
}

// Columns lists a board's figures, counts first. A board of a subset has only those of the ranking measure.
func Columns(kind corpus.Kind, subset Subset) []Column {
	counts := []Column{
		{Key: "tp", Title: "TP", Count: true, OfRanking: func(m Measures) float64 { return float64(m.TP) }},
		{Key: "fp", Title: "FP", Count: true, OfRanking: func(m Measures) float64 { return float64(m.FP) }},
		{Key: "fn", Title: "FN", Count: true, OfRanking: func(m Measures) float64 { return float64(m.FN) }},
	}
	figures := []Column{
		{Key: "precision", Title: "Precision", OfRanking: func(m Measures) float64 { return m.Precision }},
		{Key: "recall", Title: "Recall", OfRanking: func(m Measures) float64 { return m.Recall }},
		{Key: "f1", Title: "F1", OfRanking: func(m Measures) float64 { return m.F1 }},
	}
	if subset == "" {
		for _, name := range kind.Columns() {
			if column := kindColumn(kind, name); column.Count {
				counts = append(counts, column)
			} else {
				figures = append(figures, column)
			}
		}
	}
	columns := append(counts, figures...)
	for i, column := range columns {
		if column.OfRanking != nil {
			columns[i].Of = func(s *Score) float64 {
				m, _ := s.Subset(subset)
				return column.OfRanking(m)
			}
		}
	}
	return columns
}

// kindColumn returns one of those that corpus.Kind.Columns names.
func kindColumn(kind corpus.Kind, name string) Column {
	pairs := func(s *Score) *PairMeasures { return *measuresOf(kind)[0].pairField(&s.Totals) }
	switch name {
	case "tn":
		return Column{Key: name, Title: "TN", Count: true, Of: func(s *Score) float64 { return float64(pairs(s).TN) }}
	case "accuracy":
		return Column{Key: name, Title: "Accuracy", Of: func(s *Score) float64 { return pairs(s).Accuracy }}
	}
	measure, _ := FindMeasure(name)
	name = strings.TrimSuffix(name, "_f1")
	title := strings.ToUpper(name[:1]) + name[1:] + " F1"
	return Column{Key: name + "_f1", Title: title, Of: measure.figureIn}
}

// figureIn is 0 for a score that was stored before its kind of task had the measure.
func (m Measure) figureIn(s *Score) float64 {
	if m.average != nil && s.Macro != nil {
		return m.average(*s.Macro)
	}
	result, _ := m.resultIn(&s.Totals)
	return result.F1
}
