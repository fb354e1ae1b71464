// Package network is the arithmetic of a BERT encoder (Devlin et al. 2019) and of a classifier
// on top of it, as fused ops of package nn. It knows nothing of text, corpora or epochs.
package network

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/ddiboard/ddiboard/baselines/bert/pretrained"
	"github.com/ddiboard/ddiboard/baselines/nn"
)

// A Shape is the sizes of a network.
type Shape struct {
	Encoder pretrained.Config
	// Kinds is how many kinds of token there are. Kind 0 is plain text.
	Kinds int
	// Ranges is how many runs of tokens a question reads.
	Ranges  int
	Classes int
}

// The parameters outside the encoder's layers. The first four are the embedding tables.
const (
	pieceTable    = "pieces"
	positionTable = "positions"
	roleTable     = "roles"
	kindTable     = "kinds"
	embeddingNorm = "embedding norm"
	headHidden    = "head"
	headOutput    = "classifier"
)

// The parameters of each layer.
const (
	attentionIn   = "query, key and value"
	attentionOut  = "attention output"
	attentionNorm = "attention norm"
	widen         = "intermediate"
	narrow        = "output"
	outputNorm    = "output norm"
)

func inLayer(layer int, name string) string { return fmt.Sprint(layer, " ", name) }

func (s Shape) tables() []nn.Table {
	e := s.Encoder
	var tables []nn.Table
	for _, rows := range []int{e.Vocabulary, e.Positions, roles, s.Kinds} {
		tables = append(tables, nn.Table{Rows: rows, Size: e.Hidden})
	}
	return tables
}

// layout is the weights without their data. A dense parameter is PyTorch's weights [out, in] and
// then the bias [out]. A norm is the gain and then the bias.
func (s Shape) layout() nn.Weights {
	var weights nn.Weights
	hidden, wide := s.Encoder.Hidden, s.Encoder.Intermediate
	add := func(name string, rows, cols int) {
		weights = append(weights, nn.Parameter{Name: name, Rows: rows, Cols: cols})
	}
	tables := s.tables()
	for i, name := range []string{pieceTable, positionTable, roleTable, kindTable} {
		add(name, tables[i].Rows, hidden)
	}
	add(embeddingNorm, 2, hidden)
	for layer := range s.Encoder.Layers {
		add(inLayer(layer, attentionIn), 3*hidden, hidden+1)
		add(inLayer(layer, attentionOut), hidden, hidden+1)
		add(inLayer(layer, attentionNorm), 2, hidden)
		add(inLayer(layer, widen), wide, hidden+1)
		add(inLayer(layer, narrow), hidden, wide+1)
		add(inLayer(layer, outputNorm), 2, hidden)
	}
	add(headHidden, hidden, s.Ranges*hidden+1)
	add(headOutput, s.Classes, hidden+1)
	return weights
}

// Check reports whether weights, which may come from a file, are of this shape.
func (s Shape) Check(weights nn.Weights) error {
	misfit := errors.New("its weights do not fit its network")
	e := s.Encoder
	if e.Layers < 1 || e.Layers > len(weights) || e.Heads < 1 || e.Hidden%e.Heads != 0 {
		return misfit
	}
	same := func(want, got nn.Parameter) bool {
		return want.Name == got.Name && want.Rows == got.Rows && want.Cols == got.Cols &&
			len(got.Data) == got.Rows*got.Cols
	}
	if !slices.EqualFunc(s.layout(), weights, same) {
		return misfit
	}
	return nil
}

// deviation is that of new weights, as in BERT's pretraining.
const deviation = 0.02

// NewWeights returns the weights before fine-tuning. Read fills slices, by
// Hugging Face's names, with the pretrained encoder's; the rest are random.
func (s Shape) NewWeights(read func(into map[string][]float32) error, r *rand.Rand) (nn.Weights, error) {
	weights := s.layout()
	data := map[string][]float32{}
	for i, p := range weights {
		weights[i].Data = make([]float32, p.Rows*p.Cols)
		data[p.Name] = weights[i].Data
	}
	hidden := s.Encoder.Hidden
	into := s.byPretrainedName(data)
	segments := make([]float32, 2*hidden)
	into["embeddings.token_type_embeddings.weight"] = segments
	if err := read(into); err != nil {
		return nil, err
	}

	randomize := func(values []float32) {
		for i := range values {
			values[i] += float32(deviation * r.NormFloat64())
		}
	}
	// Every role starts from BERT's first segment. Plain text is then read just as the encoder was taught.
	copy(data[roleTable], slices.Repeat(segments[:hidden], roles))
	randomize(data[roleTable][hidden:])
	randomize(data[kindTable][hidden:])
	randomize(data[headHidden][:hidden*s.Ranges*hidden])
	randomize(data[headOutput][:s.Classes*hidden])
	return weights, nil
}

// byPretrainedName says where each of the encoder's tensors belongs in data, which has the parameters by name.
func (s Shape) byPretrainedName(data map[string][]float32) map[string][]float32 {
	hidden := s.Encoder.Hidden
	into := map[string][]float32{
		"embeddings.word_embeddings.weight":     data[pieceTable],
		"embeddings.position_embeddings.weight": data[positionTable],
	}
	withBias := func(module string, parameter []float32, outputs int) {
		into[module+".weight"] = parameter[:len(parameter)-outputs]
		into[module+".bias"] = parameter[len(parameter)-outputs:]
	}
	withBias("embeddings.LayerNorm", data[embeddingNorm], hidden)
	for layer := range s.Encoder.Layers {
		prefix := fmt.Sprint("encoder.layer.", layer, ".")
		all := data[inLayer(layer, attentionIn)]
		for i, name := range []string{"query", "key", "value"} {
			into[prefix+"attention.self."+name+".weight"] = all[i*hidden*hidden:][:hidden*hidden]
			into[prefix+"attention.self."+name+".bias"] = all[(3*hidden+i)*hidden:][:hidden]
		}
		withBias(prefix+"attention.output.dense", data[inLayer(layer, attentionOut)], hidden)
		withBias(prefix+"attention.output.LayerNorm", data[inLayer(layer, attentionNorm)], hidden)
		withBias(prefix+"intermediate.dense", data[inLayer(layer, widen)], s.Encoder.Intermediate)
		withBias(prefix+"output.dense", data[inLayer(layer, narrow)], hidden)
		withBias(prefix+"output.LayerNorm", data[inLayer(layer, outputNorm)], hidden)
	}
	return into
}
