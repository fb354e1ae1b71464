package scoring

import (
	"slices"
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

// Columns lists a board's figures, counts first. The key "f1" is the figure that ranks.
// A board of a subset has only those of the ranking measure.
func Columns(task corpus.Task, subset Subset) []Column {
	precision, recall, f1 := "Precision", "Recall", "F1"
	if subset.By() != "type" {
		f1 = RankingTitle(task)
		if RankingMeasure(task).Averages() {
			precision, recall = "Mean precision", "Mean recall"
		}
	}
	counts := []Column{
		{Key: "tp", Title: "TP", Count: true, OfRanking: func(m Measures) float64 { return float64(m.TP) }},
		{Key: "fp", Title: "FP", Count: true, OfRanking: func(m Measures) float64 { return float64(m.FP) }},
		{Key: "fn", Title: "FN", Count: true, OfRanking: func(m Measures) float64 { return float64(m.FN) }},
	}
	figures := []Column{
		{Key: "precision", Title: precision, OfRanking: func(m Measures) float64 { return m.Precision }},
		{Key: "recall", Title: recall, OfRanking: func(m Measures) float64 { return m.Recall }},
		{Key: "f1", Title: f1, OfRanking: func(m Measures) float64 { return m.F1 }},
	}
	if subset == "" {
		if HasNegatives(task) {
			trueNegatives, accuracy := negativeColumns(task)
			counts = append(counts, trueNegatives)
			figures = append(figures, accuracy)
		}
		figures = append(figures, otherMeasureColumns(task)...)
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

// negativeColumns are those of the measure whose TP, FP and FN the board shows.
func negativeColumns(task corpus.Task) (trueNegatives, accuracy Column) {
	measure := RankingMeasure(task)
	if measure.Averages() {
		measure = measuresOf(task)[0]
	}
	trueNegatives = Column{Key: "tn", Title: "TN", Count: true, Of: func(s *Score) float64 {
		return float64(*(*measure.pairField(&s.Totals)).TN)
	}}
	accuracy = Column{Key: "accuracy", Title: "Accuracy", Of: func(s *Score) float64 {
		return *(*measure.pairField(&s.Totals)).Accuracy
	}}
	return trueNegatives, accuracy
}

// otherMeasureColumns are the kind's first measure and the others that its boards show, less the one that ranks.
func otherMeasureColumns(task corpus.Task) []Column {
	ranking := RankingMeasure(task)
	var columns []Column
	for i, m := range RankingChoices(task) {
		shown := i == 0 || slices.Contains(task.Kind.Columns(), m.Name)
		if shown && m.Name != ranking.Name {
			key := strings.TrimSuffix(m.Name, "_f1") + "_f1"
			columns = append(columns, Column{Key: key, Title: m.Title(), Of: m.figureIn})
		}
	}
	return columns
}

// figureIn is 0 for a score that was stored before its kind of task had the measure.
func (m Measure) figureIn(s *Score) float64 {
	if m.Averages() && s.Macro != nil {
		return m.average(*s.Macro)
	}
	result, _ := m.resultIn(&s.Totals)
	return result.F1
}

// capitalized is for our own words, which are ASCII.
func capitalized(words string) string { return strings.ToUpper(words[:1]) + words[1:] }
