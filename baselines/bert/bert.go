// Package bert is the baseline that fine-tunes a pretrained encoder: its inputs, its training and its
// saved form. The arithmetic is in packages network and nn. It knows nothing of the command line, HTTP or SQL.
package bert

import (
	"errors"
	"flag"

	"github.com/ddiboard/ddiboard/baselines/kernel"
	"github.com/ddiboard/ddiboard/baselines/model"
	"github.com/ddiboard/ddiboard/corpus"
)

// DefaultEncoder is BiomedBERT (Gu et al. 2021), which was pretrained on PubMed's abstracts alone.
const DefaultEncoder = "microsoft/BiomedNLP-BiomedBERT-base-uncased-abstract"

// A Baseline is the settings of fine-tuning. Flags says what each means.
type Baseline struct {
	Encoder     string
	Batch       int
	Rate        float64
	Dropout     float64
	Epochs      int
	FinalEpochs int
	Float32     bool
}

// New returns `bert`.
func New() *Baseline {
	return &Baseline{Encoder: DefaultEncoder, Batch: 512, Rate: 6e-5, Dropout: 0.1, Epochs: 5, FinalEpochs: 1}
}

// Describe implements model.Baseline.
func (*Baseline) Describe() model.Description {
	return model.Description{
		Name:    "bert",
		Summary: "A pretrained BERT encoder, fine-tuned on the task",
		About: "The encoder reads each sentence once. For every pair of mentions, two *markers* read along at the " +
			"mentions' positions. They see the text and each other, and the text does not see them. A classifier " +
			"reads the two markers and the words between the mentions. Names are hidden in a task like the DDI " +
			"challenges.\n\n" +
			"To find mentions, it tags each word as outside, or as beginning or continuing a mention of " +
			"some type. The encoder is also told of each word's capitals.\n\n" +
			"All the encoder's weights are trained. Dev joins the training data for the last epoch, whose " +
			"weights are kept.",
		Kinds:        append(model.RelationKinds(), corpus.Entities, corpus.DocumentRelations, corpus.EndToEnd),
		Slow:         true,
		NeedsEncoder: true,
		Memory:       model.Cost{Sentence: 5000, Pair: 500, Weight: 28},
	}
}

// Flags implements model.Configurable.
func (b *Baseline) Flags(flags *flag.FlagSet) {
	flags.StringVar(&b.Encoder, "encoder", b.Encoder, "the pretrained encoder: a `name` at Hugging Face, or a folder")
	flags.IntVar(&b.Batch, "batch", b.Batch, "word pieces in a step")
	flags.Float64Var(&b.Rate, "rate", b.Rate, "Adam's highest learning rate")
	flags.Float64Var(&b.Dropout, "dropout", b.Dropout, "share dropped of each layer's output")
	flags.IntVar(&b.Epochs, "epochs", b.Epochs, "epochs on train")
	flags.IntVar(&b.FinalEpochs, "final-epochs", b.FinalEpochs, "epochs on train and dev together, after those")
	flags.BoolVar(&b.Float32, "float32", b.Float32,
		"train in float32 even where the processor multiplies faster in 16 bits")
}

func (b *Baseline) kernels() *kernel.Set {
	if b.Float32 {
		return kernel.Fastest()
	}
	return kernel.Fastest(kernel.Bfloat16, kernel.Int16)
}

// Check reports the settings that are out of range, by the names of their flags, which have this prefix.
func (b *Baseline) Check(prefix string) error {
	return errors.Join(
		model.InRange(prefix+"batch", b.Batch, 16, 4096),
		model.InRange(prefix+"rate", b.Rate, 1e-7, 1),
		model.InRange(prefix+"dropout", b.Dropout, 0, 0.9),
		model.InRange(prefix+"epochs", b.Epochs, 1, 1000),
		model.InRange(prefix+"final-epochs", b.FinalEpochs, 0, 1000),
	)
}
