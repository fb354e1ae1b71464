package scoring_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/scoring"
)

// atScales runs a benchmark on the 2013 test split, and on ten copies of it.
func atScales(b *testing.B, benchmark func(b *testing.B, f fixture, random *rand.Rand)) {
	official := officialFixture(b, "ddi2013")
	for _, scale := range []int{1, 10} {
		f := newFixture(official.task, repeated(official.split, scale))
		b.Run(fmt.Sprintf("x%d", scale), func(b *testing.B) {
			b.ReportAllocs()
			benchmark(b, f, rand.New(rand.NewPCG(1, 2)))
		})
	}
}

func readAndScore(b *testing.B, f fixture, answers corpus.Answers) {
	file := []byte(f.write(answers))
	for b.Loop() {
		f.scorer.Score(must(f.reader.Read(file)))
	}
}

func BenchmarkReadAndScore(b *testing.B) {
	atScales(b, func(b *testing.B, f fixture, random *rand.Rand) { readAndScore(b, f, f.noisy(random, 0.15)) })
}

func BenchmarkReadAndScoreMentions(b *testing.B) {
	f := officialFixture(b, "ddi2013-ner")
	b.ReportAllocs()
	readAndScore(b, f, f.split.Gold(corpus.Entities))
}

func BenchmarkCompare(b *testing.B) {
	atScales(b, func(b *testing.B, f fixture, random *rand.Rand) {
		x, y := f.scorer.Count(f.noisy(random, 0.15)), f.scorer.Count(f.noisy(random, 0.15))
		for b.Loop() {
			scoring.Compare(x, y)
		}
	})
}

func BenchmarkTiedWithBestOf50(b *testing.B) {
	atScales(b, func(b *testing.B, f fixture, random *rand.Rand) {
		var tables []*scoring.Table
		for range 50 {
			tables = append(tables, f.scorer.Count(f.noisy(random, 0.15)))
		}
		for b.Loop() {
			scoring.TiedWithBest(tables)
		}
	})
}
