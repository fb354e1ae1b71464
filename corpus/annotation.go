package corpus

import (
	"slices"
	"strings"
)

// Annotations are what the gold, or a run, says of one document.
type Annotations struct {
	// Mentions are the document's own where the task gives them.
	Mentions  []Mention
	Relations []Relation
	// Concepts are those that the document names, each once. Only a task that asks for them has any.
	Concepts []Concept
}

// A Concept is an entry of a database such as MeSH. Its id alone tells it from others.
type Concept struct {
	ID string
	// Type is that of the mentions that name it. A run that gives bare ids has none.
	Type string
}

// ConceptsOf lists the concepts that the mentions name, by id. Each has the type of its first mention.
func ConceptsOf(mentions []Mention) []Concept {
	var concepts []Concept
	for _, mention := range mentions {
		for _, id := range mention.Concepts {
			concepts = append(concepts, Concept{ID: id, Type: mention.Type})
		}
	}
	slices.SortStableFunc(concepts, func(a, b Concept) int { return strings.Compare(a.ID, b.ID) })
	return slices.CompactFunc(concepts, func(a, b Concept) bool { return a.ID == b.ID })
}

// Answers are what a run predicts for a split, or its gold: the annotations of each document, in order.
type Answers []Annotations

// A Mention is a name in a text. A discontinuous one has several spans.
type Mention struct {
	ID    string `json:"id,omitempty"`
	Spans []Span `json:"spans"`
	Text  string `json:"text"`
	Type  string `json:"type"`
	// Concepts are the ids of what it names, such as the MeSH id D003866.
	Concepts []string `json:"concepts,omitempty"`
	// Aliases are the ids of duplicates that were merged into it. Runs may use them too.
	Aliases []string `json:"aliases,omitempty"`
	// Sentence indexes the document's Bounds. The spans alone cannot tell it, since
	// some corpora and runs give offsets past the end of the sentence that they name.
	Sentence int `json:"sentence,omitempty"`
}

// A Relation joins two arguments under a label, which is never None. In a task that is
// not directed they are in the order of their pair, or else the lesser is the Head.
type Relation struct {
	Head  Argument `json:"head"`
	Tail  Argument `json:"tail"`
	Label Label    `json:"label"`
	// Pair indexes the document's Pairs, or is NoPair. The arguments alone
	// cannot tell it, since the DDI corpus lists some mentions as two pairs.
	Pair int `json:"pair,omitempty"`
	// Novel says that the document reports the relation as a new finding.
	Novel bool `json:"novel,omitempty"`
}

// NoPair is the Pair of a relation whose arguments are none of the document's Pairs.
const NoPair = -1

// An Argument is a concept if it has one, and otherwise a mention.
type Argument struct {
	// Mention indexes the mentions of the Annotations that hold the relation.
	Mention int    `json:"mention,omitempty"`
	Concept string `json:"concept,omitempty"`
}

// A Label says whether two things are related, and how: None, Untyped, or one of the task's types.
type Label string

const (
	// None is no relation.
	None Label = ""
	// Untyped is a relation of no stated type, as all are in a detection task.
	Untyped Label = "true"
)
