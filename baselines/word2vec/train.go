// Package word2vec learns skip-gram vectors (Mikolov et al. 2013), and reads
// those that others have published. It knows nothing of corpora or tasks.
package word2vec

import (
	"context"
	"math"
	"math/rand/v2"

	"github.com/ddiboard/ddiboard/baselines/kernel"
)

const (
	// A narrow window groups words by their part in a sentence, not by topic.
	window    = 2
	negatives = 5
	// startRate is above the original tool's 0.025, which suits far more text.
	startRate = 0.06
	// Words with more than this share of the text are sometimes skipped.
	frequent = 1e-3
)

// Train improves vectors in place, by negative sampling. A sentence is a list
// of its words' rows. It uses one thread, so that a seed fixes the result.
func Train(ctx context.Context, vectors kernel.Matrix, sentences [][]int32, epochs int, r *rand.Rand) error {
	keep, noise := frequencies(sentences, vectors.Rows)
	s := skipGram{
		kernels: kernel.Fastest(), noise: noise, random: r, step: make([]float32, vectors.Cols),
		contexts: kernel.View(make([]float32, vectors.Rows*vectors.Cols), vectors.Rows, vectors.Cols),
	}
	var kept []int32
	for epoch := range epochs {
		if err := ctx.Err(); err != nil {
			return err
		}
		for done, index := range r.Perm(len(sentences)) {
			rate := startRate * (1 - float32(epoch*len(sentences)+done)/float32(epochs*len(sentences)))
			kept = kept[:0]
			for _, word := range sentences[index] {
				if r.Float64() < keep[word] {
					kept = append(kept, word)
				}
			}
			for i, word := range kept {
				reach := 1 + r.IntN(window)
				for j := max(i-reach, 0); j <= min(i+reach, len(kept)-1); j++ {
					if j != i {
						s.learn(vectors.Row(int(word)), kept[j], rate)
					}
				}
			}
		}
	}
	return nil
}

// frequencies gives each word's chance of being kept, and a list to draw
// negatives from, in which a word recurs by its count to the power of 3/4.
func frequencies(sentences [][]int32, words int) (keep []float64, noise []int32) {
	counts, total := make([]float64, words), 0.0
	for _, sentence := range sentences {
		for _, word := range sentence {
			counts[word]++
			total++
		}
	}
	for word, count := range counts {
		ratio := frequent * total / max(count, 1)
		keep = append(keep, math.Sqrt(ratio)+ratio)
		for range int(math.Round(math.Pow(count, 0.75))) {
			noise = append(noise, int32(word))
		}
	}
	return keep, noise
}

type skipGram struct {
	kernels  *kernel.Set
	contexts kernel.Matrix
	noise    []int32
	random   *rand.Rand
	step     []float32
}

// learn moves a word's vector towards one neighbour and away from a few random words.
func (s *skipGram) learn(vector []float32, neighbour int32, rate float32) {
	clear(s.step)
	s.contrast(vector, neighbour, 1, rate)
	for range negatives {
		if other := s.noise[s.random.IntN(len(s.noise))]; other != neighbour {
			s.contrast(vector, other, 0, rate)
		}
	}
	s.kernels.Axpy(vector, s.step, 1)
}

func (s *skipGram) contrast(vector []float32, word int32, truth, rate float32) {
	other := s.contexts.Row(int(word))
	g := rate * (truth - float32(1/(1+math.Exp(-float64(s.kernels.Dot(vector, other))))))
	s.kernels.Axpy(s.step, other, g)
	s.kernels.Axpy(other, vector, g)
}
