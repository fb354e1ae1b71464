// Package bilstm is the attention BiLSTM of Putelli et al. (2019) as a
// baseline: its inputs, its training and its saved form. The arithmetic is in
// packages network and nn. It knows nothing of the command line, HTTP or SQL.
package bilstm

import (
	"errors"
	"flag"
	"slices"

	"github.com/ddiboard/ddiboard/baselines/bilstm/network"
	"github.com/ddiboard/ddiboard/baselines/kernel"
	"github.com/ddiboard/ddiboard/baselines/model"
	"github.com/ddiboard/ddiboard/baselines/prep"
)

// Inputs says what the network is told of each token. It is a flag.Value.
type Inputs string

// The three that the paper compares.
const (
	Word          Inputs = "word"
	WordTag       Inputs = "word+tag"
	WordTagOffset Inputs = "word+tag+offset"
)

// AllInputs lists them in the order of the paper's tables.
func AllInputs() []Inputs { return []Inputs{Word, WordTag, WordTagOffset} }

func (i *Inputs) String() string { return string(*i) }

// Set accepts the name of a set of inputs.
func (i *Inputs) Set(name string) error {
	if !slices.Contains(AllInputs(), Inputs(name)) {
		return errors.New("want word, word+tag or word+tag+offset")
	}
	*i = Inputs(name)
	return nil
}

// A Baseline is the network's settings. Flags says what each means.
type Baseline struct {
	Attention     network.Attention `json:"attention"`
	Inputs        Inputs            `json:"inputs"`
	Filter        prep.Filter       `json:"filter"`
	Vectors       string            `json:"vectors,omitempty"`
	WordSize      int               `json:"word_size"`
	Hidden        int               `json:"hidden"`
	MaxLength     int               `json:"max_length"`
	Batch         int               `json:"batch"`
	Rate          float64           `json:"rate"`
	Dropout       float64           `json:"dropout"`
	Epochs        int               `json:"epochs"`
	MinEpochs     int               `json:"min_epochs"`
	Patience      int               `json:"patience"`
	FinalEpochs   int               `json:"final_epochs"`
	TuneThreshold bool              `json:"tune_threshold"`
	Float32       bool              `json:"float32"`
}

// New returns the paper's own configuration, with the settings that it leaves open chosen on training documents.
func New() *Baseline {
	return &Baseline{
		Attention: network.Self, Inputs: WordTagOffset, Filter: prep.FilterBoth,
		WordSize: 200, Hidden: 64, MaxLength: 60, Batch: 32, Rate: 0.0025, Dropout: 0.35,
		Epochs: 12, MinEpochs: 6, Patience: 2, FinalEpochs: 2, TuneThreshold: true,
	}
}

// Describe implements model.Baseline.
func (*Baseline) Describe() model.Description {
	return model.Description{
		Name:    "bilstm",
		Summary: "The BiLSTM with self-interaction attention of Putelli et al. (2019)",
		About: "Each word is a vector of its form, its part of speech and its distances from the two " +
			"mentions. Their names are hidden in a task like the DDI challenges. " +
			"Two bidirectional LSTM layers read the sentence. In " +
			"*self-interaction attention* every word then weighs every other, and a softmax reads the " +
			"concatenated results.\n\n" +
			"The word vectors come from the training text alone. Dev decides when to stop and how sure " +
			"the network must be of a relation, and joins the training data for the last epochs.",
		Kinds:  model.RelationKinds(),
		Slow:   true,
		Memory: model.Cost{Sentence: 7000, Pair: 800},
	}
}

// Flags implements model.Configurable.
func (b *Baseline) Flags(flags *flag.FlagSet) {
	flags.Var(&b.Attention, "attention", "how a sentence becomes a vector: none, standard, context or `self`")
	b.SharedFlags(flags)
}

// SharedFlags binds all but the attention, for a caller that varies it.
func (b *Baseline) SharedFlags(flags *flag.FlagSet) {
	flags.Var(&b.Inputs, "inputs", "what is known of each token: word, word+tag or `word+tag+offset`")
	flags.Var(&b.Filter, "filter", prep.FilterUsage)
	flags.StringVar(&b.Vectors, "vectors", b.Vectors, "start from the word2vec or GloVe vectors in this `file`")
	flags.IntVar(&b.WordSize, "word-size", b.WordSize, "length of a word's vector, unless --vectors gives it")
	flags.IntVar(&b.Hidden, "hidden", b.Hidden, "size of each direction of an LSTM layer")
	flags.IntVar(&b.MaxLength, "max-length", b.MaxLength,
		"a longer sentence loses the tokens farthest from the candidates")
	flags.IntVar(&b.Batch, "batch", b.Batch, "pairs in a step")
	flags.Float64Var(&b.Rate, "rate", b.Rate, "Adam's learning rate")
	flags.Float64Var(&b.Dropout, "dropout", b.Dropout,
		"share dropped of the embeddings and before the classifier; 0.6 of it between the layers")
	flags.IntVar(&b.Epochs, "epochs", b.Epochs, "most epochs on train")
	flags.IntVar(&b.MinEpochs, "min-epochs", b.MinEpochs,
		"no epoch before this one is kept, unless --epochs ends there")
	flags.IntVar(&b.Patience, "patience", b.Patience, "stop after this many epochs with no better dev F1")
	flags.IntVar(&b.FinalEpochs, "final-epochs", b.FinalEpochs, "epochs on train and dev together, after the best one")
	flags.BoolVar(&b.TuneThreshold, "tune-threshold", b.TuneThreshold,
		"choose on dev how sure the network must be of a relation")
	flags.BoolVar(&b.Float32, "float32", b.Float32,
		"train in float32 even where the processor multiplies faster in 16 bits")
}

// kernels leaves out int16, in which this network's F1 has not been measured.
func (b *Baseline) kernels() *kernel.Set {
	if b.Float32 {
		return kernel.Fastest()
	}
	return kernel.Fastest(kernel.Bfloat16)
}

// Check reports the settings that are out of range.
func (b *Baseline) Check() error {
	return errors.Join(
		new(network.Attention).Set(string(b.Attention)),
		new(Inputs).Set(string(b.Inputs)),
		new(prep.Filter).Set(string(b.Filter)),
		model.InRange("word-size", b.WordSize, 2, 1024),
		model.InRange("hidden", b.Hidden, 1, 1024),
		model.InRange("max-length", b.MaxLength, 2, 256),
		model.InRange("batch", b.Batch, 1, 512),
		model.InRange("rate", b.Rate, 1e-6, 1),
		model.InRange("dropout", b.Dropout, 0, 0.9),
		model.InRange("epochs", b.Epochs, 1, 1000),
		model.InRange("min-epochs", b.MinEpochs, 1, 1000),
		model.InRange("patience", b.Patience, 1, 1000),
		model.InRange("final-epochs", b.FinalEpochs, 0, 1000),
	)
}
