// Package pipeline answers a relation task that gives only text: one baseline finds
// the mentions, and another relates them. It knows nothing of how either works.
package pipeline

import (
	"context"
	"slices"

	"github.com/ddiboard/ddiboard/baselines/model"
	"github.com/ddiboard/ddiboard/corpus"
)

// A Baseline is two others, each trained on the gold of its own part.
type Baseline struct {
	Mentions, Relations model.Baseline
}

// Describe implements model.Baseline.
func (b Baseline) Describe() model.Description {
	first, second := b.Mentions.Describe().Name, b.Relations.Describe().Name
	return model.Description{
		Name:    "pipeline",
		Summary: "The " + first + " finds mentions, and the " + second + " relates them",
		About: "`" + first + "` finds the mentions. `" + second + "` is then asked about every two in a sentence " +
			"whose types the training data relates.\n\n" +
			"Each learns from the gold of its own part. A mention that the first misses costs all its " +
			"relations, and none is found across sentences.",
		Kinds:  []corpus.Kind{corpus.EndToEnd},
		Slow:   true,
		Memory: b.Mentions.Describe().Memory.Plus(b.Relations.Describe().Memory),
	}
}

// Train implements model.Baseline.
func (b Baseline) Train(ctx context.Context, data model.Data, opts model.Options) (model.Model, model.Report, error) {
	var mentions, relations model.Report
	m, report, err := model.FitTwice(ctx, data, opts, func(split *corpus.Split) (_ model.Model, err error) {
		part := model.Data{Task: data.Task, Train: split, Dev: &corpus.Split{Name: corpus.Dev}}
		s := &stages{task: data.Task}
		round := ""
		if split == data.Train {
			round = " without dev"
		}
		s.mentions, mentions, err = b.Mentions.Train(ctx, part.MentionTask(), opts.ForPart("Mentions"+round))
		if err != nil {
			return nil, err
		}
		part.Task = model.GivenMentions(data.Task)
		s.relations, relations, err = b.Relations.Train(ctx, part, opts.ForPart("Relations"+round))
		return s, err
	})
	first, second := b.Mentions.Describe().Name, b.Relations.Describe().Name
	if first == second {
		first, second = "mentions", "relations"
	}
	report.Settings = slices.Concat(settingsOf(first, mentions), settingsOf(second, relations))
	return m, report, err
}

func settingsOf(stage string, report model.Report) []model.Setting {
	for i := range report.Settings {
		report.Settings[i].Name += " (" + stage + ")"
	}
	return report.Settings
}

type stored struct{ Mentions, Relations []byte }

// Load implements model.Baseline.
func (b Baseline) Load(task corpus.Task, state []byte) (model.Model, error) {
	var parts stored
	if err := model.Unmarshal(state, &parts); err != nil {
		return nil, err
	}
	mentions, err := b.Mentions.Load(model.MentionTask(task, task.MentionTypes), parts.Mentions)
	if err != nil {
		return nil, err
	}
	relations, err := b.Relations.Load(model.GivenMentions(task), parts.Relations)
	if err != nil {
		return nil, err
	}
	return &stages{task, mentions, relations}, nil
}

// stages are the trained model.
type stages struct {
	task                corpus.Task
	mentions, relations model.Model
}

func (s *stages) MarshalBinary() ([]byte, error) {
	mentions, err := s.mentions.MarshalBinary()
	if err != nil {
		return nil, err
	}
	relations, err := s.relations.MarshalBinary()
	if err != nil {
		return nil, err
	}
	return model.Marshal(stored{mentions, relations})
}

func (s *stages) Predict(ctx context.Context, blind *corpus.Blind, opts model.Options) (corpus.Answers, error) {
	found, err := s.mentions.Predict(ctx, blind, opts)
	if err != nil {
		return nil, err
	}
	marked := &corpus.Split{Name: blind.Name()}
	for d, doc := range blind.Documents() {
		doc.Mentions = found[d].Mentions
		if !s.task.Kind.RelatesConcepts() {
			doc.Pairs = s.pairs(&doc)
		}
		marked.Add(doc, nil)
	}
	answers, err := s.relations.Predict(ctx, marked.Blind(model.GivenMentions(s.task)), opts)
	if err != nil {
		return nil, err
	}
	for _, answer := range answers {
		for i := range answer.Relations {
			// The pairs were ours, and the task knows nothing of them.
			answer.Relations[i].Pair = corpus.NoPair
		}
	}
	return answers, nil
}

func (s *stages) pairs(doc *corpus.Document) []corpus.Pair {
	var pairs []corpus.Pair
	first := 0
	for _, sentence := range doc.Sentences() {
		for _, pair := range model.PairUp(s.task, &sentence) {
			pairs = append(pairs, corpus.Pair{E1: first + pair.E1, E2: first + pair.E2})
		}
		first += len(sentence.Mentions)
	}
	return pairs
}
