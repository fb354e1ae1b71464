package pretrained

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// The files that weights come in, in the order in which they are looked for.
const (
	safetensorsFile = "model.safetensors"
	torchFile       = "pytorch_model.bin"
)

// ReadWeights fills each slice with the weights of its name, as Config.Shapes writes names and lays weights out.
// It holds no copy of them.
func (e *Encoder) ReadWeights(into map[string][]float32) error {
	err := withTensors(e.weightsPath, func(tensors map[string]tensor) error {
		for _, name := range slices.Sorted(maps.Keys(into)) {
			t, ok := tensors[name]
			if !ok {
				return fmt.Errorf("it has no %s", name)
			}
			if err := t.read(into[name]); err != nil {
				return fmt.Errorf("%s: %w", name, err)
			}
		}
		return nil
	})
	if err != nil {
		return fmt.Errorf("encoder %s: %w", e.Name, err)
	}
	return nil
}

func findWeights(files source) (string, error) {
	for _, name := range []string{safetensorsFile, torchFile} {
		path, err := files(name)
		if !errors.Is(err, fs.ErrNotExist) {
			return path, err
		}
	}
	return "", lack("neither " + safetensorsFile + " nor " + torchFile)
}

// checkWeights compares the weights with the config, before anybody makes room for them by what it says.
func checkWeights(path string, config Config) error {
	return withTensors(path, func(tensors map[string]tensor) error {
		shapes := config.Shapes()
		for _, name := range slices.Sorted(maps.Keys(shapes)) {
			t, ok := tensors[name]
			if !ok {
				return fmt.Errorf("it has no %s, as a BERT has", name)
			}
			if !slices.Equal(t.shape, shapes[name]) {
				return fmt.Errorf("%s has the shape %v, and config.json says %v", name, t.shape, shapes[name])
			}
			if err := t.check(); err != nil {
				return fmt.Errorf("%s: %w", name, err)
			}
		}
		return nil
	})
}

// withTensors calls use with the file's tensors by their usual names. They can be read until it returns.
func withTensors(path string, use func(map[string]tensor) error) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return err
	}
	name := filepath.Base(path)
	list := listSafetensors
	if name == torchFile {
		list = listTorch
	}
	written, err := list(io.NewSectionReader(file, 0, info.Size()))
	if err != nil {
		return fmt.Errorf("%s cannot be read: %w%s", name, err, pointerHint(file))
	}
	tensors := make(map[string]tensor, len(written))
	for name, t := range written {
		tensors[usualName.Replace(strings.TrimPrefix(name, "bert."))] = t
	}
	if err := use(tensors); err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return nil
}

// usualName replaces the names that weights from TensorFlow have.
var usualName = strings.NewReplacer("LayerNorm.gamma", "LayerNorm.weight", "LayerNorm.beta", "LayerNorm.bias")

// pointerHint explains the file that git leaves in the place of the weights if it lacks Git LFS.
func pointerHint(file io.ReaderAt) string {
	const pointer = "version https://git-lfs"
	start := make([]byte, len(pointer))
	if _, err := file.ReadAt(start, 0); err == nil && string(start) == pointer {
		return ". It only points to the weights: run git lfs pull in its folder"
	}
	return ""
}

func digestOf(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	sum := sha256.New()
	if _, err := io.Copy(sum, file); err != nil {
		return "", err
	}
	return hex.EncodeToString(sum.Sum(nil)), nil
}
