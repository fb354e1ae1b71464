package corpus

import "slices"

// The names of a corpus's splits.
const (
	Train = "train"
	Dev   = "dev"
	Test  = "test"
)

// A Corpus is three splits that share no document. Train and Dev together are
// the official training data.
type Corpus struct {
	Train, Dev, Test *Split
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
	// Labels holds the gold of each pair, in the order of Candidates.
	Labels []Label `json:"labels"`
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

// Answers are what a run predicts for a split, or its gold.
type Answers struct {
	// Labels has one label a pair, in the order of Candidates. Nil in an entities task.
	Labels []Label
	// Mentions has one list a sentence, in the order of Sentences. Nil in a relation task.
	Mentions [][]Mention
}

// Blind removes what a task of this kind asks for. In an entities task that is
// the mentions, and the pairs too, which would give them away.
func (s *Split) Blind(kind Kind) *Blind {
	if kind != Entities {
		return &Blind{s.Name, s.Documents}
	}
	documents := slices.Clone(s.Documents)
	for d := range documents {
		bare := make([]Sentence, len(documents[d].Sentences))
		for i, sentence := range documents[d].Sentences {
			bare[i] = Sentence{ID: sentence.ID, Text: sentence.Text}
		}
		documents[d].Sentences = bare
	}
	return &Blind{s.Name, documents}
}

// Gold returns the right answers to a task of this kind.
func (s *Split) Gold(kind Kind) Answers {
	var gold Answers
	switch kind {
	case Entities:
		for _, sentence := range Sentences(s.Documents) {
			gold.Mentions = append(gold.Mentions, sentence.Mentions)
		}
	case Detection:
		gold.Labels = make([]Label, len(s.Labels))
		for i, label := range s.Labels {
			if label != None {
				gold.Labels[i] = Untyped
			}
		}
	case Classification:
		gold.Labels = s.Labels
	}
	return gold
}

// Select returns the documents that keep accepts, given their index, as a split of this name.
func (s *Split) Select(name string, keep func(document int) bool) *Split {
	part := &Split{Name: name}
	next := 0
	for d := range s.Documents {
		labels := s.Labels[next : next+s.Documents[d].PairCount()]
		next += len(labels)
		if keep(d) {
			part.Documents = append(part.Documents, s.Documents[d])
			part.Labels = append(part.Labels, labels...)
		}
	}
	return part
}

// Join returns the documents of all the splits as one.
func Join(name string, splits ...*Split) *Split {
	whole := &Split{Name: name}
	for _, split := range splits {
		whole.Documents = append(whole.Documents, split.Documents...)
		whole.Labels = append(whole.Labels, split.Labels...)
	}
	return whole
}
