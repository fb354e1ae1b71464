package model

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"runtime/debug"

	"golang.org/x/sync/errgroup"

	"github.com/ddiboard/ddiboard/baselines/prep"
)

// DefaultSeed is the seed of the figures in the manual and on the boards.
const DefaultSeed = 1

// ErrNeedsParses is a model's answer when Options lack the parses that it learned with.
var ErrNeedsParses = errors.New("the model was trained with dependency parses, and needs them for this text too")

// Options are what any baseline takes. The zero value works.
type Options struct {
	Seed uint64
	// Threads is the most goroutines that compute at once. Zero means one a core.
	Threads int
	// Memory is the bytes to plan with. It decides how much is done at once, and never
	// the result. Zero means plenty.
	Memory int64
	// Progress, if set, is called often, and by one goroutine at a time.
	Progress func(Progress)
	// Parses, if set, must cover every sentence that has a pair.
	Parses *prep.Parses
	// Offline forbids downloading an encoder.
	Offline bool
	// Checkpoint, if set, lets a slow baseline resume.
	Checkpoint Checkpoint
}

// Progress is how far one stage of the work has come.
type Progress struct {
	Stage string `json:"stage"`
	Done  int    `json:"done"`
	Total int    `json:"total"`
	// Note is a few words more, such as the present loss.
	Note string `json:"note,omitempty"`
}

// A Checkpoint keeps the latest state of one training. The baseline must check
// that what it loads belongs to the same data and settings.
type Checkpoint interface {
	// Load returns nil if nothing was saved.
	Load(ctx context.Context) ([]byte, error)
	// Save replaces the state, wholly or not at all.
	Save(ctx context.Context, state []byte) error
}

// Workers is Threads, with zero resolved.
func (o Options) Workers() int {
	if o.Threads > 0 {
		return o.Threads
	}
	return runtime.GOMAXPROCS(0)
}

// Notify passes progress on, if anyone listens.
func (o Options) Notify(progress Progress) {
	if o.Progress != nil {
		o.Progress(progress)
	}
}

// ForPart returns the options for one of several trainings that make a model. Its progress has
// the part's name. It has a checkpoint only if the whole has a CheckpointFile.
func (o Options) ForPart(name string) Options {
	own := o
	own.Checkpoint = nil
	if file, ok := o.Checkpoint.(CheckpointFile); ok {
		own.Checkpoint = file.part(name)
	}
	own.Progress = func(p Progress) {
		p.Stage = name + ": " + p.Stage
		o.Notify(p)
	}
	return own
}

// Each runs step(0) to step(n-1) on the workers as one stage, and stops early
// if ctx ends. The steps must not depend on their order. A step's panic becomes
// the error, since no caller could recover it on another goroutine.
func (o Options) Each(ctx context.Context, stage string, n int, step func(i int)) error {
	finished := make(chan struct{}, n)
	var failure error
	go func() {
		defer close(finished)
		var group errgroup.Group
		group.SetLimit(o.Workers())
		for i := 0; i < n && ctx.Err() == nil; i++ {
			group.Go(func() (err error) {
				defer func() {
					if cause := recover(); cause != nil {
						err = fmt.Errorf("panic in %s: %v\n%s", stage, cause, debug.Stack())
					}
				}()
				step(i)
				finished <- struct{}{}
				return nil
			})
		}
		failure = group.Wait()
	}()
	progress := Progress{Stage: stage, Total: n}
	o.Notify(progress)
	for range finished {
		progress.Done++
		o.Notify(progress)
	}
	if failure != nil {
		return failure
	}
	return ctx.Err()
}
