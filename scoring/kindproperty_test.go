package scoring_test

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/corpustest"
	"github.com/ddiboard/ddiboard/scoring"
)

// A spoiltRun is a task's gold with errors of every kind in it.
type spoiltRun struct {
	task    corpus.Task
	split   *corpus.Split
	scorer  *scoring.Scorer
	answers corpus.Answers
	random  *rand.Rand
}

// forEachRanking checks a property of each invented task, ranked by each of its measures.
func forEachRanking(t *testing.T, property func(t *testing.T, run spoiltRun)) {
	entities := corpustest.Concepts()
	entities.Task.Name, entities.Task.Kind = "entities", corpus.Entities
	for _, invented := range append(corpustest.AllInvented(), entities) {
		task, split := invented.Task, invented.Test
		for i, measure := range scoring.RankingChoices(task) {
			task.RankBy = measure.Name
			t.Run(task.Name+"/"+measure.Name, func(t *testing.T) {
				for seed := range uint64(5) {
					random := rand.New(rand.NewPCG(seed, uint64(i)))
					answers := split.Gold(task.Kind)
					for d := range answers {
						answers[d] = spoil(random, task, answers[d])
					}
					property(t, spoiltRun{task, split, scoring.NewScorer(task, split), answers, random})
				}
			})
		}
	}
}

func spoil(random *rand.Rand, task corpus.Task, gold corpus.Annotations) corpus.Annotations {
	run := corpus.Annotations{Mentions: slices.Clone(gold.Mentions)}
	for i, m := range run.Mentions {
		if task.Kind.AsksMentions() && random.IntN(6) == 0 {
			run.Mentions[i].Spans = span(max(0, m.Spans[0].Start-random.IntN(12)), m.Spans[0].End)
			run.Mentions[i].Type = gold.Mentions[random.IntN(len(gold.Mentions))].Type
		}
	}
	for _, concept := range gold.Concepts {
		concept.ID += []string{"", "", "x"}[random.IntN(3)]
		run.Concepts = append(run.Concepts, concept)
	}
	for _, right := range gold.Relations {
		for range random.IntN(3) {
			r := right
			switch random.IntN(6) {
			case 0:
				r.Head, r.Tail = r.Tail, r.Head
			case 1:
				r.Label = corpus.Label(task.Types[random.IntN(len(task.Types))])
			case 2:
				r.Novel = !r.Novel
			case 3:
				r.Tail, r.Pair = gold.Relations[random.IntN(len(gold.Relations))].Head, corpus.NoPair
			}
			run.Relations = append(run.Relations, r)
		}
	}
	return run
}

func twiceAndShuffled[T any](random *rand.Rand, list []T) []T {
	list = slices.Concat(list, list)
	random.Shuffle(len(list), func(i, j int) { list[i], list[j] = list[j], list[i] })
	return list
}

// repeatedAndShuffled has each of the run's answers twice, in another order.
func (run spoiltRun) repeatedAndShuffled() corpus.Answers {
	other := slices.Clone(run.answers)
	for d := range other {
		a := &other[d]
		a.Relations = twiceAndShuffled(run.random, a.Relations)
		a.Concepts = twiceAndShuffled(run.random, a.Concepts)
		if !run.task.Kind.AsksMentions() {
			continue
		}
		// The relations' mentions are the second copy, in reverse.
		a.Mentions = slices.Concat(a.Mentions, a.Mentions)
		slices.Reverse(a.Mentions)
		for i := range a.Relations {
			r := &a.Relations[i]
			r.Head.Mention, r.Tail.Mention = len(a.Mentions)-1-r.Head.Mention, len(a.Mentions)-1-r.Tail.Mention
		}
	}
	return other
}

