package corpus

// A Candidate is a view of a listed pair, for the formats and models that take a pair at a time.
type Candidate struct {
	Document *Document
	Sentence *Sentence
	// Pair is as the sentence has it.
	Pair
}

// Mentions returns the two mentions of the pair.
func (c Candidate) Mentions() (e1, e2 *Mention) {
	return &c.Sentence.Mentions[c.E1], &c.Sentence.Mentions[c.E2]
}

// Candidates lists the pairs of all the documents. Those of one sentence share it.
func Candidates(documents []Document) []Candidate {
	all := make([]Candidate, 0, CountPairs(documents))
	for d := range documents {
		sentences := documents[d].Sentences()
		for s := range sentences {
			for _, pair := range sentences[s].Pairs {
				all = append(all, Candidate{Document: &documents[d], Sentence: &sentences[s], Pair: pair})
			}
		}
	}
	return all
}

// CountPairs is the length of Candidates(documents).
func CountPairs(documents []Document) int {
	n := 0
	for d := range documents {
		n += len(documents[d].Pairs)
	}
	return n
}

// AnswerPairs makes answers of a label for each of Candidates(documents).
func AnswerPairs(documents []Document, labels []Label) Answers {
	answers := make(Answers, len(documents))
	for d := range documents {
		doc := &documents[d]
		answers[d].Mentions = doc.Mentions
		for pair, label := range labels[:len(doc.Pairs)] {
			if label != None {
				answers[d].Relations = append(answers[d].Relations, doc.Relate(pair, label))
			}
		}
		labels = labels[len(doc.Pairs):]
	}
	return answers
}

// PairLabels is the reverse of AnswerPairs.
func (a Answers) PairLabels(documents []Document) []Label {
	labels := make([]Label, 0, CountPairs(documents))
	for d := range documents {
		labels = append(labels, documents[d].PairLabels(a[d].Relations)...)
	}
	return labels
}

// PairLabels returns the label that these relations give each of the document's pairs.
func (d *Document) PairLabels(relations []Relation) []Label {
	if len(d.Pairs) == 0 {
		return nil
	}
	labels := make([]Label, len(d.Pairs))
	for _, relation := range relations {
		if relation.Pair != NoPair {
			labels[relation.Pair] = relation.Label
		}
	}
	return labels
}

// PairLabels returns the corpus's label for each of Candidates(s.Documents).
func (s *Split) PairLabels() []Label { return s.annotations().PairLabels(s.Documents) }
