// Package scoring turns a run file into predictions, predictions into counts
// per document, and counts into measures, intervals, tests and lists of errors.
// It serves every kind of task through the same types, and knows nothing
// of HTTP, SQL or who may see a result.
//
// A [Reader] reads a file, and never sees gold. A [Scorer] holds the gold, and
// matches a run's answers with it into [Counts], of which every [Measure] is a function.
package scoring

import (
	"cmp"
	"encoding/json"
)

// A Score is the measures of one run. What its kind of task lacks is absent
// from its JSON form, which can be stored and read back.
type Score struct {
	Task  string `json:"task"`
	Split string `json:"split"`
	// Signature names all that produced the score, apart from the run. Scores
	// can be compared only if their signatures are equal.
	Signature string  `json:"signature"`
	Notices   Notices `json:"notices"`
	// Interval is that of the ranking measure's F1.
	Interval Interval `json:"interval"`
	Totals
	Macro *Macro `json:"macro,omitempty"`
	// ByType has the kind's first measure.
	ByType   map[string]Measures `json:"by_type,omitempty"`
	BySource map[string]Totals   `json:"by_source,omitempty"`
}

// Notices are what a team should know about a file that was accepted.
type Notices []string

// MarshalJSON writes an empty list, never null.
func (n Notices) MarshalJSON() ([]byte, error) {
	return json.Marshal(append([]string{}, n...))
}

// NamedMeasures are one line of a table of results.
type NamedMeasures struct {
	Name string `json:"name"`
	Measures
}

// Lines lists the measures that are present, in the order of their kind.
func (t Totals) Lines() []NamedMeasures {
	var lines []NamedMeasures
	for _, m := range measures {
		if result, ok := m.resultIn(&t); ok {
			lines = append(lines, NamedMeasures{m.Name, result})
		}
	}
	return lines
}

func (m Measure) resultIn(t *Totals) (result Measures, ok bool) {
	switch {
	case m.pairField != nil && *m.pairField(t) != nil:
		return (*m.pairField(t)).Measures, true
	case m.mentionField != nil && *m.mentionField(t) != nil:
		return (*m.mentionField(t)).measures(), true
	}
	return Measures{}, false
}

// NamedPairMeasures are one line of a table of results on relations or concepts.
type NamedPairMeasures struct {
	Name string
	*PairMeasures
}

// PairLines is those of the Lines that are not of mentions, with any TN and accuracy.
func (t Totals) PairLines() []NamedPairMeasures {
	var lines []NamedPairMeasures
	for _, m := range measures {
		if m.pairField != nil && *m.pairField(&t) != nil {
			lines = append(lines, NamedPairMeasures{m.Name, *m.pairField(&t)})
		}
	}
	return lines
}

// NamedMentionMeasures are one line of a table of results on mentions.
type NamedMentionMeasures struct {
	Name string
	*MentionMeasures
}

// MentionLines is Lines with the five counts of mentions, and empty unless a run finds them.
func (t Totals) MentionLines() []NamedMentionMeasures {
	var lines []NamedMentionMeasures
	for _, m := range measures {
		if m.mentionField != nil && *m.mentionField(&t) != nil {
			lines = append(lines, NamedMentionMeasures{m.Name, *m.mentionField(&t)})
		}
	}
	return lines
}

// A Ranking is the result of the measure that ranks a task. Its counts are summed over the labels.
// For a mean over types the precision and the recall are means too.
type Ranking struct {
	Measure string `json:"measure"`
	Measures
}

// Ranking returns the result of the measure that ranks the task.
func (t Totals) Ranking() Measures { return t.ranking().Measures }

func (t *Totals) ranking() Ranking {
	if t.Ranked != nil {
		return *t.Ranked
	}
	for _, m := range measures {
		if result, ok := m.resultIn(t); ok {
			return Ranking{Measure: m.Name, Measures: result}
		}
	}
	return Ranking{}
}

// FillRanking completes a score that was stored without its ranking, which was then its first measure.
func (s *Score) FillRanking() {
	if ranking := s.ranking(); ranking.Measure != "" {
		s.Ranked = &ranking
	}
}

// Measures are three counts and what follows from them. A zero denominator gives 0.
type Measures struct {
	TP        int     `json:"tp"`
	FP        int     `json:"fp"`
	FN        int     `json:"fn"`
	Precision float64 `json:"precision"`
	Recall    float64 `json:"recall"`
	F1        float64 `json:"f1"`
}

// NewMeasures computes the measures of three counts.
func NewMeasures(tp, fp, fn int) Measures {
	return Measures{tp, fp, fn, ratio(tp, tp+fp), ratio(tp, tp+fn), ratio(2*tp, 2*tp+fp+fn)}
}

// Compare returns +1 if m has the higher F1, -1 if other has, and 0 if they share a rank.
// A figure that ranks is an exact fraction rounded once, so rounding never breaks a tie.
func (m Measures) Compare(other Measures) int { return cmp.Compare(m.F1, other.F1) }

// PairMeasures are the result of a measure of relations or concepts.
type PairMeasures struct {
	Measures
	// TN and Accuracy are nil unless the task HasNegatives.
	TN       *int     `json:"tn,omitempty"`
	Accuracy *float64 `json:"accuracy,omitempty"`
}

// MentionMeasures are the counts of SemEval-2013 task 9.1. The first three
// count predictions that were paired with a gold mention.
type MentionMeasures struct {
	Correct   int     `json:"correct"`
	Incorrect int     `json:"incorrect"`
	Partial   int     `json:"partial"`
	Missed    int     `json:"missed"`
	Spurious  int     `json:"spurious"`
	Precision float64 `json:"precision"`
	Recall    float64 `json:"recall"`
	F1        float64 `json:"f1"`
}

func (m *MentionMeasures) measures() Measures {
	near := m.Incorrect + m.Partial
	return Measures{m.Correct, near + m.Spurious, near + m.Missed, m.Precision, m.Recall, m.F1}
}

// Macro averages over the task's types.
type Macro struct {
	Precision float64 `json:"precision"`
	Recall    float64 `json:"recall"`
	// F1 is the harmonic mean of the two means, as the DDI scorer has it.
	F1 float64 `json:"f1"`
	// MeanF1 is the mean of the types' F1 values, as the SemEval-2010 scorer has it.
	MeanF1 float64 `json:"mean_f1"`
}

func ratio(part, whole int) float64 {
	if whole == 0 {
		return 0
	}
	return float64(part) / float64(whole)
}
