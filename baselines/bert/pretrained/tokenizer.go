package pretrained

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"github.com/ddiboard/ddiboard/baselines/bert/wordpiece"
)

// mostPieces is far above the size of any vocabulary.
const mostPieces = 1 << 24

// tokenizerConfig is tokenizer_config.json. What is nil is not stated.
type tokenizerConfig struct {
	Class        string `json:"tokenizer_class"`
	Lowercase    *bool  `json:"do_lower_case"`
	StripAccents *bool  `json:"strip_accents"`
	SplitChinese *bool  `json:"tokenize_chinese_chars"`
}

// readTokenizer has the defaults of Hugging Face's BertTokenizer, which lowers the case unless it is told not to.
func readTokenizer(files source) (wordpiece.Settings, error) {
	var config tokenizerConfig
	err := readJSON(files, "tokenizer_config.json", &config)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return wordpiece.Settings{}, err
	}
	if class := strings.TrimSuffix(config.Class, "Fast"); class != "" && class != "BertTokenizer" {
		return wordpiece.Settings{}, fmt.Errorf("its tokenizer is %s, and only BERT's can be used", config.Class)
	}
	vocabulary, err := readVocabulary(files)
	if err != nil {
		return wordpiece.Settings{}, err
	}
	settings := wordpiece.Settings{Vocabulary: vocabulary}
	settings.Lowercase = statedOr(config.Lowercase, true)
	settings.StripAccents = statedOr(config.StripAccents, settings.Lowercase)
	settings.SplitChinese = statedOr(config.SplitChinese, true)
	_, err = wordpiece.New(settings)
	return settings, err
}

func statedOr(stated *bool, otherwise bool) bool {
	if stated == nil {
		return otherwise
	}
	return *stated
}

func readVocabularyLines(files source) ([]string, error) {
	content, err := readFile(files, "vocab.txt")
	if errors.Is(err, fs.ErrNotExist) {
		return nil, lack("neither tokenizer.json nor vocab.txt")
	}
	if err != nil {
		return nil, err
	}
	var vocabulary []string
	for line := range strings.Lines(string(content)) {
		vocabulary = append(vocabulary, strings.TrimRight(line, "\r\n"))
	}
	return vocabulary, nil
}

// readVocabulary prefers tokenizer.json, as transformers does. Like it, it ignores the casing that is stated there.
func readVocabulary(files source) ([]string, error) {
	var file struct {
		Model struct {
			Type  string          `json:"type"`
			Vocab json.RawMessage `json:"vocab"`
		} `json:"model"`
	}
	err := readJSON(files, "tokenizer.json", &file)
	if errors.Is(err, fs.ErrNotExist) {
		return readVocabularyLines(files)
	}
	if err != nil {
		return nil, err
	}
	if kind := file.Model.Type; kind != "" && kind != "WordPiece" {
		return nil, fmt.Errorf("its tokenizer is %s, and only BERT's WordPiece can be used", kind)
	}
	var ids map[string]int
	if err := json.Unmarshal(file.Model.Vocab, &ids); err != nil {
		return nil, fmt.Errorf("tokenizer.json: %w", err)
	}
	size := 0
	for _, id := range ids {
		if id < 0 || id >= mostPieces {
			return nil, fmt.Errorf("tokenizer.json has a piece with the id %d", id)
		}
		size = max(size, id+1)
	}
	vocabulary := make([]string, size)
	for piece, id := range ids {
		vocabulary[id] = piece
	}
	return vocabulary, nil
}
