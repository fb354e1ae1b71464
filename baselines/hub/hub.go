// Package hub fetches a model's files from the Hugging Face hub. It shares the cache and the variables of
// the hub's Python library, so neither downloads what the other has. It does not know what the files hold.
package hub

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"regexp"
	"strings"
)

// ErrNotCached is the error, offline, for a file of which the cache knows nothing.
var ErrNotCached = errors.New("it is not in the cache, and downloads are off")

// Options say how files are fetched.
type Options struct {
	// Offline forbids any request, as HF_HUB_OFFLINE does.
	Offline bool
	// Progress, if set, is called as a file arrives. The total is -1 if it is unknown.
	Progress func(file string, done, total int64)
}

// A Repository is one commit of a model: the one that the cache has, or else the newest.
// So a model does not change under those who have it. It is not safe for concurrent use.
type Repository struct {
	name     string
	options  Options
	settings settings
	cache    cache
	// commit is empty until the cache or the hub has told it.
	commit string
}

var namePattern = regexp.MustCompile(`^(\w([\w.-]*\w)?/)?\w([\w.-]*\w)?$`)

// IsName reports whether the hub could have a model of that name.
func IsName(name string) bool {
	return namePattern.MatchString(name) && !strings.Contains(name, "--") && !strings.Contains(name, "..")
}

// Open makes no request.
func Open(name string, options Options) (*Repository, error) {
	if !IsName(name) {
		return nil, fmt.Errorf("%q is not the name of a model at Hugging Face", name)
	}
	settings, err := readSettings()
	if err != nil {
		return nil, err
	}
	options.Offline = options.Offline || settings.offline
	r := &Repository{name: name, options: options, settings: settings, cache: cacheOf(settings.cache, name)}
	r.commit = r.cache.mainCommit()
	return r, nil
}

// Folder is where the cache keeps the model.
func (r *Repository) Folder() string { return r.cache.folder }

// File returns the path of a file at the top of the repository, which it downloads unless it is cached.
// The error is fs.ErrNotExist if the repository has no such file.
func (r *Repository) File(ctx context.Context, file string) (string, error) {
	if r.commit != "" {
		path := r.cache.snapshotPath(r.commit, file)
		if exists(path) {
			return path, nil
		}
		if exists(r.cache.absencePath(r.commit, file)) {
			return "", fs.ErrNotExist
		}
	}
	if r.options.Offline {
		return "", ErrNotCached
	}
	found, err := r.lookUp(ctx, file)
	if err != nil {
		return "", err
	}
	if err := r.fetch(ctx, found); err != nil {
		return "", fmt.Errorf("downloading %s: %w", file, err)
	}
	if r.commit == "" {
		if err := r.cache.setMainCommit(found.commit); err != nil {
			return "", err
		}
		r.commit = found.commit
	}
	return r.cache.snapshotPath(found.commit, file), nil
}

// fetch puts the file in its snapshot, unless another process does so first.
func (r *Repository) fetch(ctx context.Context, file remoteFile) error {
	unlock, err := r.cache.lock(ctx, file.checksum)
	if err != nil {
		return err
	}
	defer unlock()
	if exists(r.cache.snapshotPath(file.commit, file.name)) {
		return nil
	}
	if blob := r.cache.blobPath(file.checksum); !exists(blob) {
		if err := r.download(ctx, file, blob); err != nil {
			return err
		}
	}
	return r.cache.link(file)
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
