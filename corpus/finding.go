package corpus

import (
	"cmp"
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
	MentionAmbiguous    Check = "mention-ambiguous"
	TypeOnlyInTest      Check = "type-only-in-test"
	MentionUnnamed      Check = "mention-unnamed"
	MentionMoved        Check = "mention-moved"
	ListTells           Check = "list-tells"
	AnswersInTrain      Check = "answers-in-train"
	Directed            Check = "directed"
	NoneUnused          Check = "none-unused"
	Negated             Check = "negated"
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
	PairRenamed         Check = "pair-renamed"
	MentionRepeated     Check = "mention-repeated"
	LabelLeftOut        Check = "label-left-out"
	FieldIgnored        Check = "field-ignored"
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
		return Blocking, "relations with a label that may be a type, or may mean no relation"
	case MentionAmbiguous:
		return Blocking, "mentions with a type that may mean no mention"
	case TypeOnlyInTest:
		return Note, "types that train lacks, which the task's public list of types shows to be in test; " +
			`correct any that is a slip, or leave it out with "labels"`
	case NoneUnused:
		return Note, `words of "none" that no relation of the corpus has; correct any that is a slip`
	case MentionUnnamed:
		return Blocking, "sentences with a mention that has no id, which would show that it is in no relation; " +
			"give every mention an id"
	case MentionMoved:
		return Blocking, "ids that have passed to another mention, so that runs would be misread; " +
			"edit the present split's download, which keeps its ids"
	case ListTells:
		return Blocking, "lists of pairs that give the answers away, being nearly all positive; " +
			"list every negative pair, or none"
	case AnswersInTrain:
		return Blocking, "positive answers that train gives away, which are a tenth or more; " +
			"remove the sentences that are in both from one"
	case Directed:
		return Loss, "directed relations, which lose their direction"
	case Negated:
		return Loss, "relations that are marked as negated, which count as interactions unless you label them none"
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
	case PairRenamed:
		return Note, "pairs whose id could tell their label, which get one made from their mentions' ids"
	case MentionRepeated:
		return Note, "mentions that repeat another's spans and type, which are merged with it"
	case LabelLeftOut:
		return Note, "annotations of a type that is not among the labels, which are left out"
	case FieldIgnored:
		return Note, "kinds of field or annotation that a task cannot hold, which are left out"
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
	// GivenAway counts the test split's positive answers whose text is in train or dev. Only Import sets it.
	GivenAway *Overlap `json:"given_away,omitempty"`
}

// Summary says how much of the test gold is given away, if that was counted.
func (a *Audit) Summary() string {
	if a.GivenAway == nil {
		return ""
	}
	return fmt.Sprintf("Train and dev give away %d of the %d positive answers of test.", a.GivenAway.Given, a.GivenAway.Answers)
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
			reasons = append(reasons, fmt.Sprintf("In %s, %s: %d (first: %s).", f.Split, f.Message, f.Count, f.Examples[0]))
		}
	}
	cause := ErrBlocked
	if worst == Loss {
		cause = ErrLoss
	}
	return fmt.Errorf("%w. %s", cause, strings.Join(reasons, " "))
}
