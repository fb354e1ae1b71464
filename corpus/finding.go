package corpus

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// Severity is what a finding means for an import.
type Severity string

const (
	// Note is reported, and the import goes on.
	Note Severity = "note"
	// Loss stops the import until the organizer accepts it.
	Loss Severity = "loss"
	// Blocking stops the import until the files are corrected.
	Blocking Severity = "blocking"
)

// A Check is one thing that an audit looks for.
type Check string

// The checks. describe says what each finds.
const (
	TestFileInTrain     Check = "test-file-in-train"
	PairUnlabelled      Check = "pair-unlabelled"
	MentionUnknown      Check = "mention-unknown"
	SpanEmpty           Check = "span-empty"
	NameUnusable        Check = "name-unusable"
	TypeUnknown         Check = "type-unknown"
	TypeAmbiguous       Check = "type-ambiguous"
	Directed            Check = "directed"
	MultiLabel          Check = "multi-label"
	CrossSentence       Check = "cross-sentence"
	NotAPair            Check = "not-a-pair"
	OffsetsMiss         Check = "offsets-miss"
	DuplicateID         Check = "duplicate-id"
	TestTextInTrain     Check = "test-text-in-train"
	TestPairsInTrain    Check = "test-pairs-in-train"
	TestSentenceInTrain Check = "test-sentence-in-train"
	TypeMissing         Check = "type-missing"
	PairsGenerated      Check = "pairs-generated"
	FileIgnored         Check = "file-ignored"
)

func (c Check) describe() (Severity, string) {
	switch c {
	case TestFileInTrain:
		return Blocking, "test files that are also in train, by name and text; remove them from train"
	case PairUnlabelled:
		return Blocking, "pairs with no label; give the files that hold the gold"
	case MentionUnknown:
		return Blocking, "relations that name a mention which the document lacks, or has twice"
	case SpanEmpty:
		return Blocking, "mentions with a span that covers none of their sentence"
	case NameUnusable:
		return Blocking, "ids or types with a character that a run file cannot carry"
	case TypeUnknown:
		return Blocking, "annotations of a type that the task does not have"
	case TypeAmbiguous:
		return Blocking, `pairs labelled "negative" or "other", which most are; write "none" if they do not interact, or else rename the type`
	case Directed:
		return Loss, "directed relations, which lose their direction"
	case MultiLabel:
		return Loss, "further labels on pairs that have one; the first type is kept"
	case CrossSentence:
		return Loss, "relations across sentences, which are left out"
	case NotAPair:
		return Loss, "events, equivalences and relations of a mention with itself, which are left out"
	case OffsetsMiss:
		return Note, "mentions whose offsets miss their text"
	case DuplicateID:
		return Note, "duplicate ids, which get a number added"
	case TestTextInTrain:
		return Note, "documents with the text of a train document of another name"
	case TestPairsInTrain:
		return Note, "sentences with pairs that are also in train"
	case TestSentenceInTrain:
		return Note, "sentences without pairs that are also in train"
	case TypeMissing:
		return Note, "interactions with no type, which count for detection only"
	case PairsGenerated:
		return Note, "sentences whose candidate pairs were generated"
	default:
		return Note, "files or documents in which no sentence was recognised, which are left out"
	}
}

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
		at := slices.IndexFunc(a.Findings, func(f Finding) bool { return f.Check == check && f.Split == split })
		if at < 0 {
			severity, message := check.describe()
			// The severities are in alphabetical order of gravity.
			for at = 0; at < len(a.Findings) && a.Findings[at].Severity <= severity; {
				at++
			}
			a.Findings = slices.Insert(a.Findings, at, Finding{Check: check, Severity: severity, Split: split, Message: message})
		}
		finding := &a.Findings[at]
		if finding.Count++; finding.Count <= maxExamples {
			finding.Examples = append(finding.Examples, fmt.Sprintf("%.200s", example))
		}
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
			reasons = append(reasons, fmt.Sprintf("In %s, %s: %d (first: %s).", f.Split, f.Message, f.Count, f.Examples[0]))
		}
	}
	cause := ErrBlocked
	if worst == Loss {
		cause = ErrLoss
	}
	return fmt.Errorf("%w. %s", cause, strings.Join(reasons, " "))
}
