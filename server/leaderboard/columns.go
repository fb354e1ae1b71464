package leaderboard

import (
	"maps"
	"slices"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/scoring"
	"github.com/ddiboard/ddiboard/server/contest"
)

// A Column is a figure that a board shows, sorts by and exports.
type Column struct {
	Key, Title string
	// Count marks a whole number.
	Count bool
	Of    func(*scoring.Score) float64
	// ofRanking is set if the ranking measure alone gives the figure.
	ofRanking func(scoring.Measures) float64
}

// columnsOf lists a board's figures: counts, the ranking measure, and then what else the kind of task has.
func columnsOf(kind corpus.Kind, cut scoring.Cut) []Column {
	ranking := func(key, title string, count bool, of func(scoring.Measures) float64) Column {
		return Column{key, title, count, func(s *scoring.Score) float64 {
			m, _ := s.Cut(cut)
			return of(m)
		}, of}
	}
	other := func(key, title string, count bool, of func(*scoring.Score) float64) Column {
		return Column{key, title, count, of, nil}
	}
	counts := []Column{
		ranking("tp", "TP", true, func(m scoring.Measures) float64 { return float64(m.TP) }),
		ranking("fp", "FP", true, func(m scoring.Measures) float64 { return float64(m.FP) }),
		ranking("fn", "FN", true, func(m scoring.Measures) float64 { return float64(m.FN) }),
	}
	measures := []Column{
		ranking("precision", "Precision", false, func(m scoring.Measures) float64 { return m.Precision }),
		ranking("recall", "Recall", false, func(m scoring.Measures) float64 { return m.Recall }),
		ranking("f1", "F1", false, func(m scoring.Measures) float64 { return m.F1 }),
	}
	switch {
	case cut != "":
	case kind == corpus.Detection:
		counts = append(counts, other("tn", "TN", true, func(s *scoring.Score) float64 { return float64(s.Detection.TN) }))
		measures = append(measures, other("accuracy", "Accuracy", false, func(s *scoring.Score) float64 { return s.Detection.Accuracy }))
	case kind == corpus.Classification:
		counts = append(counts, other("tn", "TN", true, func(s *scoring.Score) float64 { return float64(s.Classification.TN) }))
		measures = append(measures,
			other("accuracy", "Accuracy", false, func(s *scoring.Score) float64 { return s.Classification.Accuracy }),
			other("detection_f1", "Detection F1", false, func(s *scoring.Score) float64 { return s.Detection.F1 }),
			other("macro_f1", "Macro F1", false, func(s *scoring.Score) float64 { return s.Macro.F1 }))
	case kind == corpus.Entities:
		measures = append(measures,
			other("exact_f1", "Exact F1", false, func(s *scoring.Score) float64 { return s.Exact.F1 }),
			other("partial_f1", "Partial F1", false, func(s *scoring.Score) float64 { return s.Partial.F1 }),
			other("type_f1", "Type F1", false, func(s *scoring.Score) float64 { return s.Type.F1 }))
	}
	return append(counts, measures...)
}

// cutsOf lists the parts that a board can be ranked on.
func cutsOf(t *contest.Task, gold *contest.Gold) (cuts []scoring.Cut) {
	if sources := slices.Sorted(maps.Keys(gold.Stats.BySource)); len(sources) > 1 {
		for _, source := range sources {
			cuts = append(cuts, scoring.SourceCut(source))
		}
	}
	for _, name := range t.Spec.Types {
		cuts = append(cuts, scoring.TypeCut(name))
	}
	return cuts
}
