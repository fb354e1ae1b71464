package scoring_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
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

func readAndScore(b *testing.B, f fixture, text string) {
	file := []byte(text)
	for b.Loop() {
		f.scorer.Score(must(f.reader.Read(file)))
	}
}

func BenchmarkReadAndScore(b *testing.B) {
	atScales(b, func(b *testing.B, f fixture, random *rand.Rand) { readAndScore(b, f, f.write(f.noisy(random, 0.15))) })
}

// Lines in the order of the corpus take a shortcut, which these cannot.
func BenchmarkReadAndScoreShuffled(b *testing.B) {
	atScales(b, func(b *testing.B, f fixture, random *rand.Rand) {
		lines := slices.Collect(strings.Lines(f.write(f.noisy(random, 0.15))))
		random.Shuffle(len(lines), func(i, j int) { lines[i], lines[j] = lines[j], lines[i] })
		readAndScore(b, f, strings.Join(lines, ""))
	})
}

// A server pays this once for a split, and a command once a run.
func BenchmarkPrepare(b *testing.B) {
	atScales(b, func(b *testing.B, f fixture, _ *rand.Rand) {
		for b.Loop() {
			newFixture(f.task, f.split)
		}
	})
}

func BenchmarkReadAndScoreMentions(b *testing.B) {
	f := officialFixture(b, "ddi2013-ner")
	b.ReportAllocs()
	readAndScore(b, f, f.write(f.split.Gold(corpus.Entities)))
}

func BenchmarkCompare(b *testing.B) {
	atScales(b, func(b *testing.B, f fixture, random *rand.Rand) {
		x, y := f.scorer.Count(f.noisy(random, 0.15)), f.scorer.Count(f.noisy(random, 0.15))
		for b.Loop() {
			scoring.Compare(f.measure(), x.Counts, y.Counts)
		}
	})
}

func BenchmarkTiedWithBestOf50(b *testing.B) {
	atScales(b, func(b *testing.B, f fixture, random *rand.Rand) {
		var tables []*scoring.Counts
		for range 50 {
			tables = append(tables, f.scorer.Count(f.noisy(random, 0.15)).Counts)
		}
		for b.Loop() {
			scoring.TiedWithBest(f.measure(), tables)
		}
	})
}

// Every upload pays this beside BenchmarkReadAndScore.
func BenchmarkPredictionsDigest(b *testing.B) {
	atScales(b, func(b *testing.B, f fixture, random *rand.Rand) {
		answers := f.noisy(random, 0.15)
		for b.Loop() {
			f.scorer.PredictionsDigest(f.blind, answers)
		}
	})
}
