package contest

import (
	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/scoring"
)

// A Column is a figure that a board shows, sorts by and exports.
type Column struct {
	Key, Title string
	// Count marks a whole number.
	Count bool
	Of    func(*scoring.Score) float64
}

// columnsOf lists a board's figures: counts, the ranking measure, and then what else the kind of task has.
func columnsOf(kind corpus.Kind, cut scoring.Cut) []Column {
	on := func(s *scoring.Score) scoring.Measures {
		m, _ := s.Cut(cut)
		return m
	}
	counts := []Column{
		{"tp", "TP", true, func(s *scoring.Score) float64 { return float64(on(s).TP) }},
		{"fp", "FP", true, func(s *scoring.Score) float64 { return float64(on(s).FP) }},
		{"fn", "FN", true, func(s *scoring.Score) float64 { return float64(on(s).FN) }},
	}
	measures := []Column{
		{"precision", "Precision", false, func(s *scoring.Score) float64 { return on(s).Precision }},
		{"recall", "Recall", false, func(s *scoring.Score) float64 { return on(s).Recall }},
		{"f1", "F1", false, func(s *scoring.Score) float64 { return on(s).F1 }},
	}
	switch {
	case cut != "":
	case kind == corpus.Detection:
		counts = append(counts, Column{"tn", "TN", true, func(s *scoring.Score) float64 { return float64(s.Detection.TN) }})
		measures = append(measures, Column{"accuracy", "Accuracy", false, func(s *scoring.Score) float64 { return s.Detection.Accuracy }})
	case kind == corpus.Classification:
		measures = append(measures,
			Column{"detection_f1", "Detection F1", false, func(s *scoring.Score) float64 { return s.Detection.F1 }},
			Column{"macro_f1", "Macro F1", false, func(s *scoring.Score) float64 { return s.Macro.F1 }})
	case kind == corpus.Entities:
		measures = append(measures,
			Column{"exact_f1", "Exact F1", false, func(s *scoring.Score) float64 { return s.Exact.F1 }},
			Column{"partial_f1", "Partial F1", false, func(s *scoring.Score) float64 { return s.Partial.F1 }},
			Column{"type_f1", "Type F1", false, func(s *scoring.Score) float64 { return s.Type.F1 }})
	}
	return append(counts, measures...)
}
