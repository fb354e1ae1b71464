package corpus

// Annotations are what the gold, or a run, says of one document.
type Annotations struct {
	// Mentions are the document's own where the task gives them.
	Mentions  []Mention
	Relations []Relation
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

// A Relation joins two arguments under a label, which is never None.
type Relation struct {
	Head  Argument `json:"head"`
	Tail  Argument `json:"tail"`
	Label Label    `json:"label"`
	// Pair indexes the document's Pairs, if it lists any. The arguments alone
	// cannot tell it, since the DDI corpus lists some mentions as two pairs.
	Pair int `json:"pair,omitempty"`
}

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
