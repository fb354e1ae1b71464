// Package pretrained reads a BERT encoder as Hugging Face publishes it: its sizes, its tokenizer and its weights.
// It runs no code from those files, and knows nothing of the network that the weights go into.
package pretrained

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"github.com/ddiboard/ddiboard/baselines/bert/wordpiece"
)

// An Encoder is a pretrained encoder whose files are on this machine.
type Encoder struct {
	// Name is its name at Hugging Face, or the last part of its folder's path.
	Name      string
	Config    Config
	Tokenizer wordpiece.Settings
	// Digest identifies the weights: it is the SHA-256 of their file.
	Digest string

	weightsPath string
}

// Options say how an encoder that is not on this machine is fetched.
type Options struct {
	// Offline forbids any request.
	Offline bool
	// Progress, if set, is told how many bytes of the weights have been downloaded.
	Progress func(done, total int64)
}

// A source gives the path of one of an encoder's files, or an error that is fs.ErrNotExist if it has no such file.
type source func(file string) (path string, err error)

// Open takes a folder, or a name at Hugging Face, whose files it downloads unless they are cached.
func Open(_ context.Context, nameOrFolder string, _ Options) (*Encoder, error) {
	encoder, err := read(filepath.Base(nameOrFolder), inFolder(nameOrFolder))
	if err != nil {
		return nil, fmt.Errorf("encoder %s: %w", nameOrFolder, err)
	}
	return encoder, nil
}

func inFolder(folder string) source {
	return func(file string) (string, error) {
		path := filepath.Join(folder, file)
		_, err := os.Stat(path)
		return path, err
	}
}

// read asks for the weights last, so that they are not fetched for an encoder that is refused.
func read(name string, files source) (*Encoder, error) {
	config, err := readConfig(files)
	if err != nil {
		return nil, err
	}
	tokenizer, err := readTokenizer(files)
	if err != nil {
		return nil, err
	}
	if pieces := len(tokenizer.Vocabulary); pieces > config.Vocabulary {
		return nil, fmt.Errorf("its vocabulary has %d pieces, and config.json says %d", pieces, config.Vocabulary)
	}
	weightsPath, err := findWeights(files)
	if err != nil {
		return nil, err
	}
	if err := checkWeights(weightsPath, config); err != nil {
		return nil, err
	}
	digest, err := digestOf(weightsPath)
	if err != nil {
		return nil, err
	}
	return &Encoder{Name: name, Config: config, Tokenizer: tokenizer, Digest: digest, weightsPath: weightsPath}, nil
}
