package pretrained

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"
)

// Config is the sizes of an encoder.
type Config struct {
	Layers       int `json:"layers"`
	Hidden       int `json:"hidden"`
	Heads        int `json:"heads"`
	Intermediate int `json:"intermediate"`
	// Positions is the most pieces that it takes at once, with [CLS] and [SEP].
	Positions int `json:"positions"`
	// Vocabulary is the rows of the word embeddings, of which the tokenizer may leave the last unused.
	Vocabulary int `json:"vocabulary"`
	// Epsilon is added to the variance in each LayerNorm.
	Epsilon float32 `json:"epsilon"`
}

// mostLayers is far above any BERT's, and keeps a damaged file from asking for all memory.
const mostLayers = 1000

// configFile is config.json.
type configFile struct {
	ModelType     string   `json:"model_type"`
	Architectures []string `json:"architectures"`
	Activation    string   `json:"hidden_act"`
	PositionType  string   `json:"position_embedding_type"`
	IsDecoder     bool     `json:"is_decoder"`
	Layers        int      `json:"num_hidden_layers"`
	Hidden        int      `json:"hidden_size"`
	Heads         int      `json:"num_attention_heads"`
	Intermediate  int      `json:"intermediate_size"`
	Positions     int      `json:"max_position_embeddings"`
	Vocabulary    int      `json:"vocab_size"`
	Epsilon       float32  `json:"layer_norm_eps"`
}

func readConfig(files source) (Config, error) {
	// Old files leave these out.
	file := configFile{Activation: "gelu", PositionType: "absolute", Epsilon: 1e-12}
	err := readJSON(files, "config.json", &file)
	if errors.Is(err, fs.ErrNotExist) {
		return Config{}, lack("no config.json")
	}
	// Another architecture is the better cause to give, as its sizes may be of other types.
	if err := file.checkArchitecture(); err != nil {
		return Config{}, err
	}
	if err != nil {
		return Config{}, err
	}
	config := Config{
		Layers: file.Layers, Hidden: file.Hidden, Heads: file.Heads, Intermediate: file.Intermediate,
		Positions: file.Positions, Vocabulary: file.Vocabulary, Epsilon: file.Epsilon,
	}
	return config, config.check()
}

// architecture is the model's type. A file that is too old to give one is a BERT's, unless it names another class.
func (f configFile) architecture() string {
	if f.ModelType != "" {
		return f.ModelType
	}
	for _, class := range f.Architectures {
		if class != "BertModel" && !strings.HasPrefix(class, "BertFor") {
			return class
		}
	}
	return "bert"
}

func (f configFile) checkArchitecture() error {
	switch {
	case f.architecture() != "bert":
		return fmt.Errorf("its architecture is %s, and only BERT's can be trained", f.architecture())
	case f.PositionType != "absolute":
		return fmt.Errorf("its positions are %s, and only BERT's absolute ones can be trained", f.PositionType)
	case f.Activation != "gelu":
		return fmt.Errorf("its activation is %s, and only BERT's gelu can be trained", f.Activation)
	case f.IsDecoder:
		return errors.New("it is a decoder, and only an encoder can be trained")
	}
	return nil
}

func (c Config) check() error {
	sizes := []struct {
		key   string
		value int
	}{
		{"num_hidden_layers", c.Layers}, {"hidden_size", c.Hidden}, {"num_attention_heads", c.Heads},
		{"intermediate_size", c.Intermediate}, {"max_position_embeddings", c.Positions}, {"vocab_size", c.Vocabulary},
	}
	for _, size := range sizes {
		if size.value <= 0 {
			return fmt.Errorf("config.json has no %s above 0, as that of a BERT has", size.key)
		}
	}
	if c.Layers > mostLayers {
		return fmt.Errorf("config.json has %d layers, and the limit is %d", c.Layers, mostLayers)
	}
	if c.Hidden%c.Heads != 0 {
		return fmt.Errorf("config.json has a hidden_size of %d, which %d heads cannot share", c.Hidden, c.Heads)
	}
	return nil
}

// Shapes lists the weights that every such encoder has, by Hugging Face's names and in PyTorch's layout.
// It leaves out the embeddings of token types, which have Hidden columns and any number of rows.
func (c Config) Shapes() map[string][]int {
	shapes := map[string][]int{
		"embeddings.word_embeddings.weight":     {c.Vocabulary, c.Hidden},
		"embeddings.position_embeddings.weight": {c.Positions, c.Hidden},
	}
	add := func(name string, shape ...int) {
		shapes[name+".weight"] = shape
		shapes[name+".bias"] = shape[:1]
	}
	add("embeddings.LayerNorm", c.Hidden)
	for i := range c.Layers {
		layer := fmt.Sprintf("encoder.layer.%d.", i)
		for _, name := range []string{"self.query", "self.key", "self.value", "output.dense"} {
			add(layer+"attention."+name, c.Hidden, c.Hidden)
		}
		add(layer+"attention.output.LayerNorm", c.Hidden)
		add(layer+"intermediate.dense", c.Intermediate, c.Hidden)
		add(layer+"output.dense", c.Hidden, c.Intermediate)
		add(layer+"output.LayerNorm", c.Hidden)
	}
	return shapes
}

// Weights is how many there are in Shapes.
func (c Config) Weights() (count int64) {
	for _, shape := range c.Shapes() {
		count += int64(tensor{shape: shape}.size())
	}
	return count
}

func readFile(files source, name string) ([]byte, error) {
	path, err := files(name)
	if err != nil {
		return nil, err
	}
	return os.ReadFile(path)
}

func readJSON[T any](files source, name string, into *T) error {
	content, err := readFile(files, name)
	if err != nil {
		return err
	}
	if err := json.Unmarshal(content, into); err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return nil
}