func TestOrderAndRepeatsChangeNothingInAnyKind(t *testing.T) {
	forEachRanking(t, func(t *testing.T, run spoiltRun) {
		other := run.repeatedAndShuffled()
		got, want := run.scorer.Count(other), run.scorer.Count(run.answers)
		if !reflect.DeepEqual(got.Score(), want.Score()) {
			t.Fatalf("got %+v, want %+v", got.Score().Lines(), want.Score().Lines())
		}
		if changes := scoring.Contrast(got, want); len(changes.Fixed)+len(changes.Broken) > 0 {
			t.Fatalf("the errors differ: %+v", changes)
		}
	})
}

func TestStoredCountsOfAnyKindGiveTheSameScore(t *testing.T) {
	forEachRanking(t, func(t *testing.T, run spoiltRun) {
		counts := run.scorer.Count(run.answers).Counts
		read := must(run.scorer.ReadCounts(must(counts.MarshalBinary())))
		score := read.Score()
		if !reflect.DeepEqual(score, counts.Score()) || !reflect.DeepEqual(read.Confusion(), counts.Confusion()) {
			t.Fatalf("read back as %+v", score.Lines())
		}
		f1 := score.Ranking().F1
		if score.Ranked.Measure != run.task.RankBy || f1 == 1 || f1 < score.Interval.Low || f1 > score.Interval.High {
			t.Fatalf("ranks as %+v in %+v", score.Ranked, score.Interval)
		}
	})
}

func TestSlicesAndErrorsOfAnyKindSumToTheTotal(t *testing.T) {
	forEachRanking(t, func(t *testing.T, run spoiltRun) {
		table := run.scorer.Count(run.answers)
		total := table.Ranking()
		for _, slicing := range table.Slices() {
			var tp, fp, fn int
			for _, slice := range slicing.Slices {
				tp, fp, fn = tp+slice.TP, fp+slice.FP, fn+slice.FN
			}
			if tp != total.TP || fp != total.FP || fn != total.FN {
				t.Fatalf("%s sums to %d %d %d, want %+v", slicing.Name, tp, fp, fn, total)
			}
		}
		var fp, fn int
		for _, kind := range scoring.ErrorKinds(run.task) {
			n := len(table.Errors(scoring.Filter{Kind: kind}))
			if kind != scoring.FalseNegative && kind != scoring.WrongNovelty {
				fp += n
			}
			if kind != scoring.FalsePositive && kind != scoring.WrongNovelty {
				fn += n
			}
		}
		if first := table.Score().Lines()[0]; fp != first.FP || fn != first.FN {
			t.Fatalf("the errors make %d FP and %d FN, want %+v", fp, fn, first)
		}
	})
}

func TestNoFigureDependsOnOurCuts(t *testing.T) {
	forEachRanking(t, func(t *testing.T, run spoiltRun) {
		uncut := &corpus.Split{Name: run.split.Name}
		answers := slices.Clone(run.answers)
		withoutPairs := func(relations []corpus.Relation) []corpus.Relation {
			relations = slices.Clone(relations)
			for i := range relations {
				relations[i].Pair = corpus.NoPair
			}
			return relations
		}
		for d, doc := range run.split.Documents {
			doc.Bounds = []corpus.SentenceBounds{{ID: doc.ID + ".s0", Span: span(0, len([]rune(doc.Text)))[0]}}
			doc.Pairs, doc.Mentions = nil, slices.Clone(doc.Mentions)
			for i := range doc.Mentions {
				doc.Mentions[i].Sentence = 0
			}
			uncut.Add(doc, withoutPairs(run.split.Relations[d]))
			answers[d].Relations = withoutPairs(answers[d].Relations)
			if run.task.GivesMentions() {
				answers[d].Mentions = doc.Mentions
			}
		}
		got, want := scoring.NewScorer(run.task, uncut).Count(answers), run.scorer.Count(run.answers)
		gotScore, wantScore := got.Score(), want.Score()
		gotScore.Signature = wantScore.Signature
		if !reflect.DeepEqual(gotScore, wantScore) || !reflect.DeepEqual(got.Slices(), want.Slices()) {
			t.Fatalf("uncut: %+v, %+v\ncut: %+v, %+v", gotScore.Lines(), got.Slices(), wantScore.Lines(), want.Slices())
		}
	})
}
