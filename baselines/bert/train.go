package bert

import (
	"context"
	"fmt"
	"math/rand/v2"
	"runtime/debug"

	"github.com/ddiboard/ddiboard/baselines/bert/network"
	"github.com/ddiboard/ddiboard/baselines/bert/pretrained"
	"github.com/ddiboard/ddiboard/baselines/model"
	"github.com/ddiboard/ddiboard/baselines/nn"
)

// A Result is a trained model with what its training found.
type Result struct {
	Model  *Model
	Report model.Report
	// Dev has the probabilities of dev's pairs or words, from before the network trained on them.
	Dev [][]float64
}

// Train implements model.Baseline.
func (b *Baseline) Train(ctx context.Context, data model.Data, opts model.Options) (model.Model, model.Report, error) {
	result, err := b.Fit(ctx, data, opts)
	if err != nil {
		return nil, model.Report{}, err
	}
	return result.Model, result.Report, nil
}

// Fit is Train, for a caller that goes on to combine models.
func (b *Baseline) Fit(ctx context.Context, data model.Data, opts model.Options) (*Result, error) {
	if err := b.Check(""); err != nil {
		return nil, err
	}
	encoder, err := b.Open(ctx, opts)
	if err != nil {
		return nil, err
	}
	opts.Notify(model.Progress{Stage: "Preparing", Total: 1})
	set, err := newTrainingSet(ctx, data, encoder)
	if err != nil {
		return nil, err
	}
	t := &training{trainingSet: set, settings: b, opts: opts}
	if err := t.start(ctx); err != nil {
		return nil, err
	}
	if err := t.finish(ctx); err != nil {
		return nil, err
	}
	m := &Model{task: data.Task, saved: saved{Inputs: set.inputs, Weights: t.Weights}}
	return &Result{Model: m, Report: t.report(), Dev: t.Dev}, nil
}

// Open finds the encoder, and downloads it if need be.
func (b *Baseline) Open(ctx context.Context, opts model.Options) (*pretrained.Encoder, error) {
	show := func(done, total int64) {
		const megabyte = 1_000_000
		p := model.Progress{Stage: "Downloading the encoder", Note: fmt.Sprintf("%d MB", done/megabyte)}
		if total > 0 {
			p.Done, p.Total = int(done/megabyte), int(total/megabyte)
			p.Note = fmt.Sprintf("%d of %d MB", p.Done, p.Total)
		}
		opts.Notify(p)
	}
	return pretrained.Open(ctx, b.Encoder, pretrained.Options{Offline: opts.Offline, Progress: show})
}

// A training is one encoder being fine-tuned.
type training struct {
	*trainingSet
	state
	settings  *Baseline
	opts      model.Options
	learner   *network.Learner
	predictor *network.Predictor
}

// state is all that a training carries from one epoch to the next. Each epoch
// draws its own random numbers, so a resumed training ends as an unbroken one does.
type state struct {
	// Fingerprint identifies the data, the encoder, the settings and the seed.
	Fingerprint string
	Weights     nn.Weights
	Moments     nn.Moments
	// Epochs counts those that are done, with and without dev.
	Epochs int
	Curve  []model.Epoch
	// Dev has the probabilities of dev's items after the last epoch on train alone.
	Dev [][]float64
}

// Tensors implements nn.Record.
func (s *state) Tensors() []nn.Weights {
	return []nn.Weights{s.Weights, s.Moments.Mean, s.Moments.Square}
}

// random returns the numbers of one epoch. Epoch 0 makes the first weights.
func (t *training) random(epoch int) *rand.Rand {
	return rand.New(rand.NewPCG(t.opts.Seed, uint64(epoch)))
}

// start takes the state from the checkpoint, unless that is missing, damaged or of another training.
func (t *training) start(ctx context.Context) error {
	fingerprint, err := t.fingerprint(*t.settings, t.opts.Seed)
	if err != nil {
		return err
	}
	intact, err := nn.Restore(ctx, t.opts.Checkpoint, &t.state)
	if err != nil {
		return err
	}
	resumes := intact && t.Fingerprint == fingerprint
	if !resumes {
		t.state = state{Fingerprint: fingerprint}
	}
	releaseMemory()
	if resumes {
		return nil
	}
	t.Weights, err = t.shape.NewWeights(t.encoder.ReadWeights, t.random(0))
	t.Moments = *nn.NewMoments(t.Weights)
	return err
}

// releaseMemory follows a checkpoint, whose bytes are over a gigabyte. Left to
// itself, the collector would let the heap double before it took them.
func releaseMemory() { debug.FreeOSMemory() }

func (t *training) totalEpochs() int { return t.settings.Epochs + t.settings.FinalEpochs }

// finish runs the epochs that remain, with a checkpoint after each.
func (t *training) finish(ctx context.Context) error {
	if t.Epochs == t.totalEpochs() {
		return nil
	}
	if err := t.build(); err != nil {
		return err
	}
	for t.Epochs < t.totalEpochs() {
		loss, err := t.epoch(ctx)
		if err != nil {
			return err
		}
		t.Epochs++
		if t.Epochs <= t.settings.Epochs {
			if err := t.scoreOnDev(ctx, loss); err != nil {
				return err
			}
		}
		if t.Epochs == t.totalEpochs() {
			// The last checkpoint need only give the result again.
			t.Moments, t.learner, t.predictor = nn.Moments{}, nil, nil
		}
		if err := nn.Save(ctx, t.opts.Checkpoint, &t.state); err != nil {
			return err
		}
		releaseMemory()
	}
	return nil
}

func (t *training) build() (err error) {
	resources := nn.Resources{Tokens: t.settings.Batch, Threads: t.opts.Workers(), Kernels: t.settings.kernels()}
	t.learner, err = network.NewLearner(t.shape, t.Weights, &t.Moments, resources, float32(t.settings.Dropout))
	if err != nil {
		return err
	}
	// Dev is read at the training's precision, which is quicker. A saved model answers in float32.
	resources.Tokens = predictionBatch
	t.predictor, err = network.NewPredictor(t.shape, t.Weights, resources)
	return err
}

func (t *training) scoreOnDev(ctx context.Context, loss float64) (err error) {
	t.Dev, err = t.dev.predict(ctx, t.predictor, fmt.Sprintf("Epoch %d, on dev", t.Epochs), t.opts)
	if err != nil {
		return err
	}
	point := model.Epoch{Epoch: t.Epochs, Loss: loss}
	if f1 := t.devF1(); f1 != nil {
		point.DevF1 = *f1
	}
	t.Curve = append(t.Curve, point)
	return nil
}

func (t *training) devF1() *float64 {
	return t.data.DevF1(t.inputs.reader(t.data.Task).answer(t.blindDev, t.Dev))
}

func (t *training) report() model.Report {
	config := t.encoder.Config
	upperCase := "kept"
	if t.encoder.Tokenizer.Lowercase {
		upperCase = "lowered"
	}
	return model.Report{
		DevF1: t.devF1(),
		Settings: []model.Setting{
			{Name: "Encoder", Value: fmt.Sprintf("%s, %d layers of %d", t.encoder.Name, config.Layers, config.Hidden)},
			{Name: "Upper case", Value: upperCase},
			{Name: "Epochs", Value: fmt.Sprintf("%d, then %d with dev", t.settings.Epochs, t.settings.FinalEpochs)},
			{Name: "Word pieces in an epoch", Value: fmt.Sprint(countTokens(t.trainAndDev))},
			{Name: "Learning rate", Value: fmt.Sprint(t.settings.Rate)},
		},
		Curve: t.Curve,
	}
}
