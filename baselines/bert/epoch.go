package bert

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/ddiboard/ddiboard/baselines/bert/network"
	"github.com/ddiboard/ddiboard/baselines/model"
)

const (
	// warmUp is the share of a training in which the rate rises. It then falls in a straight line to 0.
	warmUp = 0.1
	// A small corpus gets smaller batches, so that an epoch has about minSteps.
	minSteps = 16
)

// windowsOf returns what an epoch reads. Epochs count from 1.
func (t *training) windowsOf(epoch int) []network.Window {
	if epoch <= t.settings.Epochs {
		return t.train
	}
	return t.trainAndDev
}

// tokensIn counts the tokens of the first so many epochs.
func (t *training) tokensIn(epochs int) (tokens int) {
	for epoch := 1; epoch <= epochs; epoch++ {
		tokens += countTokens(t.windowsOf(epoch))
	}
	return tokens
}

// epoch runs the next one, and returns its mean loss.
func (t *training) epoch(ctx context.Context) (float64, error) {
	number := t.Epochs + 1
	r := t.random(number)
	windows := slices.Clone(t.windowsOf(number))
	r.Shuffle(len(windows), func(i, j int) { windows[i], windows[j] = windows[j], windows[i] })
	steps := batches(windows, min(t.settings.Batch, countTokens(windows)/minSteps))

	before, total := t.tokensIn(t.Epochs), t.tokensIn(t.totalEpochs())
	progress := model.Progress{Stage: fmt.Sprintf("Epoch %d of %d", number, t.totalEpochs()), Total: len(steps)}
	t.opts.Notify(progress)
	started, read, losses := time.Now(), 0, 0.0
	for _, batch := range steps {
		tokens := countTokens(batch)
		share := float64(before+read+tokens/2) / float64(total)
		rate := t.settings.Rate * min(share/warmUp, (1-share)/(1-warmUp))
		loss, err := t.learner.Learn(batch, rate, r.Uint64())
		if err != nil {
			return 0, err
		}
		if err := ctx.Err(); err != nil {
			return 0, err
		}
		read += tokens
		losses += loss
		progress.Done++
		left := float64(total-before-read) / float64(read) * float64(time.Since(started))
		progress.Note = t.note(losses/float64(progress.Done), time.Duration(left))
		t.opts.Notify(progress)
	}
	return losses / float64(len(steps)), nil
}

func (t *training) note(loss float64, left time.Duration) string {
	left = left.Round(time.Second)
	if len(t.Curve) == 0 || len(t.blindDev) == 0 {
		return fmt.Sprintf("loss %.3f, about %v left", loss, left)
	}
	return fmt.Sprintf("loss %.3f, dev F1 %.3f, about %v left", loss, t.Curve[len(t.Curve)-1].DevF1, left)
}
