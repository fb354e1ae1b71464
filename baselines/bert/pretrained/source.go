package pretrained

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/ddiboard/ddiboard/baselines/hub"
)

// A source gives the path of one of an encoder's files, or an error that is fs.ErrNotExist if it has no such file.
type source func(file string) (path string, err error)

// A lack is the error for an encoder without a file that it needs.
type lack string

func (l lack) Error() string { return "it has " + string(l) }

func fromFolder(folder string) (*Encoder, error) {
	whole, err := filepath.Abs(folder)
	if err != nil {
		return nil, err
	}
	return read(filepath.Base(whole), func(file string) (string, error) {
		path := filepath.Join(whole, file)
		_, err := os.Stat(path)
		return path, err
	})
}

// fromHub makes do with the cache if the hub fails, as the Python library does.
func fromHub(ctx context.Context, name string, opts Options) (*Encoder, error) {
	progress := func(file string, done, total int64) {
		if opts.Progress != nil && (file == safetensorsFile || file == torchFile) {
			opts.Progress(done, total)
		}
	}
	encoder, err := fromRepository(ctx, name, hub.Options{Offline: opts.Offline, Progress: progress})
	if err == nil || opts.Offline || ctx.Err() != nil {
		return encoder, err
	}
	if cached, cacheErr := fromRepository(ctx, name, hub.Options{Offline: true}); cacheErr == nil {
		return cached, nil
	}
	return nil, err
}

func fromRepository(ctx context.Context, name string, opts hub.Options) (*Encoder, error) {
	repository, err := hub.Open(name, opts)
	if err != nil {
		return nil, err
	}
	uncached := false
	encoder, err := read(name, func(file string) (string, error) {
		path, err := repository.File(ctx, file)
		// A cache does not always note that a file does not exist.
		if errors.Is(err, hub.ErrNotCached) {
			uncached = true
			return "", fs.ErrNotExist
		}
		return path, err
	})
	if _, lacks := errors.AsType[lack](err); lacks && uncached {
		return nil, fmt.Errorf("downloads are off, and it is neither a folder nor whole in %s: "+
			"use it once without --offline, --corpora and HF_HUB_OFFLINE, or name a folder", repository.Folder())
	}
	return encoder, err
}
