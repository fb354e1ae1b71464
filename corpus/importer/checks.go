package importer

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
	TextNotWhole        Check = "text-not-whole"
	Denied              Check = "denied"
	OtherArguments      Check = "other-arguments"
	NoveltyMissing      Check = "novelty-missing"
	ConceptUnmentioned  Check = "concept-unmentioned"
	ConceptsIgnored     Check = "concepts-ignored"
	DevTextInTrain      Check = "dev-text-in-train"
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
	case TextNotWhole:
		return Blocking, "documents that are given as sentences, though the task's offsets count through whole " +
			"texts; give them in the format of train"
	case Denied:
		return Loss, "negative labels on pairs that also have a relation, which is kept"
	case OtherArguments:
		return Loss, "relations of mentions in a task that relates concepts, or the reverse, which are left out"
	case NoveltyMissing:
		return Loss, "relations that do not say whether they are novel, as others do, which count as not novel"
	case ConceptUnmentioned:
		return Note, "relations of a concept that no mention of their document names"
	case ConceptsIgnored:
		return Note, "mentions with concept ids, which a task of this kind leaves out"
	case DevTextInTrain:
		return Note, "documents with the text of a train document, which make scores on dev too high"
	case Directed:
		return Loss, "directed relations, which lose their direction"
	case Negated:
		return Loss, "relations that are marked as negated, which count as related unless you label them none"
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
		return Note, "relations with no type, which count for detection only"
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
