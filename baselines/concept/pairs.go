// Package concept lets a model of pairs of mentions learn and answer a task that relates
// concepts: two concepts are related as the best pair of their mentions is. It knows no model.
package concept

import (
	"cmp"
	"slices"
	"unicode/utf8"

	"github.com/ddiboard/ddiboard/baselines/model"
	"github.com/ddiboard/ddiboard/corpus"
)

// Reach is how many sentences apart two concepts may be named, and still be asked about.
// It was chosen on the dev splits of BC5CDR and BioRED. Stored models depend on it.
const Reach = 3

// A Pair is two mentions that name different concepts. E1 comes first in the text.
type Pair struct {
	corpus.Candidate
	// DocumentIndex is the place of its document in the split.
	DocumentIndex int
	// Joined says that the mentions are in two sentences, which Candidate.Sentence has as one.
	Joined bool
}

// ends are two concepts, in the order of their mentions or of their ids.
type ends [2]string

func (e ends) sorted() ends { return ends{min(e[0], e[1]), max(e[0], e[1])} }

// concepts lists those that the pair may relate. A mention may name several.
func (p Pair) concepts() []ends {
	var all []ends
	e1, e2 := p.Mentions()
	for _, first := range e1.Concepts {
		for _, second := range e2.Concepts {
			if first != second {
				all = append(all, ends{first, second})
			}
		}
	}
	return all
}

// relation is what a class says of two of the pair's concepts.
func (p Pair) relation(task corpus.Task, class model.Class, e ends) corpus.Relation {
	e1, e2 := p.Mentions()
	if class.Backward(task, e1.Type, e2.Type) {
		return corpus.RelateConcepts(e[1], e[0], class.Label, task.Directed)
	}
	return corpus.RelateConcepts(e[0], e[1], class.Label, task.Directed)
}

// Pairs lists, document by document, the pairs within a sentence whose types the task relates.
// Two concepts that share no sentence get one pair, of their nearest sentences, if those are at most reach apart.
func Pairs(task corpus.Task, documents []corpus.Document, reach int) []Pair {
	var pairs []Pair
	for d := range documents {
		sentences := documents[d].Sentences()
		for s := range sentences {
			sentences[s].Mentions = inOrder(sentences[s].Mentions)
		}
		paired := map[ends]bool{}
		for apart := range reach + 1 {
			for s := range max(len(sentences)-apart, 0) {
				sentence := &sentences[s]
				if apart > 0 {
					sentence = join(sentence, &sentences[s+apart])
				}
				for _, listed := range model.PairUp(task, sentence) {
					candidate := corpus.Candidate{Document: &documents[d], Sentence: sentence, Pair: listed}
					pair := Pair{Candidate: candidate, DocumentIndex: d, Joined: apart > 0}
					wanted := false
					for _, e := range pair.concepts() {
						wanted = wanted || !pair.Joined || !paired[e.sorted()]
						paired[e.sorted()] = true
					}
					if wanted {
						pairs = append(pairs, pair)
					}
				}
			}
		}
	}
	return pairs
}

func inOrder(mentions []corpus.Mention) []corpus.Mention {
	slices.SortStableFunc(mentions, func(a, b corpus.Mention) int { return a.Spans[0].Start - b.Spans[0].Start })
	return mentions
}

func join(first, second *corpus.Sentence) *corpus.Sentence {
	both := &corpus.Sentence{ID: first.ID, Text: first.Text + " " + second.Text, Mentions: slices.Clone(first.Mentions)}
	shift := utf8.RuneCountInString(first.Text) + 1
	for _, mention := range second.Mentions {
		mention.Spans = slices.Clone(mention.Spans)
		for i := range mention.Spans {
			mention.Spans[i].Start += shift
			mention.Spans[i].End += shift
		}
		both.Mentions = append(both.Mentions, mention)
	}
	return both
}

// Targets gives each pair the classes of the gold's relations between its concepts, as model.AllTargets does.
// The gold does not say which mentions state a relation, so all of them count.
func Targets(task corpus.Task, split *corpus.Split, pairs []Pair) [][]int {
	gold := make([]map[corpus.Relation]bool, len(split.Documents))
	for d, relations := range split.Relations {
		gold[d] = map[corpus.Relation]bool{}
		for _, r := range relations {
			r.Novel = false
			gold[d][r] = true
		}
	}
	classes := model.Classes(task)
	targets := make([][]int, len(pairs))
	for i, pair := range pairs {
		for _, e := range pair.concepts() {
			var found []corpus.Relation
			for c, class := range classes {
				r := pair.relation(task, class, e)
				// Where the types fix the direction, two classes give one relation.
				if gold[pair.DocumentIndex][r] && !slices.Contains(found, r) && !slices.Contains(targets[i], c) {
					targets[i] = append(targets[i], c)
				}
				found = append(found, r)
			}
		}
		if targets[i] == nil {
			targets[i] = []int{0}
		}
	}
	return targets
}

// Answers takes the classes of each pair, as model.Answers does, and how strongly it seems related.
// Of the related pairs that have the same two concepts, the strongest decides.
func Answers(
	task corpus.Task, documents []corpus.Document, pairs []Pair, predicted [][]int, strengths []float64,
) corpus.Answers {
	var related []int
	for i, own := range predicted {
		if len(own) > 0 && own[0] != 0 {
			related = append(related, i)
		}
	}
	slices.SortStableFunc(related, func(a, b int) int { return cmp.Compare(strengths[b], strengths[a]) })

	type question struct {
		document int
		concepts ends
	}
	answered := map[question]bool{}
	classes := model.Classes(task)
	answers := make(corpus.Answers, len(documents))
	for _, i := range related {
		pair := pairs[i]
		answer := &answers[pair.DocumentIndex]
		for _, e := range pair.concepts() {
			q := question{pair.DocumentIndex, e.sorted()}
			if answered[q] {
				continue
			}
			answered[q] = true
			for _, class := range predicted[i] {
				answer.Relations = append(answer.Relations, pair.relation(task, classes[class], e))
			}
		}
	}
	for d := range answers {
		slices.SortFunc(answers[d].Relations, corpus.Relation.Compare)
		answers[d].Relations = slices.Compact(answers[d].Relations)
		answers[d].Mentions = documents[d].Mentions
	}
	return answers
}
