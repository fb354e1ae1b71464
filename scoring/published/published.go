// Package published holds the figures that papers report on the built-in
// tasks, each with its citation, and takes in those that an organizer lists. They are
// shown for reference and never ranked. It knows nothing of runs or of the scorer.
package published

import (
	"cmp"
	"slices"
)

// Kind says when a result was obtained.
type Kind string

const (
	// Official is a run sent to the challenge itself, while the gold was secret.
	Official Kind = "official"
	// Later is a result from a paper written after the gold was released.
	Later Kind = "later"
	// Reported is a result that the task's organizer lists, which may be either.
	Reported Kind = "reported"
)

// A Result is one system's figure on a task's test split, in the task's ranking measure.
type Result struct {
	// System is the team of an official result, and the method of a later one.
	System string `json:"system"`
	// Run is the team's number for the run, or 0 where the source gives none.
	Run  int  `json:"run,omitempty"`
	Kind Kind `json:"kind"`
	// Counts is nil where the source gives none.
	Counts *Counts `json:"counts,omitempty"`
	// Precision and Recall are both 0 where the source gives only F1.
	Precision float64 `json:"precision,omitempty"`
	Recall    float64 `json:"recall,omitempty"`
	F1        float64 `json:"f1"`
	Citation  string  `json:"citation"`
}

// Counts are a run's pairs by outcome.
type Counts struct {
	TP int `json:"tp"`
	FP int `json:"fp"`
	FN int `json:"fn"`
	TN int `json:"tn"`
}

// Accuracy is the share of the pairs that were answered rightly.
func (c Counts) Accuracy() float64 { return float64(c.TP+c.TN) / float64(c.TP+c.FP+c.FN+c.TN) }

// HasPrecisionRecall reports whether the source gives more than F1.
func (r Result) HasPrecisionRecall() bool { return r.Precision > 0 }

// Results returns all that is published on the built-in task of that name,
// highest F1 first. Any other task has none.
func Results(task string) []Result {
	var results []Result
	switch task {
	case "ddi2011":
		results = detection2011()
	case "ddi2013":
		results = classification2013()
	case "ddi2013-ner":
		results = entities2013()
	}
	sortByF1(results)
	return results
}

func sortByF1(results []Result) {
	slices.SortStableFunc(results, func(a, b Result) int { return cmp.Compare(b.F1, a.F1) })
}

// Best is Results with only the best run of each official team. Later results all stay.
func Best(task string) []Result {
	seen := map[string]bool{}
	var best []Result
	for _, r := range Results(task) {
		if r.Kind == Official {
			if seen[r.System] {
				continue
			}
			seen[r.System] = true
		}
		best = append(best, r)
	}
	return best
}

// OfficialFirst returns the challenge's own results and then the others, each in the order given.
func OfficialFirst(results []Result) []Result {
	var official, later []Result
	for _, r := range results {
		if r.Kind == Official {
			official = append(official, r)
		} else {
			later = append(later, r)
		}
	}
	return append(official, later...)
}
