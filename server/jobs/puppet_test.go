package jobs_test

import (
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"encoding/gob"
	"errors"
	"flag"
	"net/http"
	"net/http/httptest"
	"os"
	"sync"
	"time"

	"github.com/ddiboard/ddiboard/baselines"
	"github.com/ddiboard/ddiboard/baselines/majority"
	"github.com/ddiboard/ddiboard/baselines/model"
	"github.com/ddiboard/ddiboard/corpus"
)

// A puppet asks its test for a cue, since it trains in another process. It then
// trains as the built-in baseline of its name does, or else as cooccurrence.
type puppet struct {
	model.Baseline
	name string
	slow bool
	cost model.Cost
	// url is where it asks, if it does. As a setting, it reaches the other process.
	url string
}

// An act runs in the test when a training begins. Its context ends with the training's process.
type act func(context.Context, corpus.Task) cue

// A cue says what a puppet does. The empty one lets it train.
type cue struct {
	Stall bool
	// These are the texts of an error, and of panics in the training, in a step of it and in another goroutine.
	Fail, Panic, PanicInStep, Crash string
	// Killed ends the process as the kernel does when memory runs out.
	Killed bool
	// As names a baseline to train as.
	As string
	// OnlyLabel replaces the label of every interaction.
	OnlyLabel corpus.Label
}

func always(c cue) act { return func(context.Context, corpus.Task) cue { return c } }

// stall saves a checkpoint and then works until it is stopped. It finishes only if it finds that checkpoint.
func stall(context.Context, corpus.Task) cue { return cue{Stall: true} }

var (
	prompter *httptest.Server
	// acts has each puppet's act, by the path of its URL.
	acts sync.Map
)

func prompt(w http.ResponseWriter, r *http.Request) {
	var task corpus.Task
	found, ok := acts.Load(r.URL.Path)
	if ok && gob.NewDecoder(r.Body).Decode(&task) == nil {
		_ = gob.NewEncoder(w).Encode(found.(act)(r.Context(), task)) // the puppet may be gone
	}
}

func quick(name string, act act) *puppet {
	p := &puppet{Baseline: majority.Cooccurrence(), name: name}
	if builtIn, err := baselines.Find(name); err == nil {
		p.Baseline = builtIn
	}
	if act != nil {
		path := "/" + rand.Text()
		acts.Store(path, act)
		p.url = prompter.URL + path
	}
	return p
}

func slow(name string, act act) *puppet {
	p := quick(name, act)
	p.slow = true
	return p
}

func findPuppet(name string) (model.Baseline, error) { return quick(name, nil), nil }

func (p *puppet) Describe() model.Description {
	kinds := p.Baseline.Describe().Kinds
	return model.Description{Name: p.name, Summary: "A puppet", Kinds: kinds, Slow: p.slow, Memory: p.cost}
}

func (p *puppet) Flags(flags *flag.FlagSet) {
	flags.StringVar(&p.url, "url", p.url, "")
	if configurable, ok := p.Baseline.(model.Configurable); ok {
		configurable.Flags(flags)
	}
}

func (p *puppet) Train(ctx context.Context, data model.Data, opts model.Options) (model.Model, model.Report, error) {
	c, err := p.ask(data.Task)
	if err != nil {
		return nil, model.Report{}, err
	}
	if err := c.perform(ctx, opts); err != nil {
		return nil, model.Report{}, err
	}
	if c.OnlyLabel != corpus.None {
		data = withOnlyLabel(data, c.OnlyLabel)
	}
	return quick(cmp.Or(c.As, p.name), nil).Baseline.Train(ctx, data, opts)
}

func (p *puppet) ask(task corpus.Task) (c cue, err error) {
	if p.url == "" {
		return c, nil
	}
	var question bytes.Buffer
	if err := gob.NewEncoder(&question).Encode(task); err != nil {
		return c, err
	}
	answer, err := http.Post(p.url, "", &question)
	if err != nil {
		return c, err
	}
	defer answer.Body.Close()
	err = gob.NewDecoder(answer.Body).Decode(&c)
	return c, err
}

func (c cue) perform(ctx context.Context, opts model.Options) error {
	switch {
	case c.Stall:
		return stallUnlessResumed(ctx, opts)
	case c.Fail != "":
		return errors.New(c.Fail)
	case c.Panic != "":
		panic(c.Panic)
	case c.PanicInStep != "":
		return opts.Each(ctx, "steps", 3, func(int) { panic(c.PanicInStep) })
	case c.Crash != "":
		go panic(c.Crash)
		time.Sleep(time.Hour)
	case c.Killed:
		self, err := os.FindProcess(os.Getpid())
		if err != nil {
			return err
		}
		return self.Kill()
	}
	return nil
}

func stallUnlessResumed(ctx context.Context, opts model.Options) error {
	if saved, err := opts.Checkpoint.Load(ctx); err != nil || string(saved) == "half way" {
		return err
	}
	for _, state := range []string{"begun", "half way"} {
		if err := opts.Checkpoint.Save(ctx, []byte(state)); err != nil {
			return err
		}
	}
	opts.Notify(model.Progress{Stage: "epoch 7", Done: 1, Total: 2, Note: "loss 0.5"})
	time.Sleep(time.Hour)
	return errors.New("nothing stopped the training")
}

func withOnlyLabel(data model.Data, only corpus.Label) model.Data {
	whole := data.Whole().BySentence()
	for i, label := range whole.Labels {
		if label != corpus.None {
			whole.Labels[i] = only
		}
	}
	return model.Data{Task: data.Task, Train: whole.Split(), Dev: &corpus.Split{}}
}
