package extract

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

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

// Evaluate gives the pipeline each document of a relation task as running text,
// with only a space between its sentences, and compares what it finds with the gold.
func (p *Pipeline) Evaluate(
	ctx context.Context, task corpus.Task, gold *corpus.Split, opts model.Options,
) (*Evaluation, error) {
	given, err := p.relations.Predict(ctx, task, gold.Blind(task), opts)
	if err != nil {
		return nil, err
	}
	limits := FileLimits()
	limits.Explained = 0
	joined := &corpus.Split{Name: gold.Name}
	var answers corpus.Answers
	for d, document := range gold.Documents {
		opts.Notify(model.Progress{Stage: "Reading documents", Done: d, Total: len(gold.Documents)})
		whole := asOneSentence(document)
		result, err := p.Extract(ctx, whole.Text, limits)
		if refusal, ok := errors.AsType[*Refusal](err); ok && refusal.Reason == Empty {
			result = &Result{}
		} else if err != nil {
			return nil, fmt.Errorf("document %s: %w", document.ID, err)
		}
		joined.Add(whole, gold.Relations[d])
		answers = append(answers, annotate(&whole, result))
	}
	return &Evaluation{
		newFigure(p.entities.Task, joined, answers),
		newFigure(task, joined, answers),
		newFigure(task, gold, given),
	}, nil
}

// asOneSentence takes away the ends of sentences, so that no match depends on them.
func asOneSentence(document corpus.Document) corpus.Document {
	document.Text = strings.Join(document.SentenceTexts(), " ")
	whole := corpus.Span{End: utf8.RuneCountInString(document.Text)}
	document.Bounds = []corpus.SentenceBounds{{ID: document.ID, Span: whole}}
	document.Mentions = slices.Clone(document.Mentions)
	for m := range document.Mentions {
		document.Mentions[m].Sentence = 0
	}
	return document
}

// annotate returns what the pipeline found. An interaction is of the document's pair that has its two spans.
func annotate(document *corpus.Document, result *Result) corpus.Annotations {
	pairs := map[[2]corpus.Span]int{}
	for i, pair := range document.Pairs {
		a, b := document.Mentions[pair.E1].Spans, document.Mentions[pair.E2].Spans
		if len(a) == 1 && len(b) == 1 {
			pairs[[2]corpus.Span{a[0], b[0]}] = i
			pairs[[2]corpus.Span{b[0], a[0]}] = i
		}
	}
	var found corpus.Annotations
	for _, s := range result.Sentences {
		first := len(found.Mentions)
		for _, m := range s.Mentions {
			span := corpus.Span{Start: s.Span.Start + m.Spans[0].Start, End: s.Span.Start + m.Spans[0].End}
			found.Mentions = append(found.Mentions, corpus.Mention{Spans: []corpus.Span{span}, Type: m.Type})
		}
		for _, in := range s.Interactions {
			spans := [2]corpus.Span{found.Mentions[first+in.E1].Spans[0], found.Mentions[first+in.E2].Spans[0]}
			if pair, listed := pairs[spans]; listed {
				found.Relations = append(found.Relations, document.Relate(pair, in.label()))
				continue
			}
			// No relation of the gold has such arguments, so it is a false positive.
			head, tail := corpus.Argument{Concept: fmt.Sprint(spans[0])}, corpus.Argument{Concept: fmt.Sprint(spans[1])}
			found.Relations = append(found.Relations, corpus.Relation{Head: head, Tail: tail, Label: in.label()})
		}
	}
	return found
}
