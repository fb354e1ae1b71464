package tasks

import (
	"context"
	"slices"
	"strings"

	"github.com/maypok86/otter/v2"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/state"
)

const maxExamples = 5

// examplesOf picks a short training sentence for each label.
func (s *Service) examplesOf(req *state.Request, t *contest.Task) ([]contest.Example, error) {
	load := func(context.Context, int64) ([]contest.Example, error) {
		train, err := req.DB.Split(t.Gold(corpus.Train).ID)
		if err != nil {
			return nil, err
		}
		test, err := s.scores.AnswerKey(req, t, t.Gold(corpus.Test))
		if err != nil {
			return nil, err
		}
		// Some training sentences recur in the test split, and would show its answers.
		used := map[string]bool{}
		for _, sentence := range corpus.Sentences(test.Blind.Documents()) {
			used[sentence.Text] = true
		}
		var examples []contest.Example
		add := func(label string, sentence *corpus.Sentence) {
			if !used[sentence.Text] && len(sentence.Text) >= 50 && len(sentence.Text) <= 150 && len(examples) < maxExamples &&
				!slices.ContainsFunc(examples, func(e contest.Example) bool { return e.Label == label }) {
				if parts := partsOf(sentence); parts != nil {
					examples, used[sentence.Text] = append(examples, contest.Example{Label: label, Parts: parts}), true
				}
			}
		}
		if t.Kind == corpus.Entities {
			for _, sentence := range corpus.Sentences(train.Documents) {
				if len(sentence.Mentions) > 0 {
					add(sentence.Mentions[0].Type, sentence)
				}
			}
			return examples, nil
		}
		gold := train.Gold(t.Kind).PairLabels(train.Documents)
		for i, c := range corpus.Candidates(train.Documents) {
			if e1, e2 := c.Mentions(); len(c.Sentence.Mentions) == 2 && !strings.Contains(e1.Text, e2.Text) && !strings.Contains(e2.Text, e1.Text) {
				add(labelInWords(gold[i]), c.Sentence)
			}
		}
		slices.SortStableFunc(examples, func(a, b contest.Example) int { return placeOf(t, a) - placeOf(t, b) })
		return examples, nil
	}
	return s.examples.Get(req.Ctx, t.Gold(corpus.Test).ID, otter.LoaderFunc[int64, []contest.Example](load))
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
		if len(mention.Spans) > 1 || span.Start < at || span.End > len(text) || string(text[span.Start:span.End]) != mention.Text {
			return nil
		}
		parts = append(parts, contest.Part{Text: string(text[at:span.Start])}, contest.Part{Text: mention.Text, Type: mention.Type})
		at = span.End
	}
	return append(parts, contest.Part{Text: string(text[at:])})
}
