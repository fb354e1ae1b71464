// Package extract joins a model of mentions and a model of interactions, so
// that they read plain text. It knows nothing of the command line, HTTP or SQL.
package extract

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/ddiboard/ddiboard/baselines"
	"github.com/ddiboard/ddiboard/baselines/extract/plaintext"
	"github.com/ddiboard/ddiboard/baselines/model"
	"github.com/ddiboard/ddiboard/corpus"
)

// Disclaimer belongs wherever a result is shown.
const Disclaimer = "This is a research model and no medical advice. It reports what the text seems to say, " +
	"and is often wrong. If it finds no interaction, that does not mean that there is none."

// MaxWords is the most words that explain one interaction.
const MaxWords = 5

// A Result is all that was found in a text. Its lists are never nil.
type Result struct {
	Sentences []Sentence `json:"sentences"`
}

// A Sentence is placed in the text by its Span. The spans within it count from its own start.
type Sentence struct {
	Text string      `json:"text"`
	Span corpus.Span `json:"span"`
	// Read is Text as the models read it: on one line, with its words whole and no invisible character.
	Read string `json:"-"`
	// Mentions are in order. Each has one span, and no two overlap.
	Mentions     []Mention     `json:"mentions"`
	Interactions []Interaction `json:"interactions"`
}

// A Mention has its Text as it was written, and its Name as it was read.
type Mention struct {
	corpus.Mention
	Name string `json:"name"`
}

// An Interaction is a pair of mentions that the model says interact.
type Interaction struct {
	// E1 and E2 index the sentence's mentions, and E1 comes first.
	E1 int `json:"e1"`
	E2 int `json:"e2"`
	// Reversed says that the relation runs from E2 to E1. Only a model of directed relations sets it.
	Reversed bool `json:"reversed,omitempty"`
	// Type is empty if the model only detects.
	Type string `json:"type,omitempty"`
	// Confidence is the model's probability that the pair interacts in this
	// way. It can be under a half, since thresholds are chosen for F1.
	Confidence float64 `json:"confidence"`
	// Words weighed most, the heaviest first. There are none past Limits.Explained.
	Words []model.WordWeight `json:"words"`
}

// A Pipeline is safe for concurrent use.
type Pipeline struct {
	// AllCores lets a call use them all, which an encoder needs. Otherwise it computes on one.
	AllCores bool

	entities, relations *baselines.Trained
	probabilities       model.Probabilistic
}

// New checks that the two models can do their parts.
func New(entities, relations *baselines.Trained) (*Pipeline, error) {
	for _, t := range []*baselines.Trained{entities, relations} {
		if kind := t.Task.Kind; kind != corpus.Entities && !kind.GivesMentions() {
			return nil, fmt.Errorf(
				"%s is of the kind %s: use a model of entities, and one of detection or classification",
				describe(t), kind)
		}
	}
	if !entities.Task.Kind.AsksMentions() {
		return nil, fmt.Errorf("the model for mentions is %s, which labels pairs: use one such as crf on ddi2013-ner",
			describe(entities))
	}
	if !relations.Task.Kind.AsksRelations() {
		return nil, fmt.Errorf("the model for interactions is %s, which finds mentions: use one such as svm on ddi2013",
			describe(relations))
	}
	probabilities, ok := relations.Model.(model.Probabilistic)
	if !ok {
		return nil, fmt.Errorf("the model for interactions is %s, which gives no confidence: use one such as svm",
			describe(relations))
	}
	return &Pipeline{entities: entities, relations: relations, probabilities: probabilities}, nil
}

func (p *Pipeline) options() model.Options {
	if p.AllCores {
		return model.Options{}
	}
	return model.Options{Threads: 1}
}

func describe(t *baselines.Trained) string { return t.Baseline + " on " + t.Task.Name }

