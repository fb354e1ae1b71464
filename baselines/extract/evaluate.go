package extract

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/ddiboard/ddiboard/baselines/model"
	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/scoring"
)

// An Evaluation is how well a pipeline reads the raw text of a split.
type Evaluation struct {
	// Mentions is by the strict measure: the span and the type must be right.
	Mentions Figure `json:"mentions"`
	// Interactions counts one as right if the spans of both mentions are, and
	// its type in a task that has types.
	Interactions Figure `json:"interactions"`
	// GivenMentions is the task's own score of the model for interactions,
	// which is given the gold sentences and mentions.
	GivenMentions Figure `json:"given_mentions"`
}

// A Figure is one measure, with the interval of its F1.
type Figure struct {
	scoring.Measures
	Interval scoring.Interval            `json:"interval"`
	BySource map[string]scoring.Measures `json:"by_source"`
}

func newFigure(task corpus.Task, gold *corpus.Split, answers corpus.Answers) Figure {
	score := scoring.NewScorer(task, gold).Count(answers).Score()
	figure := Figure{score.Ranking(), score.Interval, map[string]scoring.Measures{}}
	for source, totals := range score.BySource {
		figure.BySource[source] = totals.Ranking()
	}
	return figure
}

// Evaluate gives the pipeline each document of a relation task as running text, with only
// spaces between its sentences, and scores what it finds as a run of an end-to-end task.
func (p *Pipeline) Evaluate(
	ctx context.Context, task corpus.Task, gold *corpus.Split, opts model.Options,
) (*Evaluation, error) {
	if !task.Kind.AsksRelations() || task.Kind.RelatesConcepts() {
		return nil, fmt.Errorf("%s is of the kind %s, and has no relations between mentions", task.Name, task.Kind)
	}
	task = model.GivenMentions(task)
	given, err := p.relations.Predict(ctx, task, gold.Blind(task), opts)
	if err != nil {
		return nil, err
	}
	limits := FileLimits()
	limits.Explained = 0
	joined := &corpus.Split{Name: gold.Name}
	var answers corpus.Answers
	for d, annotations := range gold.Gold(task.Kind) {
		opts.Notify(model.Progress{Stage: "Reading documents", Done: d, Total: len(gold.Documents)})
		whole := asOneSentence(gold.Documents[d])
		result, err := p.Extract(ctx, whole.Text, limits)
		if refusal, ok := errors.AsType[*Refusal](err); ok && refusal.Reason == Empty {
			result = &Result{}
		} else if err != nil {
			return nil, fmt.Errorf("document %s: %w", whole.ID, err)
		}
		joined.Add(whole, annotations.Relations)
		answers = append(answers, result.annotations())
	}
	return &Evaluation{
		Mentions:      newFigure(p.endToEnd(task, "strict"), joined, answers),
		Interactions:  newFigure(p.endToEnd(task, "boundaries"), joined, answers),
		GivenMentions: newFigure(task, gold, given),
	}, nil
}

// endToEnd is a relation task as one that gives only text, ranked by a measure.
func (p *Pipeline) endToEnd(task corpus.Task, measure string) corpus.Task {
	if !task.Kind.Typed() {
		task.Types = []string{string(corpus.Untyped)}
	}
	task.Kind = corpus.EndToEnd
	task.MentionTypes = p.entities.Task.Types
	task.RankBy = measure
	return task
}

// asOneSentence takes away the ends of sentences, so that no match depends on them.
func asOneSentence(document corpus.Document) corpus.Document {
	text := []rune(document.Text)
	for i := 1; i < len(document.Bounds); i++ {
		// The gap keeps its length, so that the mentions keep their offsets.
		for at := document.Bounds[i-1].End; at < document.Bounds[i].Start; at++ {
			text[at] = ' '
		}
	}
	document.Text = string(text)
	whole := corpus.Span{End: len(text)}
	document.Bounds = []corpus.SentenceBounds{{ID: document.ID, Span: whole}}
	document.Mentions = slices.Clone(document.Mentions)
	for m := range document.Mentions {
		document.Mentions[m].Sentence = 0
	}
	return document
}

// annotations places all that was found in a document of one sentence.
func (r *Result) annotations() corpus.Annotations {
	var found corpus.Annotations
	for _, s := range r.Sentences {
		first := len(found.Mentions)
		for _, m := range s.Mentions {
			span := corpus.Span{Start: s.Span.Start + m.Spans[0].Start, End: s.Span.Start + m.Spans[0].End}
			found.Mentions = append(found.Mentions, corpus.Mention{Spans: []corpus.Span{span}, Type: m.Type})
		}
		for _, in := range s.Interactions {
			head, tail := first+in.E1, first+in.E2
			if in.Reversed {
				head, tail = tail, head
			}
			found.Relations = append(found.Relations, corpus.PairIndex{}.Relate(head, tail, in.label(), true))
		}
	}
	return found
}
