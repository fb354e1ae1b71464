// Package corpus is the data model of a shared task: documents, their gold, the
// built-in corpora, and the readers and writers of their formats. It knows
// nothing of HTTP handlers, SQL or scores.
//
// The JSON form of its types is what the database and the results archive
// store, so a field may be added but never renamed.
package corpus

// A Document is one file of a corpus.
type Document struct {
	ID string `json:"id"`
	// Name is the file's name without folder or extension.
	Name string `json:"name"`
	// Source is the collection it comes from, such as DrugBank or MedLine.
	Source    string     `json:"source,omitempty"`
	Sentences []Sentence `json:"sentences"`
}

// A Sentence holds the mentions in it and the candidate pairs among them.
type Sentence struct {
	ID       string    `json:"id"`
	Text     string    `json:"text"`
	Mentions []Mention `json:"mentions,omitempty"`
	Pairs    []Pair    `json:"pairs,omitempty"`
}

// A Mention is a drug name in a sentence. A discontinuous one has several spans.
type Mention struct {
	ID    string `json:"id,omitempty"`
	Spans []Span `json:"spans"`
	Text  string `json:"text"`
	Type  string `json:"type"`
	// Aliases are the ids of duplicates that were merged into it. Runs may use them too.
	Aliases []string `json:"aliases,omitempty"`
}

// A Span counts characters, not bytes, from the start of its sentence. It
// excludes its end, whatever the file it was read from does.
type Span struct {
	Start int `json:"start"`
	End   int `json:"end"`
}

// A Pair is two mentions that may interact. It has no field for its label.
type Pair struct {
	ID string `json:"id"`
	// E1 and E2 index the sentence's mentions.
	E1 int `json:"e1"`
	E2 int `json:"e2"`
}

// A Label says whether a pair interacts, and how: None, Untyped, or one of the
// task's types.
type Label string

const (
	// None is no interaction.
	None Label = ""
	// Untyped is an interaction of no stated type, as all are in a detection task.
	Untyped Label = "true"
)

// A Candidate is a pair with its surroundings.
type Candidate struct {
	Document *Document
	Sentence *Sentence
	Pair
}

// Mentions returns the two mentions of the pair.
func (c Candidate) Mentions() (e1, e2 *Mention) {
	return &c.Sentence.Mentions[c.E1], &c.Sentence.Mentions[c.E2]
}

// Candidates lists the pairs of documents in the order that labels follow.
func Candidates(documents []Document) []Candidate {
	var all []Candidate
	for d := range documents {
		doc := &documents[d]
		for s := range doc.Sentences {
			sentence := &doc.Sentences[s]
			for _, pair := range sentence.Pairs {
				all = append(all, Candidate{doc, sentence, pair})
			}
		}
	}
	return all
}

// Sentences lists the sentences of documents in the order that Answers.Mentions follows.
func Sentences(documents []Document) []*Sentence {
	var all []*Sentence
	for d := range documents {
		for s := range documents[d].Sentences {
			all = append(all, &documents[d].Sentences[s])
		}
	}
	return all
}

// PairCount is the number of candidate pairs in the document.
func (d *Document) PairCount() int {
	n := 0
	for i := range d.Sentences {
		n += len(d.Sentences[i].Pairs)
	}
	return n
}
