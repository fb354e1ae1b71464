// Package pretrainedtest writes an encoder that is small enough for tests to train.
package pretrainedtest

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/ddiboard/ddiboard/baselines/bert/pretrained"
)

// Write makes a folder named tiny-bert, as Hugging Face would, with an uncased encoder of 2 layers, 32 units,
// 2 heads and 64 positions. Its weights are random, and the same for the same words. Each of the words is one
// piece, and any other word in ASCII is cut into characters.
func Write(t testing.TB, words []string) (folder string) {
	t.Helper()
	folder = filepath.Join(t.TempDir(), "tiny-bert")
	if err := WriteTo(folder, words); err != nil {
		t.Fatal(err)
	}
	return folder
}

// WriteTo is Write into a folder of the caller's choice.
func WriteTo(folder string, words []string) error {
	pieces := vocabulary(words)
	config := pretrained.Config{
		Layers: 2, Hidden: 32, Heads: 2, Intermediate: 64, Positions: 64, Vocabulary: len(pieces),
	}
	weights, err := randomWeights(config)
	if err != nil {
		return err
	}
	files := map[string][]byte{
		"config.json": fmt.Appendf(nil, configJSON,
			config.Layers, config.Hidden, config.Heads, config.Intermediate, config.Positions, config.Vocabulary),
		"tokenizer_config.json": []byte(`{"do_lower_case": true}`),
		"vocab.txt":             []byte(strings.Join(pieces, "\n") + "\n"),
		"model.safetensors":     weights,
	}
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return err
	}
	for name, content := range files {
		if err := os.WriteFile(filepath.Join(folder, name), content, 0o644); err != nil {
			return err
		}
	}
	return nil
}

const configJSON = `{
  "model_type": "bert",
  "hidden_act": "gelu",
  "layer_norm_eps": 1e-12,
  "type_vocab_size": 2,
  "num_hidden_layers": %d,
  "hidden_size": %d,
  "num_attention_heads": %d,
  "intermediate_size": %d,
  "max_position_embeddings": %d,
  "vocab_size": %d
}
`

func vocabulary(words []string) []string {
	pieces := []string{"[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]"}
	add := func(piece string) {
		piece = strings.ToLower(piece)
		if !slices.Contains(pieces, piece) {
			pieces = append(pieces, piece)
		}
	}
	for c := '!'; c <= '~'; c++ {
		add(string(c))
		add("##" + string(c))
	}
	for _, word := range words {
		add(word)
	}
	return pieces
}

// randomWeights returns a safetensors file.
func randomWeights(config pretrained.Config) ([]byte, error) {
	type entry struct {
		Numbers string `json:"dtype"`
		Shape   []int  `json:"shape"`
		Offsets [2]int `json:"data_offsets"`
	}
	shapes := config.Shapes()
	shapes["embeddings.token_type_embeddings.weight"] = []int{2, config.Hidden}
	random := rand.New(rand.NewPCG(1, 2))
	entries := map[string]entry{}
	var data []byte
	for _, name := range slices.Sorted(maps.Keys(shapes)) {
		size, mean := 1, 0.0
		for _, length := range shapes[name] {
			size *= length
		}
		if strings.HasSuffix(name, "LayerNorm.weight") {
			mean = 1
		}
		start := len(data)
		for range size {
			weight := float32(mean + 0.1*random.NormFloat64())
			data = binary.LittleEndian.AppendUint32(data, math.Float32bits(weight))
		}
		entries[name] = entry{"F32", shapes[name], [2]int{start, len(data)}}
	}
	header, err := json.Marshal(entries)
	if err != nil {
		return nil, err
	}
	length := binary.LittleEndian.AppendUint64(nil, uint64(len(header)))
	return bytes.Join([][]byte{length, header, data}, nil), nil
}