// Extract reads the text as one document. If the fault is the text's, the error is a *Refusal.
func (p *Pipeline) Extract(ctx context.Context, text string, limits Limits) (*Result, error) {
	if err := limits.Check(text); err != nil {
		return nil, err
	}
	plain := plaintext.Sentences(text, p.knows)
	sentences := make([]corpus.Sentence, len(plain))
	for i, s := range plain {
		sentences[i] = corpus.Sentence{ID: fmt.Sprintf("s%d", i), Text: s.Text}
	}
	if err := limits.checkSentences(sentences); err != nil {
		return nil, err
	}
	bare := blindOf(sentences, p.entities.Task.Kind)
	answers, err := p.entities.Model.Predict(ctx, bare, p.options())
	if err != nil {
		return nil, err
	}
	found := answers.SentenceMentions(bare.Documents())
	result := &Result{make([]Sentence, len(sentences))}
	for i, mentions := range found {
		sentences[i].Mentions = mentions
		result.Sentences[i] = Sentence{Read: plain[i].Text, Mentions: []Mention{}, Interactions: []Interaction{}}
	}
	if err := limits.checkMentions(sentences, p.entities.Task.Words()); err != nil {
		return nil, err
	}
	for i := range sentences {
		sentences[i].Pairs = model.PairUp(p.relations.Task, &sentences[i])
	}
	paired := blindOf(sentences, p.relations.Task.Kind)
	if err := p.addInteractions(ctx, paired, result); err != nil {
		return nil, err
	}
	if err := p.explain(ctx, &paired.Documents()[0], result, limits.Explained); err != nil {
		return nil, err
	}
	written := []rune(text)
	for i := range result.Sentences {
		result.Sentences[i].restoreWritten(written, plain[i], found[i])
	}
	return result, nil
}

// blindOf makes a split whose one document has these sentences.
func blindOf(sentences []corpus.Sentence, kind corpus.Kind) *corpus.Blind {
	var split corpus.Split
	split.Add(corpus.SentenceDocument{Sentences: sentences}.Document(), nil)
	return split.Blind(corpus.Task{Kind: kind})
}

// A vocabulary is a model that remembers the words of its training documents.
type vocabulary interface{ Knows(word string) bool }

func (p *Pipeline) knows(word string) bool {
	words, ok := p.entities.Model.(vocabulary)
	return ok && words.Knows(word)
}

// restoreWritten gives the sentence its text and mentions as written, and moves its words' spans
// there from what was read.
func (s *Sentence) restoreWritten(text []rune, read plaintext.Sentence, mentions []corpus.Mention) {
	written := text[read.Span.Start:read.Span.End]
	s.Text, s.Span = string(written), read.Span
	for _, found := range mentions {
		span := read.Locate(found.Spans[0])
		mention := Mention{Mention: found, Name: found.Text}
		mention.Spans = []corpus.Span{span}
		mention.Text = string(written[span.Start:span.End])
		s.Mentions = append(s.Mentions, mention)
	}
	for _, in := range s.Interactions {
		for i, word := range in.Words {
			in.Words[i].Span = read.Locate(word.Span)
		}
	}
}

// addInteractions adds the interactions of the blind split's one document to the result.
func (p *Pipeline) addInteractions(ctx context.Context, blind *corpus.Blind, result *Result) error {
	// The label is not always the most probable class: the model has its own threshold.
	answers, err := p.relations.Model.Predict(ctx, blind, p.options())
	if err != nil {
		return err
	}
	probabilities, err := p.probabilities.Probabilities(ctx, blind, p.options())
	if err != nil {
		return err
	}
	task, doc := p.relations.Task, &blind.Documents()[0]
	classes := model.Classes(task)
	for _, r := range answers[0].Relations {
		pair := doc.Pairs[r.Pair]
		sentence := doc.Mentions[pair.E1].Sentence
		first := slices.IndexFunc(doc.Mentions, func(m corpus.Mention) bool { return m.Sentence == sentence })
		found := Interaction{
			E1:         pair.E1 - first,
			E2:         pair.E2 - first,
			Reversed:   r.Head.Mention != pair.E1,
			Confidence: probabilities[r.Pair][model.ClassOf(task, classes, doc, r)],
			Words:      []model.WordWeight{},
		}
		if r.Label != corpus.Untyped {
			found.Type = string(r.Label)
		}
		result.Sentences[sentence].Interactions = append(result.Sentences[sentence].Interactions, found)
	}
	return nil
}

func (in Interaction) label() corpus.Label { return cmp.Or(corpus.Label(in.Type), corpus.Untyped) }

// explain adds the words of the first interactions, if the model can give them.
func (p *Pipeline) explain(ctx context.Context, document *corpus.Document, result *Result, most int) error {
	explainer, ok := p.relations.Model.(model.Explainer)
	if !ok {
		return nil
	}
	sentences := document.Sentences()
	for i, sentence := range result.Sentences {
		for n := range min(len(sentence.Interactions), most) {
			if err := ctx.Err(); err != nil {
				return err
			}
			in := &sentence.Interactions[n]
			pair := corpus.Pair{E1: in.E1, E2: in.E2}
			candidate := corpus.Candidate{Document: document, Sentence: &sentences[i], Pair: pair}
			words, err := explainer.Explain(candidate, in.label(), p.options())
			if err != nil {
				return err
			}
			in.Words = append(in.Words, words[:min(len(words), MaxWords)]...)
			most--
		}
	}
	return nil
}
