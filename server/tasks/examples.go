package tasks

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/overlap"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/state"
	"github.com/ddiboard/ddiboard/server/store"
)

const (
	maxExamples = 5
	// maxSearched is how many sentences and pairs of train are read for examples. All of DDI 2013's are.
	maxSearched = 50_000
	// examplesPatience is how long a page waits for memory before it does without examples.
	examplesPatience = 2 * time.Second
	// fingerprintCostPerItem is the bytes that loading a fingerprint takes for a sentence or an answer.
	fingerprintCostPerItem = 200
)

// An examplesKey names the golds that examples come from, and that they avoid.
type examplesKey struct{ train, test int64 }

var errNoRoomForExamples = errors.New("no memory is free for choosing examples")

// examplesOf picks a short training sentence for each label.
func (s *Service) examplesOf(req *state.Request, t *contest.Task) ([]contest.Example, error) {
	key := examplesKey{train: t.Gold(corpus.Train).ID}
	if test := t.Gold(corpus.Test); test != nil {
		key.test = test.ID
	}
	load := func(context.Context, examplesKey) ([]contest.Example, error) { return s.loadExamples(s.detach(req), t) }
	examples, err := s.examples.Get(req.Ctx, key, load)
	if errors.Is(err, errNoRoomForExamples) {
		return nil, nil
	}
	return examples, err
}

// loadExamples avoids the training sentences that recur in the test split, which would show its answers.
func (s *Service) loadExamples(req *state.Request, t *contest.Task) ([]contest.Example, error) {
	gold := t.Gold(corpus.Test)
	if gold == nil {
		return findExamples(req, t, overlap.Fingerprint{})
	}
	answers := gold.Stats.Mentions
	if t.Kind.AsksRelations() {
		answers = gold.Stats.Interactions
	}
	waiting, cancel := context.WithTimeout(req.Ctx, examplesPatience)
	defer cancel()
	release, err := s.state.Reserve(waiting, fingerprintCostPerItem*int64(gold.Stats.Sentences+answers))
	if err != nil {
		return nil, errNoRoomForExamples
	}
	defer release()
	test, err := wordingOf(req, t, gold)
	if err != nil {
		return nil, err
	}
	return findExamples(req, t, test)
}

// wordingOf reads a gold's documents only if it was stored without a fingerprint.
func wordingOf(req *state.Request, t *contest.Task, gold *contest.Gold) (overlap.Fingerprint, error) {
	var wording overlap.Fingerprint
	stored, err := req.DB.Fingerprint(gold.ID, t.Kind)
	if err != nil {
		return wording, err
	}
	if stored != nil {
		return *stored, nil
	}
	for piece, err := range piecesOf(req, gold) {
		if err != nil {
			return wording, err
		}
		wording.Text = append(wording.Text, overlap.NewFingerprint(piece, t.Kind).Text...)
	}
	slices.Sort(wording.Text)
	return wording, nil
}

