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
	given, err := p.relations.Predict(ctx, task, gold.Blind(task.Kind), opts)
	if err != nil {
		return nil, err
	}
	limits := FileLimits()
	limits.Explained = 0
	joined := &corpus.Split{Name: gold.Name}
	var answers corpus.Answers
	labels := gold.Labels
	for d, document := range gold.Documents {
		opts.Notify(model.Progress{Stage: "Reading documents", Done: d, Total: len(gold.Documents)})
		whole := join(document)
		result, err := p.Extract(ctx, whole.Text, limits)
		if refusal, ok := errors.AsType[*Refusal](err); ok && refusal.Reason == Empty {
			result = &Result{}
		} else if err != nil {
			return nil, fmt.Errorf("document %s: %w", document.ID, err)
		}
		pairs := len(whole.Pairs)
		mentions, predicted, spurious := align(&whole, result)
		// What the gold has no pair for is scored as a pair that does not interact.
		whole.Pairs = append(whole.Pairs, make([]corpus.Pair, len(spurious))...)
		joined.Labels = append(append(joined.Labels, labels[:pairs]...), make([]corpus.Label, len(spurious))...)
		labels = labels[pairs:]
		answers.Labels = append(append(answers.Labels, predicted...), spurious...)
		answers.Mentions = append(answers.Mentions, mentions)
		document.Sentences = []corpus.Sentence{whole}
		joined.Documents = append(joined.Documents, document)
	}
	return &Evaluation{
		newFigure(p.entities.Task, joined, answers),
		newFigure(task, joined, answers),
		newFigure(task, gold, given),
	}, nil
}

// join makes one sentence of a whole document, so that offsets do not depend on where sentences end.
func join(document corpus.Document) corpus.Sentence {
	whole := corpus.Sentence{ID: document.ID}
	var texts []string
	offset := 0
	for _, s := range document.Sentences {
		for _, pair := range s.Pairs {
			shifted := corpus.Pair{ID: pair.ID, E1: pair.E1 + len(whole.Mentions), E2: pair.E2 + len(whole.Mentions)}
			whole.Pairs = append(whole.Pairs, shifted)
		}
		whole.Mentions = append(whole.Mentions, shift(s.Mentions, offset)...)
		texts = append(texts, s.Text)
		offset = offset + utf8.RuneCountInString(s.Text) + 1
	}
	whole.Text = strings.Join(texts, " ")
	return whole
}

func shift(mentions []corpus.Mention, by int) []corpus.Mention {
	shifted := slices.Clone(mentions)
	for m := range shifted {
		shifted[m].Spans = nil
		for _, span := range mentions[m].Spans {
			shifted[m].Spans = append(shifted[m].Spans, corpus.Span{Start: span.Start + by, End: span.End + by})
		}
	}
	return shifted
}

// align returns the result's mentions, its label for each pair of the gold, and
// the labels of its other interactions.
func align(gold *corpus.Sentence, result *Result) (mentions []corpus.Mention, labels, spurious []corpus.Label) {
	pairs := map[[2]corpus.Span]int{}
	for i, pair := range gold.Pairs {
		if a, b := gold.Mentions[pair.E1].Spans, gold.Mentions[pair.E2].Spans; len(a) == 1 && len(b) == 1 {
			pairs[[2]corpus.Span{a[0], b[0]}] = i
			pairs[[2]corpus.Span{b[0], a[0]}] = i
		}
	}
	labels = make([]corpus.Label, len(gold.Pairs))
	for _, s := range result.Sentences {
		var found []corpus.Mention
		for _, mention := range s.Mentions {
			found = append(found, mention.Mention)
		}
		found = shift(found, s.Span.Start)
		mentions = append(mentions, found...)
		for _, in := range s.Interactions {
			if i, ok := pairs[[2]corpus.Span{found[in.E1].Spans[0], found[in.E2].Spans[0]}]; ok {
				labels[i] = in.label()
			} else {
				spurious = append(spurious, in.label())
			}
		}
	}
	return mentions, labels, spurious
}
