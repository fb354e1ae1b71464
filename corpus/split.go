package corpus

import "slices"

// The names of a corpus's splits.
const (
	Train = "train"
	Dev   = "dev"
	Test  = "test"
)

// A Corpus is three splits that share no document. Train and Dev together are
// the official training data. Test is nil until the organizer gives it.
type Corpus struct {
	Train, Dev, Test *Split
}

// Splits lists those that the corpus has, in the order train, dev, test.
func (c *Corpus) Splits() []*Split {
	return slices.DeleteFunc([]*Split{c.Train, c.Dev, c.Test}, func(s *Split) bool { return s == nil })
}

// Split returns the split of that name, or nil.
func (c *Corpus) Split(name string) *Split {
	switch name {
	case Train:
		return c.Train
	case Dev:
		return c.Dev
	case Test:
		return c.Test
	}
	return nil
}

// A Split is documents with their gold.
type Split struct {
	Name      string     `json:"name"`
	Documents []Document `json:"documents"`
	// Relations holds those of each document.
	Relations [][]Relation `json:"relations"`
}

// Blind is a split as a system sees it. Only Split.Blind makes one, and it has
// no field for gold, so what is given a Blind cannot leak an answer.
type Blind struct {
	name      string
	documents []Document
}

// Name is the name of the split.
func (b *Blind) Name() string { return b.name }

// Documents are shared, and must not be changed.
func (b *Blind) Documents() []Document { return b.documents }

// Blind removes what the task does not give.
func (s *Split) Blind(task Task) *Blind {
	if task.GivesMentions() {
		return &Blind{s.Name, s.Documents}
	}
	documents := slices.Clone(s.Documents)
	for d := range documents {
		// The pairs would give the mentions away.
		documents[d].Mentions, documents[d].Pairs = nil, nil
	}
	return &Blind{s.Name, documents}
}

// NoAnswers returns the answers of a run that predicts nothing.
func (b *Blind) NoAnswers() Answers {
	answers := make(Answers, len(b.documents))
	for d := range answers {
		answers[d].Mentions = b.documents[d].Mentions
	}
	return answers
}

// Gold returns the right answers to a task of this kind.
func (s *Split) Gold(kind Kind) Answers {
	gold := make(Answers, len(s.Documents))
	for d := range gold {
		gold[d] = s.Documents[d].Gold(kind, s.Relations[d])
	}
	return gold
}

// Gold returns the right answers on a document that has these relations.
func (d *Document) Gold(kind Kind, relations []Relation) Annotations {
	gold := Annotations{Mentions: d.Mentions, Relations: relations}
	switch {
	case !kind.AsksRelations():
		gold.Relations = nil
	case !kind.Typed():
		gold.Relations = withoutTypes(relations)
	}
	if kind.AsksConcepts() {
		gold.Concepts = ConceptsOf(d.Mentions)
	}
	return gold
}

// annotations returns all that the corpus says of each document.
func (s *Split) annotations() Answers {
	all := make(Answers, len(s.Documents))
	for d := range all {
		all[d] = Annotations{Mentions: s.Documents[d].Mentions, Relations: s.Relations[d]}
	}
	return all
}

// withoutTypes makes one relation of those that differ in their labels alone.
func withoutTypes(relations []Relation) []Relation {
	var untyped []Relation
	seen := map[Relation]bool{}
	for _, r := range relations {
		r.Label = Untyped
		if !seen[r] {
			seen[r] = true
			untyped = append(untyped, r)
		}
	}
	return untyped
}

// Add appends a document with its gold relations.
func (s *Split) Add(doc Document, relations []Relation) {
	s.Documents = append(s.Documents, doc)
	s.Relations = append(s.Relations, relations)
}

// Select returns the documents that keep accepts, given their index, as a split of this name.
func (s *Split) Select(name string, keep func(document int) bool) *Split {
	part := &Split{Name: name}
	for d := range s.Documents {
		if keep(d) {
			part.Add(s.Documents[d], s.Relations[d])
		}
	}
	return part
}

// Join returns the documents of all the splits as one.
func Join(name string, splits ...*Split) *Split {
	whole := &Split{Name: name}
	for _, split := range splits {
		whole.Documents = append(whole.Documents, split.Documents...)
		whole.Relations = append(whole.Relations, split.Relations...)
	}
	return whole
}
