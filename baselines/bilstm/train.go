package bilstm

import (
	"context"
	"math/rand/v2"

	"github.com/ddiboard/ddiboard/baselines/bilstm/network"
	"github.com/ddiboard/ddiboard/baselines/kernel"
	"github.com/ddiboard/ddiboard/baselines/model"
	"github.com/ddiboard/ddiboard/baselines/nn"
)

// A Result is a trained network with what its training found.
type Result struct {
	Model  *Model
	Report model.Report
	// BestEpoch is the one that did best on dev.
	BestEpoch int
	// Dev has the probabilities of dev's pairs, from before the network trained on them.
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

// Fit is Train, for a caller that goes on to combine or compare networks.
func (b *Baseline) Fit(ctx context.Context, data model.Data, opts model.Options) (*Result, error) {
	if err := b.Check(); err != nil {
		return nil, err
	}
	set, err := b.newTrainingSet(ctx, data, opts)
	if err != nil {
		return nil, err
	}
	t := &training{settings: b, trainingSet: set, opts: opts, kernels: b.kernels()}
	if err := t.start(ctx); err != nil {
		return nil, err
	}
	set.text = text{}
	if err := t.finish(ctx); err != nil {
		return nil, err
	}
	m := &Model{task: data.Task, saved: saved{
		Encoder:   set.encoder,
		Shape:     set.shape,
		Weights:   t.Average,
		Threshold: t.Best.Threshold,
		Parsed:    opts.Parses != nil,
	}}
	return &Result{Model: m, Report: t.report(), BestEpoch: t.Best.Epoch, Dev: t.Best.Dev}, nil
}

// A training is one network being trained.
type training struct {
	*trainingSet
	*state
	settings *Baseline
	opts     model.Options
	kernels  *kernel.Set
	learner  *nn.Learner
	// predictor applies the average weights.
	predictor *network.Predictor
}

// random returns the numbers of one epoch. Epoch 0 makes the first weights.
func (t *training) random(epoch int) *rand.Rand {
	return rand.New(rand.NewPCG(t.opts.Seed, uint64(epoch)))
}

// start takes the state from the checkpoint, or makes the first one.
func (t *training) start(ctx context.Context) error {
	fingerprint, err := t.fingerprint(t.settings, t.opts.Seed)
	if err != nil {
		return err
	}
	t.state, err = resume(ctx, t.opts.Checkpoint, fingerprint)
	if err != nil {
		return err
	}
	if t.state != nil {
		return nil
	}
	t.opts.Notify(model.Progress{Stage: "Learning word vectors", Total: 1})
	r := t.random(0)
	weights := t.shape.NewWeights(r)
	if err := t.encoder.pretrain(ctx, weights, t.text, t.fileVectors, r); err != nil {
		return err
	}
	t.state = &state{
		Fingerprint: fingerprint,
		Weights:     weights,
		Moments:     *nn.NewMoments(weights),
		Average:     weights.Clone(),
	}
	return nil
}

func (t *training) build() (err error) {
	resources := nn.Resources{Batch: t.settings.Batch, Threads: t.opts.Workers(), Kernels: t.kernels}
	share := float32(t.settings.Dropout)
	dropout := network.Dropout{Input: share, Between: 0.6 * share, Output: share}
	t.learner, err = network.NewLearner(t.shape, t.Weights, &t.Moments, resources, dropout)
	if err != nil {
		return err
	}
	resources.Batch = predictionBatch
	t.predictor, err = network.NewPredictor(t.shape, t.Average, resources)
	return err
}

// needsTrainEpoch reports whether another epoch on train is due. Patience starts to run after
// MinEpochs, once dev F1 is above 0.
func (t *training) needsTrainEpoch() bool {
	done := len(t.Curve)
	return done == 0 || done < t.settings.Epochs && done < t.Best.Epoch+t.settings.Patience
}

// finalEpochs is how many are due on train and dev together.
func (t *training) finalEpochs() int {
	if len(t.trainAndDev) == len(t.train) {
		return 0
	}
	return t.settings.FinalEpochs
}

func (t *training) bestF1() float64 { return t.Curve[t.Best.Epoch-1].DevF1 }

func (t *training) finished() bool { return !t.needsTrainEpoch() && t.FinalEpochs == t.finalEpochs() }

// finish runs the epochs that remain, with a checkpoint after each.
func (t *training) finish(ctx context.Context) error {
	if t.finished() {
		return nil
	}
	if err := t.build(); err != nil {
		return err
	}
	for !t.finished() {
		var err error
		if t.needsTrainEpoch() {
			err = t.trainEpoch(ctx)
		} else {
			_, err = t.epoch(ctx, t.trainAndDev)
			t.FinalEpochs++
		}
		if err != nil {
			return err
		}
		if t.finished() {
			// The last checkpoint need only give the result again.
			t.Weights, t.Moments = nil, nn.Moments{}
		}
		if err := nn.Save(ctx, t.opts.Checkpoint, t.state); err != nil {
			return err
		}
	}
	return nil
}

// trainEpoch runs an epoch on train and scores it on dev. After the last such epoch
// it goes back to the best one's weights.
func (t *training) trainEpoch(ctx context.Context) error {
	loss, err := t.epoch(ctx, t.train)
	if err != nil {
		return err
	}
	current := devResult{Epoch: len(t.Curve) + 1, Threshold: 1}
	current.Dev, err = t.dev.predict(ctx, t.predictor, t.shape.Classes)
	if err != nil {
		return err
	}
	point := model.Epoch{Epoch: current.Epoch, Loss: loss}
	if t.devHasInteraction() {
		if t.settings.TuneThreshold {
			current.Threshold = TuneThreshold(t.data, current.Dev)
		}
		point.DevF1 = *DevF1(t.data, current.Dev, current.Threshold)
	}
	t.Curve = append(t.Curve, point)
	// A few sentences with long lists can lift an early epoch on a small dev split.
	if current.Epoch <= t.settings.MinEpochs || t.bestF1() == 0 || point.DevF1 > t.bestF1() {
		current.Weights = t.Average.Clone()
		current.Attention, err = t.attention(current.Threshold)
		if err != nil {
			return err
		}
		t.Best = current
	}
	if !t.needsTrainEpoch() {
		for i, p := range t.Best.Weights {
			copy(t.Weights[i].Data, p.Data)
			copy(t.Average[i].Data, p.Data)
		}
		t.Best.Weights = nil
	}
	return nil
}
