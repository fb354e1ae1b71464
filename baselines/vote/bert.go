package vote

import (
	"context"
	"errors"
	"flag"
	"slices"

	"github.com/ddiboard/ddiboard/baselines/bert"
	"github.com/ddiboard/ddiboard/baselines/model"
)

// bertShare leaves a third each to the svm and to the networks.
const bertShare = 1.0 / 3

func withoutEncoder() bert.Baseline {
	settings := *bert.New()
	settings.Encoder = ""
	return settings
}

func (b *Baseline) hasBERT() bool { return b.BERT.Encoder != "" }

// bertPrefix begins the flags of bert's settings, since the networks' have the same names.
const bertPrefix = "bert-"

func (b *Baseline) bertFlags(flags *flag.FlagSet) {
	flags.StringVar(&b.BERT.Encoder, "encoder", b.BERT.Encoder,
		"add bert as a member, with this pretrained encoder: a `name` at Hugging Face, or a folder")
	own := flag.NewFlagSet("bert", flag.ContinueOnError)
	b.BERT.Flags(own)
	own.VisitAll(func(f *flag.Flag) {
		if f.Name != "encoder" && f.Name != "float32" {
			flags.Var(f.Value, bertPrefix+f.Name, "of bert: "+f.Usage)
		}
	})
}

// checkBERT finds what is wrong with bert, and downloads its encoder, before the other members take their minutes.
func (b *Baseline) checkBERT(ctx context.Context, opts model.Options) error {
	if !b.hasBERT() {
		if b.BERT != withoutEncoder() {
			return errors.New("bert has settings, but is a member only with --encoder")
		}
		return nil
	}
	if err := b.BERT.Check(bertPrefix); err != nil {
		return err
	}
	_, err := b.BERT.Open(ctx, opts)
	return err
}

// trainBERT gives the model that the baseline bert gives with the same seed.
func (b *Baseline) trainBERT(ctx context.Context, data model.Data, opts model.Options) (*bert.Result, error) {
	settings := b.BERT
	settings.Float32 = b.Networks.Float32
	return settings.Fit(ctx, data, opts.ForPart("bert"))
}

// bertSettings are its line as a member, and the one that names its encoder.
func bertSettings(report model.Report) []model.Setting {
	encoder := slices.DeleteFunc(report.Settings, func(s model.Setting) bool { return s.Name != "Encoder" })
	return append([]model.Setting{memberSetting("bert", report)}, encoder...)
}
