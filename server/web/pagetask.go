package web

import (
	"slices"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/scoring"
	"github.com/ddiboard/ddiboard/server/contest"
)

// This file lets any template word things for the task that its page is under.

// Spec is empty on the page of a run whose task is switched off.
func (h heading) Spec() corpus.Task {
	if h.Task == nil {
		return corpus.Task{}
	}
	return h.Task.Spec
}

// Figure heads the figure that ranks.
func (h heading) Figure() string {
	if h.Task == nil {
		return "F1"
	}
	return scoring.RankingTitle(h.Task.Spec)
}

func (h heading) ranksByMean() bool {
	return h.Task != nil && scoring.RankingMeasure(h.Task.Spec).Averages()
}

// Precision heads the precision that goes with the Figure.
func (h heading) Precision() string {
	if h.ranksByMean() {
		return "Mean precision"
	}
	return "Precision"
}

// Recall heads the recall that goes with the Figure.
func (h heading) Recall() string {
	if h.ranksByMean() {
		return "Mean recall"
	}
	return "Recall"
}

// OfConcepts reports whether the answers are concepts, or relations between them.
func (h heading) OfConcepts() bool {
	kind := h.Spec().Kind
	return kind.AsksConcepts() || kind.RelatesConcepts()
}

// Classic reports whether the task is laid out as the DDI challenges were.
func (h heading) Classic() bool { return isClassic(h.Spec()) }

// A shownMistake is an error with what its task says about showing it.
type shownMistake struct {
	scoring.Mistake
	// OfDocument says that its passage is a whole document.
	OfDocument, OfRelation, Directed bool
}

// HasMarks is false for a concept that the run gives and no mention names.
func (m shownMistake) HasMarks() bool {
	return slices.ContainsFunc(m.Segments, func(s scoring.Segment) bool { return s.Mark != "" })
}

// Mistake is the data of the template "mistake".
func (h heading) Mistake(m scoring.Mistake) shownMistake {
	task := h.Spec()
	return shownMistake{m, h.OfConcepts(), task.Kind.AsksRelations(), task.Kind.AsksRelations() && task.Directed}
}

type runFields struct {
	contest.Details
	Drugs bool
}

// RunFields is the data of the template "run-fields".
func (h heading) RunFields(details contest.Details) runFields {
	return runFields{details, h.Spec().Drugs}
}
