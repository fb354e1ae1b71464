package scoring_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/builtin"
	"github.com/ddiboard/ddiboard/scoring"
)

// repeated returns n copies of a split's documents, under ids of their own.
func repeated(split *corpus.Split, n int) *corpus.Split {
	whole := &corpus.Split{Name: split.Name}
	for i := range n {
		prefix := fmt.Sprintf("C%d", i)
		for d, doc := range split.Documents {
			doc.ID = prefix + doc.ID
			doc.Bounds = slices.Clone(doc.Bounds)
			doc.Mentions = slices.Clone(doc.Mentions)
			doc.Pairs = slices.Clone(doc.Pairs)
			for s := range doc.Bounds {
				doc.Bounds[s].ID = prefix + doc.Bounds[s].ID
			}
			for m := range doc.Mentions {
				doc.Mentions[m].ID = prefix + doc.Mentions[m].ID
			}
			for p := range doc.Pairs {
				doc.Pairs[p].ID = prefix + doc.Pairs[p].ID
			}
			whole.Add(doc, split.Relations[d])
		}
	}
	return whole
}

// noisy is a system that errs on a share of the pairs. Its luck varies by
// document, as a real one's does, which would mislead a test over pairs.
func (f fixture) noisy(random *rand.Rand, share float64) corpus.Answers {
	labels, next := f.split.Gold(f.task.Kind).PairLabels(f.split.Documents), 0
	for _, doc := range f.split.Documents {
		luck := 2 * share * random.Float64()
		for range doc.Pairs {
			if random.Float64() < luck {
				labels[next] = []corpus.Label{corpus.None, "effect", "int"}[random.IntN(3)]
			}
			next++
		}
	}
	return corpus.AnswerPairs(f.split.Documents, labels)
}

func statisticsFixture() (fixture, *rand.Rand) {
	return newFixture(taskOf(corpus.Classification), repeated(builtin.Sample().Test, 6)), rand.New(rand.NewPCG(1, 2))
}

func TestPIsUniformForEquallyGoodSystems(t *testing.T) {
	f, random := statisticsFixture()
	const n = 300
	var values []float64
	covered := 0
	for range n {
		c := scoring.Compare(f.measure(), f.scorer.Count(f.noisy(random, 0.3)).Counts,
			f.scorer.Count(f.noisy(random, 0.3)).Counts)
		values = append(values, c.PValue)
		if c.Interval.Low <= 0 && 0 <= c.Interval.High {
			covered++
		}
	}
	slices.Sort(values)
	for i, p := range values {
		// Kolmogorov and Smirnov's bound at the 1% level.
		if gap := math.Abs(p - (float64(i)+0.5)/n); gap > 1.63/math.Sqrt(n) {
			t.Fatalf("quantile %d of %d is %.3f", i, n, p)
		}
	}
	if covered < n*90/100 || covered > n*99/100 {
		t.Errorf("%d of %d intervals of the difference hold 0, want about 95%%", covered, n)
	}
}

func TestPMatchesTheExactTest(t *testing.T) {
	// A is right and B wrong on five documents. Of the 32 ways to swap, only none and all part them as far.
	f := newFixture(taskOf(corpus.Detection),
		repeated(tinySplit().Select(corpus.Test, func(d int) bool { return d == 1 }), 5))
	c := scoring.Compare(f.measure(), f.scorer.Count(f.split.Gold(corpus.Detection)).Counts,
		f.scorer.Count(f.blind.NoAnswers()).Counts)
	if math.Abs(c.PValue-2.0/32) > 0.008 || c.Difference != 1 || c.Significant() {
		t.Errorf("%+v, want p near 0.0625", c)
	}
}

func TestIntervalsCoverTheTruthAndIgnoreTheOrderOfFiles(t *testing.T) {
	f, random := statisticsFixture()
	const n = 300
	var intervals []scoring.Interval
	truth := 0.0
	for range n {
		// A new test set each time: documents drawn from the same population.
		var parts []*corpus.Split
		for range 60 {
			pick := random.IntN(len(f.split.Documents))
			parts = append(parts, f.split.Select("", func(d int) bool { return d == pick }))
		}
		drawn := fixture{task: f.task, split: corpus.Join(corpus.Test, parts...)}
		table := scoring.NewScorer(f.task, drawn.split).Count(drawn.noisy(random, 0.3))
		intervals, truth = append(intervals, table.Interval(f.measure())), truth+table.Ranking().F1/n
	}
	missed := len(slices.DeleteFunc(intervals, func(i scoring.Interval) bool {
		return i.Low <= truth && truth <= i.High
	}))
	if missed < n/100 || missed > n/10 {
		t.Errorf("%d of %d intervals miss the truth, want about 5%%", missed, n)
	}

	even := func(d int) bool { return d%2 == 0 }
	shuffled := newFixture(f.task, corpus.Join(corpus.Test, f.split.Select("", func(d int) bool { return !even(d) }),
		f.split.Select("", even)))
	file := f.write(f.noisy(random, 0.3))
	if a, b := f.count(t, file).Interval(f.measure()), shuffled.count(t, file).Interval(f.measure()); a != b {
		t.Errorf("%+v, and in another order %+v", a, b)
	}
}

func TestTiedWithBest(t *testing.T) {
	f, random := statisticsFixture()
	const boards, entries = 150, 12
	split := 0
	for range boards {
		var tables []*scoring.Counts
		for range entries {
			tables = append(tables, f.scorer.Count(f.noisy(random, 0.2)).Counts)
		}
		tied := scoring.TiedWithBest(f.measure(),
			append(tables, tables[0], f.scorer.Count(f.noisy(random, 0.9)).Counts))
		if tied[entries] != tied[0] || tied[entries+1] {
			t.Fatalf("a copy differs from its original, or a poor run is tied: %v", tied)
		}
		if slices.Contains(tied[:entries], false) {
			split++
		}
	}
	// Testing each entry against the leader at 5% would split most of these boards.
	if split > boards/8 {
		t.Errorf("%d of %d boards of equally good systems were split", split, boards)
	}
	tied := scoring.TiedWithBest(f.measure(), []*scoring.Counts{f.scorer.Count(f.noisy(random, 0.2)).Counts})
	if !slices.Equal(tied, []bool{true}) || len(scoring.TiedWithBest(f.measure(), nil)) != 0 {
		t.Errorf("a lone entry is %v", tied)
	}
}

func TestAFewDocumentsTellNoRunsApart(t *testing.T) {
	f := tinyFixture(corpus.Classification)
	perfect, wrong := f.count(t, official).Counts, f.count(t, "$1.p1,int\n").Counts
	tied := scoring.TiedWithBest(f.measure(), []*scoring.Counts{perfect, wrong})
	if !tied[1] || scoring.Compare(f.measure(), perfect, wrong).Significant() {
		t.Errorf("two documents tell the runs apart: %v", tied)
	}
}
