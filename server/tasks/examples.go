package tasks

import (
	"context"
	"slices"
	"strings"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/state"
	"github.com/ddiboard/ddiboard/server/store"
)

const maxExamples = 5

// examplesOf picks a short training sentence for each label.
func (s *Service) examplesOf(req *state.Request, t *contest.Task) ([]contest.Example, error) {
	load := func(context.Context, int64) ([]contest.Example, error) { return s.findExamples(req, t) }
	return s.examples.Get(req.Ctx, t.Gold(corpus.Test).ID, load)
}

// findExamples reads the train split only until it has enough.
func (s *Service) findExamples(req *state.Request, t *contest.Task) ([]contest.Example, error) {
	test, err := s.scores.AnswerKey(req, t, t.Gold(corpus.Test))
	if err != nil {
		return nil, err
	}
	// Some training sentences recur in the test split, and would show its answers.
	picker := examplePicker{used: map[string]bool{}}
	for _, document := range test.Blind.Documents() {
		for _, text := range document.SentenceTexts() {
			picker.used[text] = true
		}
	}
	wanted := min(maxExamples, countLabels(t))
	for stored, err := range req.DB.Documents(t.Gold(corpus.Train).ID) {
		if err != nil {
			return nil, err
		}
		if t.Kind.AsksRelations() {
			picker.offerPairs(stored, t.Kind)
		} else {
			picker.offerMentions(stored.Document)
		}
		if len(picker.examples) >= wanted {
			break
		}
	}
	if t.Kind.AsksRelations() {
		slices.SortStableFunc(picker.examples, func(a, b contest.Example) int { return placeOf(t, a) - placeOf(t, b) })
	}
	return picker.examples, nil
}

// countLabels is the most labels that the train split can give examples of.
func countLabels(t *contest.Task) int {
	stats := t.Gold(corpus.Train).Stats
	switch {
	case !t.Kind.AsksRelations():
		return len(stats.ByMentionType)
	case t.Kind.Typed():
		return len(t.Spec.Types) + 1
	}
	return 2
}

// An examplePicker keeps the first short and plain sentence that it is offered for each label.
type examplePicker struct {
	examples []contest.Example
	// used has the texts that it must not pick.
	used map[string]bool
}

func (p *examplePicker) offerMentions(document corpus.Document) {
	for _, sentence := range document.Sentences() {
		if len(sentence.Mentions) > 0 {
			p.offer(sentence.Mentions[0].Type, &sentence)
		}
	}
}

func (p *examplePicker) offerPairs(stored store.GoldDocument, kind corpus.Kind) {
	var split corpus.Split
	split.Add(stored.Document, stored.Relations)
	labels := split.Gold(kind).PairLabels(split.Documents)
	for i, pair := range corpus.Candidates(split.Documents) {
		e1, e2 := pair.Mentions()
		alike := strings.Contains(e1.Text, e2.Text) || strings.Contains(e2.Text, e1.Text)
		if len(pair.Sentence.Mentions) == 2 && !alike {
			p.offer(labelInWords(labels[i]), pair.Sentence)
		}
	}
}

func (p *examplePicker) offer(label string, sentence *corpus.Sentence) {
	if p.used[sentence.Text] || len(sentence.Text) < 50 || len(sentence.Text) > 150 {
		return
	}
	hasLabel := func(e contest.Example) bool { return e.Label == label }
	if len(p.examples) == maxExamples || slices.ContainsFunc(p.examples, hasLabel) {
		return
	}
	if parts := partsOf(sentence); parts != nil {
		p.examples = append(p.examples, contest.Example{Label: label, Parts: parts})
		p.used[sentence.Text] = true
	}
}

const noInteraction = "no interaction"

func labelInWords(label corpus.Label) string {
	switch label {
	case corpus.None:
		return noInteraction
	case corpus.Untyped:
		return "interaction"
	}
	return string(label)
}

func placeOf(t *contest.Task, e contest.Example) int {
	if e.Label == noInteraction {
		return len(t.Spec.Types)
	}
	return slices.Index(t.Spec.Types, e.Label)
}

// partsOf cuts a sentence at its mentions. It returns nil unless they are plain, in order and where they claim to be.
func partsOf(sentence *corpus.Sentence) []contest.Part {
	var parts []contest.Part
	text, at := []rune(sentence.Text), 0
	for _, mention := range sentence.Mentions {
		span := mention.Spans[0]
		if len(mention.Spans) > 1 || span.Start < at || span.End > len(text) {
			return nil
		}
		if string(text[span.Start:span.End]) != mention.Text {
			return nil
		}
		parts = append(parts, contest.Part{Text: string(text[at:span.Start])})
		parts = append(parts, contest.Part{Text: mention.Text, Type: mention.Type})
		at = span.End
	}
	return append(parts, contest.Part{Text: string(text[at:])})
}
