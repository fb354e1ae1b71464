package importer

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/ddiboard/ddiboard/corpus/overlap"
	"github.com/ddiboard/ddiboard/internal/english"
)

const maxExamples = 5

// A Finding is all that one check found in one split.
type Finding struct {
	Check    Check    `json:"check"`
	Severity Severity `json:"severity"`
	Split    string   `json:"split"`
	Count    int      `json:"count"`
	// Message says what was counted.
	Message string `json:"message"`
	// Examples are the first few. They can give away gold: show them to organizers only.
	Examples []string `json:"examples"`
}

// An Audit is what is amiss in a corpus, the gravest first.
type Audit struct {
	Findings []Finding `json:"findings"`
	// Found has an entry for each split that was read, even if the findings stop the import.
	Found []Found `json:"found,omitempty"`
	// GivenAway counts the test split's positive answers whose text is in train or dev. A correction has none.
	GivenAway *overlap.Overlap `json:"given_away,omitempty"`
}

// newAudit has an empty list of findings, which its JSON must not give as null.
func newAudit() *Audit { return &Audit{Findings: []Finding{}} }

// Summary says how much of the test gold is given away, if that was counted.
func (a *Audit) Summary() string {
	if a.GivenAway == nil {
		return ""
	}
	return english.Sprintf("Train and dev give away %d of the %d positive answers of test.",
		a.GivenAway.Given, a.GivenAway.Answers)
}

var (
	// ErrBlocked means that the audit has a blocking finding.
	ErrBlocked = errors.New("the corpus cannot be imported")
	// ErrLoss means that the import would succeed with AcceptLoss.
	ErrLoss = errors.New("the import would lose annotations unless the loss is accepted")
)

// Count is how many cases a check found in all the splits.
func (a *Audit) Count(check Check) (n int) {
	for _, finding := range a.Findings {
		if finding.Check == check {
			n += finding.Count
		}
	}
	return n
}

// A reporter adds one case to the audit of a split.
type reporter func(check Check, example string)

func (a *Audit) reporter(split string) reporter {
	return func(check Check, example string) {
		if a.find(check, split) == nil {
			severity, message := check.describe()
			a.Findings = append(a.Findings, Finding{Check: check, Severity: severity, Split: split, Message: message})
			a.sort()
		}
		finding := a.find(check, split)
		finding.Count++
		if finding.Count <= maxExamples {
			finding.Examples = append(finding.Examples, fmt.Sprintf("%.200s", example))
		}
	}
}

func (a *Audit) wantsExample(check Check, split string) bool {
	finding := a.find(check, split)
	return finding == nil || finding.Count < maxExamples
}

// find returns nil if the check found nothing in the split.
func (a *Audit) find(check Check, split string) *Finding {
	for i := range a.Findings {
		if a.Findings[i].Check == check && a.Findings[i].Split == split {
			return &a.Findings[i]
		}
	}
	return nil
}

// sort relies on the severities being in alphabetical order of gravity.
func (a *Audit) sort() {
	slices.SortStableFunc(a.Findings, func(a, b Finding) int { return cmp.Compare(a.Severity, b.Severity) })
}

// advise adds a cause or a remedy to what a check found, if it found anything.
func (a *Audit) advise(check Check, split, advice string) {
	if finding := a.find(check, split); finding != nil && advice != "" {
		finding.Message += "; " + advice
	}
}

// block makes what a check found stop the import.
func (a *Audit) block(check Check, split string) {
	if finding := a.find(check, split); finding != nil {
		finding.Severity = Blocking
		a.sort()
	}
}

// verdict is nil if the import may go on.
func (a *Audit) verdict(acceptLoss bool) error {
	if len(a.Findings) == 0 {
		return nil
	}
	worst := a.Findings[0].Severity
	if worst == Note || worst == Loss && acceptLoss {
		return nil
	}
	var reasons []string
	for _, f := range a.Findings {
		if f.Severity == worst {
			reason := english.Sprintf("In %s, %s: %d (first: %s).", f.Split, f.Message, f.Count, f.Examples[0])
			reasons = append(reasons, reason)
		}
	}
	cause := ErrBlocked
	if worst == Loss {
		cause = ErrLoss
	}
	return fmt.Errorf("%w. %s", cause, strings.Join(reasons, " "))
}
