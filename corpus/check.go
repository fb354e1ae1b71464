package corpus

import (
	"errors"
	"fmt"
	"unicode/utf8"
)

// Check refuses a split that contradicts itself. Call it on what came from a file, before any other method.
func (s *Split) Check() error {
	if len(s.Relations) != len(s.Documents) {
		return fmt.Errorf("there are %d lists of relations for %d documents", len(s.Relations), len(s.Documents))
	}
	for d := range s.Documents {
		if err := s.Documents[d].check(s.Relations[d]); err != nil {
			return fmt.Errorf("document %.80q: %w", s.Documents[d].ID, err)
		}
	}
	return nil
}

func (d *Document) check(relations []Relation) error {
	length := utf8.RuneCountInString(d.Text)
	end := 0
	for _, bounds := range d.Bounds {
		if bounds.Start < end || bounds.End < bounds.Start || bounds.End > length {
			return fmt.Errorf("the sentence %.80q is out of order, or outside the text", bounds.ID)
		}
		end = bounds.End
	}
	if err := d.checkMentions(length); err != nil {
		return err
	}
	if err := d.checkPairs(); err != nil {
		return err
	}
	for _, r := range relations {
		if err := d.checkRelation(r); err != nil {
			return err
		}
	}
	return nil
}

func (d *Document) checkMentions(length int) error {
	sentence := 0
	for _, m := range d.Mentions {
		if m.Sentence < sentence || m.Sentence >= len(d.Bounds) {
			return fmt.Errorf("the mention %.80q is out of order, or in no sentence", m.ID)
		}
		sentence = m.Sentence
		if len(m.Spans) == 0 {
			return fmt.Errorf("the mention %.80q has no span", m.ID)
		}
		for _, span := range m.Spans {
			// The DDI corpus has offsets that run past the end of their text.
			if span.Start < d.Bounds[sentence].Start || span.End < span.Start || span.End > length+MaxSentenceLength {
				return fmt.Errorf("the mention %.80q has the impossible span %d-%d", m.ID, span.Start, span.End)
			}
		}
	}
	return nil
}

func (d *Document) hasMentions(a, b int) bool { return min(a, b) >= 0 && max(a, b) < len(d.Mentions) }

func (d *Document) checkPairs() error {
	sentence := 0
	for _, pair := range d.Pairs {
		if !d.hasMentions(pair.E1, pair.E2) {
			return fmt.Errorf("the pair %.80q is of a mention that its document lacks", pair.ID)
		}
		first, second := d.Mentions[pair.E1].Sentence, d.Mentions[pair.E2].Sentence
		if first != second || first < sentence {
			return fmt.Errorf("the pair %.80q is out of order, or not in one sentence", pair.ID)
		}
		sentence = first
	}
	return nil
}

func (d *Document) checkRelation(r Relation) error {
	switch {
	case r.Label == None:
		return errors.New("a relation has no label")
	case r.OfConcepts() != (r.Tail.Concept != ""):
		return errors.New("a relation joins a concept and a mention")
	case r.OfConcepts() && r.Pair != NoPair:
		return errors.New("a relation of concepts names a pair")
	case r.OfConcepts():
		return nil
	case !d.hasMentions(r.Head.Mention, r.Tail.Mention):
		return errors.New("a relation is of a mention that its document lacks")
	case r.Pair == NoPair:
		return nil
	case r.Pair < 0 || r.Pair >= len(d.Pairs):
		return errors.New("a relation is on a pair that its document lacks")
	}
	pair := d.Pairs[r.Pair]
	if unordered(pair.E1, pair.E2) != unordered(r.Head.Mention, r.Tail.Mention) {
		return fmt.Errorf("a relation on the pair %.80q is of other mentions", pair.ID)
	}
	return nil
}
