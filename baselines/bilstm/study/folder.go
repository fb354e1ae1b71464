// Package study trains many networks: the paper's random search, and its grid of
// attentions by inputs with the Friedman test. Both keep their work in a folder,
// and resume from it. It knows nothing of the command line, HTTP or SQL.
package study

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/ddiboard/ddiboard/baselines/bilstm"
	"github.com/ddiboard/ddiboard/baselines/model"
	"github.com/ddiboard/ddiboard/baselines/prep"
	"github.com/ddiboard/ddiboard/corpus"
)

// A folder has NAME.json for each finished training, and NAME.checkpoint for each one under way.
type folder string

func (f folder) file(name string) model.CheckpointFile {
	return model.CheckpointFile(filepath.Join(string(f), name))
}

// A design is all that the trainings of a folder have in common.
type design struct {
	Study    string          `json:"study"`
	Version  int             `json:"version"`
	Task     string          `json:"task"`
	Settings bilstm.Baseline `json:"settings"`
	// Seed is that of a search. An experiment's are in its files' names.
	Seed uint64 `json:"seed,omitempty"`
	// Data is a hash of the splits, the parses' effect on them, and the vectors.
	Data string `json:"data"`
}

func newDesign(study string, task corpus.Task, settings bilstm.Baseline) design {
	return design{Study: study, Version: model.FileVersionFor(task), Task: task.Name, Settings: settings}
}

// openFolder makes the folder, or checks that what it holds is of the same design.
func openFolder(
	ctx context.Context, path string, want design, parses *prep.Parses, splits ...*corpus.Split,
) (f folder, err error) {
	if err := want.Settings.Check(); err != nil {
		return "", err
	}
	want.Data, err = hashData(ctx, want.Settings.Vectors, parses, splits)
	if err != nil {
		return "", err
	}
	if err := os.MkdirAll(path, 0o777); err != nil {
		return "", err
	}
	f = folder(path)
	got, err := loadOrCompute(ctx, f, "design", func() (design, error) { return want, nil })
	if err != nil {
		return "", err
	}
	if got != want {
		return "", fmt.Errorf(
			"%s holds work with other settings or data, as its design.json shows: name another folder", path)
	}
	return f, nil
}

func hashData(ctx context.Context, vectors string, parses *prep.Parses, splits []*corpus.Split) (string, error) {
	hash := sha256.New()
	// Stored folders have the hash of this form of the splits.
	var bySentence []*corpus.SentenceSplit
	for _, split := range splits {
		bySentence = append(bySentence, split.BySentence())
	}
	if err := json.NewEncoder(hash).Encode(bySentence); err != nil {
		return "", err
	}
	for _, split := range splits {
		if !corpus.FitsSentences(split) {
			fmt.Fprintln(hash, split.Checksum())
		}
	}
	if parses != nil {
		instances, err := prep.Prepare(ctx, corpus.Join("", splits...).Documents, parses)
		if err != nil {
			return "", err
		}
		for _, in := range instances {
			fmt.Fprintln(hash, in.Dropped)
		}
	}
	if vectors != "" {
		file, err := os.Open(vectors)
		if err != nil {
			return "", err
		}
		defer file.Close()
		if _, err := io.Copy(hash, file); err != nil {
			return "", err
		}
	}
	return hex.EncodeToString(hash.Sum(nil)), nil
}

// loadOrCompute returns what NAME.json holds. If there is none, it does the work and saves the result there.
func loadOrCompute[T any](ctx context.Context, f folder, name string, work func() (T, error)) (result T, err error) {
	file := f.file(name + ".json")
	data, err := file.Load(ctx)
	if err != nil {
		return result, err
	}
	if data != nil {
		if err := json.Unmarshal(data, &result); err != nil {
			return result, fmt.Errorf("%s is damaged, and is made again if you delete it: %w", file, err)
		}
		return result, nil
	}
	result, err = work()
	if err != nil {
		return result, err
	}
	data, err = json.MarshalIndent(result, "", "  ")
	if err != nil {
		return result, err
	}
	return result, file.Save(ctx, data)
}

// trainEach gives each name its result, starting them in order. Trainings run
// side by side, which wastes less than threads within one do.
func trainEach[T any](
	ctx context.Context, f folder, names []string, opts model.Options,
	train func(ctx context.Context, i int, opts model.Options) (T, error),
) ([]T, error) {
	var mutex sync.Mutex
	progress := model.Progress{Stage: "Trainings", Total: len(names)}
	notify := func(done int, note string) {
		mutex.Lock()
		defer mutex.Unlock()
		progress.Done, progress.Note = progress.Done+done, note
		opts.Notify(progress)
	}
	results := make([]T, len(names))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(opts.Workers())
	for i, name := range names {
		group.Go(func() (err error) {
			if err := ctx.Err(); err != nil {
				return err
			}
			checkpoint := f.file(name + ".checkpoint")
			own := opts
			own.Threads = max(1, opts.Workers()/len(names))
			own.Checkpoint = checkpoint
			own.Progress = func(p model.Progress) { notify(0, name+": "+p.Stage) }
			results[i], err = loadOrCompute(ctx, f, name, func() (T, error) { return train(ctx, i, own) })
			if err != nil {
				return fmt.Errorf("%s: %w", name, err)
			}
			notify(1, name)
			if err := os.Remove(string(checkpoint)); !errors.Is(err, fs.ErrNotExist) {
				return err
			}
			return nil
		})
	}
	return results, group.Wait()
}
