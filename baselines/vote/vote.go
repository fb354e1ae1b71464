// Package vote combines the svm with a network of each attention, and with bert if it is given an encoder,
// as the winner of 2011 combined its systems. It knows nothing of the command line, HTTP or SQL.
package vote

import (
	"context"
	"flag"
	"fmt"

	"github.com/ddiboard/ddiboard/baselines/bert"
	"github.com/ddiboard/ddiboard/baselines/bilstm"
	"github.com/ddiboard/ddiboard/baselines/bilstm/network"
	"github.com/ddiboard/ddiboard/baselines/model"
	"github.com/ddiboard/ddiboard/baselines/svm"
	"github.com/ddiboard/ddiboard/corpus"
)

var attentions = [...]network.Attention{network.Self, network.Standard, network.Context}

// A Baseline is the settings of its members.
type Baseline struct {
	Networks bilstm.Baseline
	// BERT is a member only if it names an encoder.
	BERT bert.Baseline
}

// New returns `vote`.
func New() *Baseline { return &Baseline{Networks: *bilstm.New(), BERT: withoutEncoder()} }

// Describe implements model.Baseline.
func (b *Baseline) Describe() model.Description {
	return model.Description{
		Name:    "vote",
		Summary: "The svm and three attention BiLSTMs together",
		About: "The `svm` and three `bilstm` networks, with self-interaction, standard and context " +
			"attention, each give a pair its probabilities. Their weighted mean decides, with a " +
			"threshold chosen on dev. The svm and the networks make different mistakes, so together " +
			"they do better than any of them.",
		Kinds:        model.RelationKinds(),
		Slow:         true,
		NeedsEncoder: b.hasBERT(),
		// Its members train one after another.
		Memory: model.Cost{Sentence: 10_000, Pair: 1800},
	}
}

// Flags implements model.Configurable. They are those of bilstm, but for its attention, and those of bert.
func (b *Baseline) Flags(flags *flag.FlagSet) {
	b.Networks.SharedFlags(flags)
	b.bertFlags(flags)
}

// Train implements model.Baseline.
func (b *Baseline) Train(ctx context.Context, data model.Data, opts model.Options) (model.Model, model.Report, error) {
	if err := b.checkBERT(ctx, opts); err != nil {
		return nil, model.Report{}, err
	}
	results, err := b.trainNetworks(ctx, data, opts)
	if err != nil {
		return nil, model.Report{}, err
	}
	// Dev's probabilities must come from an svm that has not seen it.
	trainOnly := model.Data{Task: data.Task, Train: data.Train, Dev: &corpus.Split{}}
	withoutDev, _, err := svm.New().Train(ctx, trainOnly, opts.ForPart("svm without dev"))
	if err != nil {
		return nil, model.Report{}, err
	}
	dev := make([][][]float64, 1, 1+len(results))
	dev[0], err = withoutDev.(voter).Probabilities(ctx, data.Dev.Blind(data.Task), opts)
	if err != nil {
		return nil, model.Report{}, err
	}
	whole, report, err := svm.New().Train(ctx, data, opts.ForPart("svm"))
	if err != nil {
		return nil, model.Report{}, err
	}
	m := &ensemble{task: data.Task, voters: []voter{whole.(voter)}, threshold: 1}
	settings := []model.Setting{memberSetting("svm", report)}
	for i, result := range results {
		m.voters = append(m.voters, result.Model)
		dev = append(dev, result.Dev)
		settings = append(settings, memberSetting(string(attentions[i])+" attention", result.Report))
	}
	together := combine(dev)
	if b.hasBERT() {
		result, err := b.trainBERT(ctx, data, opts)
		if err != nil {
			return nil, model.Report{}, err
		}
		m.bert, m.bertShare = result.Model, bertShare
		m.addBERT(together, result.Dev)
		settings = append(settings, bertSettings(result.Report)...)
	}
	if b.Networks.TuneThreshold {
		m.threshold = bilstm.TuneThreshold(data, together)
	}
	return m, model.Report{
		DevF1:    bilstm.DevF1(data, together, m.threshold),
		Settings: append(settings, model.Setting{Name: "Threshold", Value: fmt.Sprintf("%.2f", m.threshold)}),
	}, nil
}

func (b *Baseline) trainNetworks(
	ctx context.Context, data model.Data, opts model.Options,
) (results []*bilstm.Result, err error) {
	checkpoints, err := loadCheckpoints(ctx, opts.Checkpoint)
	if err != nil {
		return nil, err
	}
	for i, attention := range attentions {
		settings := b.Networks
		own := opts.ForPart(fmt.Sprintf("Network %d of %d", i+1, len(attentions)))
		// Each gets a seed of its own, so that they start from different word vectors.
		settings.Attention = attention
		own.Seed = opts.Seed*uint64(len(attentions)) + uint64(i)
		own.Checkpoint = checkpoints.ofNetwork(i)
		result, err := settings.Fit(ctx, data, own)
		if err != nil {
			return nil, err
		}
		results = append(results, result)
	}
	return results, nil
}

func memberSetting(name string, report model.Report) model.Setting {
	if report.DevF1 == nil {
		return model.Setting{Name: "Member", Value: name}
	}
	return model.Setting{Name: "Member", Value: fmt.Sprintf("%s, with F1 %.4f on dev", name, *report.DevF1)}
}
