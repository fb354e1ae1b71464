package bilstm

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/ddiboard/ddiboard/baselines/model"
	"github.com/ddiboard/ddiboard/baselines/nn"
)

const (
	// negativeShare is the share of the pairs with no interaction that an epoch draws.
	negativeShare = 0.5
	// wordDropout is the share of words that training hides.
	wordDropout = 0.05
	// The moving average takes in the weights every few steps, and spans about averageEpochs.
	averageEvery  = 4
	averageEpochs = 1.5
	// A small corpus gets smaller batches, so that an epoch has about minSteps.
	minSteps = 16
	// lengthJitter, in tokens, lets a batch mix lengths a little, and differ from epoch to epoch.
	lengthJitter = 6
)

// epoch goes through the interactions and a sample of the other examples, and returns their mean loss.
func (t *training) epoch(ctx context.Context, examples []nn.Example) (float64, error) {
	number := len(t.Curve) + t.FinalEpochs + 1
	r, started := t.random(number), time.Now()
	batches := t.batches(sample(examples, r), r)
	progress := model.Progress{Stage: fmt.Sprint("Epoch ", number), Total: len(batches)}
	var sum, seen float64
	for _, batch := range batches {
		t.hideWords(batch, r)
		loss, err := t.learner.Learn(batch, t.settings.Rate, r.Uint64())
		if err != nil {
			return 0, err
		}
		if err := ctx.Err(); err != nil {
			return 0, err
		}
		if t.Moments.Steps%averageEvery == 0 || progress.Done == len(batches)-1 {
			// Early on the average is over fewer steps, or the random start would weigh on it.
			window := min(averageEpochs*float64(len(batches)), float64(t.Moments.Steps)/4)
			t.Average.MoveTowards(t.Weights, averageEvery/max(averageEvery, window), t.kernels)
		}
		sum = sum + loss*float64(len(batch))
		seen = seen + float64(len(batch))
		progress.Done++
		progress.Note = t.note(sum/seen, float64(progress.Done)/float64(progress.Total), time.Since(started))
		t.opts.Notify(progress)
	}
	return sum / seen, nil
}

// note gives the loss, and the time left if the present epoch is the last to improve on dev.
func (t *training) note(loss, share float64, spent time.Duration) string {
	epochs := t.finalEpochs() - t.FinalEpochs
	if t.needsTrainEpoch() {
		epochs += min(t.settings.Epochs, max(t.Best.Epoch, t.settings.MinEpochs)+t.settings.Patience) - len(t.Curve)
	}
	left := time.Duration((float64(epochs) - share) / share * float64(spent)).Round(time.Second)
	if len(t.Curve) < t.settings.MinEpochs || !t.devHasInteraction() {
		return fmt.Sprintf("loss %.3f, at least %v left", loss, left)
	}
	return fmt.Sprintf("loss %.3f, best dev F1 %.3f, at least %v left", loss, t.bestF1(), left)
}

// sample keeps the first example whatever its class, so that an epoch is never empty.
func sample(examples []nn.Example, r *rand.Rand) (drawn []nn.Example) {
	for i, example := range examples {
		if i == 0 || example.Class != 0 || r.Float64() < negativeShare {
			drawn = append(drawn, example)
		}
	}
	return drawn
}

// batches groups examples of like length, which keeps every step's product full.
func (t *training) batches(examples []nn.Example, r *rand.Rand) [][]nn.Example {
	keys := make([]float64, len(examples))
	for i, example := range examples {
		keys[i] = float64(example.Len()) + lengthJitter*r.Float64()
	}
	order := indexes(len(examples))
	slices.SortFunc(order, func(i, j int) int { return cmp.Compare(keys[i], keys[j]) })
	sorted := make([]nn.Example, len(order))
	for i, from := range order {
		sorted[i] = examples[from]
	}
	batches := slices.Collect(slices.Chunk(sorted, min(t.settings.Batch, len(sorted)/minSteps+1)))
	r.Shuffle(len(batches), func(i, j int) { batches[i], batches[j] = batches[j], batches[i] })
	return batches
}

// hideWords replaces each example by a copy in which a few words are unknown. Mentions stay.
func (t *training) hideWords(batch []nn.Example, r *rand.Rand) {
	for i := range batch {
		rows := slices.Clone(batch[i].Rows)
		rows[0] = slices.Clone(rows[0])
		for token, word := range rows[0] {
			if int(word) > len(mentionWords) && r.Float64() < wordDropout {
				rows[0][token] = unknown
			}
		}
		batch[i].Rows = rows
	}
}