// findExamples reads the train split only until it has enough, or has read maxSearched.
func findExamples(req *state.Request, t *contest.Task, test overlap.Fingerprint) ([]contest.Example, error) {
	labels := countLabels(t)
	picker := examplePicker{task: t.Spec, test: test, perLabel: 1, used: map[string]bool{}}
	if labels == 1 {
		picker.perLabel = 3
	}
	searched := 0
	for stored, err := range req.DB.Documents(t.Gold(corpus.Train).ID) {
		if err != nil {
			return nil, err
		}
		switch {
		case t.Kind.RelatesConcepts():
			picker.offerConceptRelations(stored)
		case t.Kind.AsksRelations():
			picker.offerPairs(stored)
		default:
			picker.offerMentions(stored.Document)
		}
		searched += len(stored.Document.Bounds) + len(stored.Document.Pairs)
		if searched >= maxSearched || len(picker.examples) >= min(maxExamples, labels*picker.perLabel) {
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
	case t.Kind.RelatesConcepts():
		return len(t.Spec.Types)
	case t.Kind.Typed():
		return len(t.Spec.Types) + 1
	}
	return 2
}

// An examplePicker keeps the first short and plain sentences that it is offered for each label.
type examplePicker struct {
	task     corpus.Task
	perLabel int
	examples []contest.Example
	// test and used have the wordings that it must not pick.
	test overlap.Fingerprint
	used map[string]bool
}

func (p *examplePicker) offerMentions(document corpus.Document) {
	for _, sentence := range document.Sentences() {
		if len(sentence.Mentions) > 0 {
			p.offer(contest.Example{Label: sentence.Mentions[0].Type}, &sentence)
		}
	}
}

// offerPairs offers the sentences that have two mentions, and at most one relation between them.
func (p *examplePicker) offerPairs(stored store.GoldDocument) {
	var split corpus.Split
	split.Add(stored.Document, stored.Relations)
	byPair := map[int][]corpus.Relation{}
	for _, r := range split.Gold(p.task.Kind)[0].Relations {
		byPair[r.Pair] = append(byPair[r.Pair], r)
	}
	mentions := stored.Document.Mentions
	for i, pair := range corpus.Candidates(split.Documents) {
		e1, e2 := pair.Mentions()
		alike := strings.Contains(e1.Text, e2.Text) || strings.Contains(e2.Text, e1.Text)
		if len(pair.Sentence.Mentions) != 2 || alike || len(byPair[i]) > 1 {
			continue
		}
		example := contest.Example{Label: "no " + p.task.Words().Relation}
		for _, r := range byPair[i] {
			example.Label = string(r.Label)
			if r.Label == corpus.Untyped {
				example.Label = p.task.Words().Relation
			}
			if p.task.Directed {
				example.Head, example.Tail = mentions[r.Head.Mention].Text, mentions[r.Tail.Mention].Text
			}
		}
		p.offer(example, pair.Sentence)
	}
}

// offerConceptRelations offers the sentences that name both concepts of a relation, with their mentions alone.
func (p *examplePicker) offerConceptRelations(stored store.GoldDocument) {
	for _, sentence := range stored.Document.Sentences() {
		for _, r := range stored.Relations {
			namesHead := func(m corpus.Mention) bool { return slices.Contains(m.Concepts, r.Head.Concept) }
			namesTail := func(m corpus.Mention) bool { return slices.Contains(m.Concepts, r.Tail.Concept) }
			hasHead := slices.ContainsFunc(sentence.Mentions, namesHead)
			if !hasHead || !slices.ContainsFunc(sentence.Mentions, namesTail) {
				continue
			}
			shown := sentence
			shown.Mentions = slices.DeleteFunc(slices.Clone(sentence.Mentions), func(m corpus.Mention) bool {
				return !namesHead(m) && !namesTail(m)
			})
			p.offer(contest.Example{Label: string(r.Label), Head: r.Head.Concept, Tail: r.Tail.Concept}, &shown)
		}
	}
}

func (p *examplePicker) offer(example contest.Example, sentence *corpus.Sentence) {
	if len(sentence.Text) < 50 || len(sentence.Text) > 150 {
		return
	}
	withLabel := 0
	for _, picked := range p.examples {
		if picked.Label == example.Label {
			withLabel++
		}
	}
	if len(p.examples) == maxExamples || withLabel == p.perLabel {
		return
	}
	if p.used[overlap.Wording(sentence.Text)] || p.test.Holds(sentence.Text) {
		return
	}
	if example.Parts = partsOf(sentence); example.Parts != nil {
		p.examples = append(p.examples, example)
		p.used[overlap.Wording(sentence.Text)] = true
	}
}

func placeOf(t *contest.Task, e contest.Example) int {
	if e.Label == "no "+t.Spec.Words().Relation {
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
		parts = append(parts, contest.Part{Text: mention.Text, Type: mention.Type, Concepts: mention.Concepts})
		at = span.End
	}
	return append(parts, contest.Part{Text: string(text[at:])})
}
