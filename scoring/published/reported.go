package published

import (
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"
)

// The limits on what an organizer lists. Lengths are in characters.
const (
	maxReferences   = 100
	maxSystemLength = 100
	maxSourceLength = 500
)

// A Reference is a result as an organizer writes it in a task file. Its figures are by the measure that ranks.
type Reference struct {
	System string  `json:"system" yaml:"system"`
	F1     float64 `json:"f1" yaml:"f1"`
	// Precision and Recall are given together, or not at all.
	Precision float64 `json:"precision,omitempty" yaml:"precision,omitempty"`
	Recall    float64 `json:"recall,omitempty" yaml:"recall,omitempty"`
	Source    string  `json:"source,omitempty" yaml:"source,omitempty"`
}

// CheckReferences refuses a list that a board could not show.
func CheckReferences(references []Reference) error {
	if len(references) > maxReferences {
		return fmt.Errorf("there are %d published results, and the limit is %d", len(references), maxReferences)
	}
	for i, r := range references {
		if err := r.check(); err != nil {
			return fmt.Errorf("published result %d: %w", i+1, err)
		}
	}
	return nil
}

func (r Reference) check() error {
	switch {
	case strings.TrimSpace(r.System) == "":
		return errors.New("it names no system")
	case utf8.RuneCountInString(r.System) > maxSystemLength:
		return fmt.Errorf("its system has more than %d characters", maxSystemLength)
	case utf8.RuneCountInString(r.Source) > maxSourceLength:
		return fmt.Errorf("its source has more than %d characters", maxSourceLength)
	case r.F1 == 0:
		return errors.New("it has no f1")
	case (r.Precision == 0) != (r.Recall == 0):
		return errors.New("give both precision and recall, or neither")
	}
	for _, figure := range []float64{r.F1, r.Precision, r.Recall} {
		inRange := figure >= 0 && figure <= 1
		if !inRange {
			return fmt.Errorf("%v is not between 0 and 1; write 64.1%% as 0.641", figure)
		}
	}
	return nil
}

// FromReferences returns an organizer's list as results, highest F1 first.
func FromReferences(references []Reference) []Result {
	var results []Result
	for _, r := range references {
		results = append(results, Result{
			System:    strings.TrimSpace(r.System),
			Kind:      Reported,
			Precision: r.Precision,
			Recall:    r.Recall,
			F1:        r.F1,
			Citation:  strings.TrimSpace(r.Source),
		})
	}
	sortByF1(results)
	return results
}
