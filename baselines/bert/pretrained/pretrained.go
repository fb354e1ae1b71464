// Package pretrained reads a BERT encoder as Hugging Face publishes it: its sizes, its tokenizer and its weights.
// It runs no code from those files, and knows nothing of the network that the weights go into.
package pretrained

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/ddiboard/ddiboard/baselines/bert/wordpiece"
	"github.com/ddiboard/ddiboard/baselines/hub"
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
	// The total is -1 if it is unknown.
	Progress func(done, total int64)
}

// Open takes a folder, or else a name at Hugging Face, whose files it downloads unless they are cached.
func Open(ctx context.Context, nameOrFolder string, opts Options) (*Encoder, error) {
	encoder, err := open(ctx, nameOrFolder, opts)
	if err != nil {
		return nil, fmt.Errorf("encoder %s: %w", nameOrFolder, err)
	}
	return encoder, nil
}

func open(ctx context.Context, nameOrFolder string, opts Options) (*Encoder, error) {
	info, err := os.Stat(nameOrFolder)
	switch {
	case err == nil && info.IsDir():
		return fromFolder(nameOrFolder)
	case err == nil:
		return nil, errors.New("it is a file: name the folder that has config.json")
	case !hub.IsName(nameOrFolder):
		return nil, errors.New("it is neither a folder nor a name at Hugging Face, such as google-bert/bert-base-cased")
	}
	return fromHub(ctx, nameOrFolder, opts)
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
