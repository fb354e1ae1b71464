package corpus

import (
	"fmt"
	"slices"
)

// A SentenceSplit is a split as sentences, with a label for each listed pair.
// It cannot hold every split: see FitsSentences.
type SentenceSplit struct {
	Name      string             `json:"name"`
	Documents []SentenceDocument `json:"documents"`
	// Labels follow the pairs through all the sentences.
	Labels []Label `json:"labels"`
}

// BySentence returns the split as its sentences.
func (s *Split) BySentence() *SentenceSplit {
	flat := &SentenceSplit{Name: s.Name}
	for d := range s.Documents {
		doc := &s.Documents[d]
		flat.Documents = append(flat.Documents, doc.BySentence())
		flat.Labels = append(flat.Labels, doc.PairLabels(s.Relations[d])...)
	}
	return flat
}

// FitsSentences reports whether BySentence loses nothing: each text is its
// sentences, one to a line, and the pairs' labels tell all the relations.
func FitsSentences(split View) bool {
	for doc, relations := range Each(split) {
		joined := doc.BySentence().Document()
		if joined.Text != doc.Text || !slices.Equal(joined.Bounds, doc.Bounds) {
			return false
		}
		if slices.Contains(doc.pairLabelsHold(relations), false) {
			return false
		}
	}
	return true
}

// Sentences lists the split's own sentences, not copies.
func (s *SentenceSplit) Sentences() []*Sentence {
	var all []*Sentence
	for _, doc := range s.Documents {
		for i := range doc.Sentences {
			all = append(all, &doc.Sentences[i])
		}
	}
	return all
}

// Split joins the sentences into documents. Call Check first on what came from a file.
func (s *SentenceSplit) Split() *Split {
	split := &Split{Name: s.Name}
	for _, doc := range s.Documents {
		split.Documents = append(split.Documents, doc.Document())
	}
	for _, annotations := range AnswerPairs(split.Documents, s.Labels) {
		split.Relations = append(split.Relations, annotations.Relations)
	}
	return split
}

// Check refuses a split that contradicts itself.
func (s *SentenceSplit) Check() error {
	pairs := 0
	for _, sentence := range s.Sentences() {
		pairs += len(sentence.Pairs)
		for _, pair := range sentence.Pairs {
			if min(pair.E1, pair.E2) < 0 || max(pair.E1, pair.E2) >= len(sentence.Mentions) {
				return fmt.Errorf("the pair %q is of a mention that its sentence lacks", pair.ID)
			}
		}
		for _, mention := range sentence.Mentions {
			if len(mention.Spans) == 0 {
				return fmt.Errorf("a mention of the sentence %q has no span", sentence.ID)
			}
		}
	}
	if pairs != len(s.Labels) {
		return fmt.Errorf("there are %d labels for %d pairs", len(s.Labels), pairs)
	}
	return nil
}
