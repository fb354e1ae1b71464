package process

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"slices"
	"sync"
	"syscall"
	"time"

	"github.com/ddiboard/ddiboard/baselines"
	"github.com/ddiboard/ddiboard/baselines/model"
	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/internal/memory"
	"github.com/ddiboard/ddiboard/scoring"
)

// childFlag is a child's first argument. A test program that does not look for it
// refuses it as an unknown flag, where it would otherwise run its tests again.
const childFlag = "--training-process"

// IsChild reports whether Start made this process, which must then call Serve.
func IsChild() bool { return len(os.Args) > 1 && os.Args[1] == childFlag }

// Serve carries out the parent's order, and returns the exit status. It finds the baseline by its name.
func Serve(find func(name string) (model.Baseline, error)) int {
	// Ctrl-C and systemd signal the child too. It is the parent that decides what a stop means.
	signal.Ignore(os.Interrupt, syscall.SIGTERM)
	c := &child{line: newLine(untilOrphaned(os.Stdin), os.Stdout)}
	os.Stdout = os.Stderr
	err := c.serve(context.Background(), find)
	_ = c.say(message{Kind: failed, Error: err.Error()}, nil) // there is nobody else to tell
	return 1
}

// untilOrphaned reads ahead, so that the process ends at once when the parent's end of the pipe closes.
func untilOrphaned(pipe io.Reader) io.Reader {
	r, w := io.Pipe()
	go func() {
		_, _ = io.Copy(w, pipe) // an error means the same as the end
		os.Exit(0)
	}()
	return r
}

// A child is also its training's model.Checkpoint.
type child struct {
	*line
	order order
	opts  model.Options

	mu sync.Mutex
	// stage is the last that the parent was told of, at the time told.
	stage string
	told  time.Time
}

// serve returns only with an error.
func (c *child) serve(ctx context.Context, find func(string) (model.Baseline, error)) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	if err := c.decoder.Decode(&c.order); err != nil {
		return err
	}
	// Garbage takes memory that the server may want, so it is collected sooner than usual.
	debug.SetGCPercent(50)
	debug.SetMemoryLimit(c.order.Memory)
	c.opts = model.Options{
		Seed: model.DefaultSeed, Threads: c.order.Threads, Memory: c.order.Memory, Progress: c.notify, Offline: true,
	}
	b, err := c.baseline(find)
	if err != nil {
		return err
	}
	if !b.Describe().NeedsEncoder {
		c.opts.Checkpoint = c
	}
	result, dev, err := c.train(ctx, b)
	if err != nil {
		return err
	}
	for err == nil {
		err = c.answer(ctx, result, dev)
	}
	return err
}

func (c *child) baseline(find func(string) (model.Baseline, error)) (model.Baseline, error) {
	b, err := find(c.order.Baseline)
	if err != nil {
		return nil, err
	}
	flags := flagsOf(b)
	for name, value := range c.order.Settings {
		if err := flags.Set(name, value); err != nil {
			return nil, fmt.Errorf("the setting %s: %w", name, err)
		}
	}
	return b, nil
}

func (c *child) train(ctx context.Context, b model.Baseline) (_ *baselines.Trained, dev *corpus.Split, err error) {
	data := model.Data{Task: c.order.Task}
	if data.Train, err = c.readSplit(corpus.Train); err != nil {
		return nil, nil, err
	}
	if data.Dev, err = c.readSplit(corpus.Dev); err != nil {
		return nil, nil, err
	}
	result, err := baselines.Train(ctx, b, data, c.opts)
	if err != nil {
		return nil, nil, err
	}
	return result, data.Dev, c.say(message{Kind: trained}, nil)
}

func (c *child) answer(ctx context.Context, result *baselines.Trained, dev *corpus.Split) error {
	debug.FreeOSMemory() // the training's, since the parent is about to score a run
	test, err := c.readSplit(corpus.Test)
	if err != nil {
		return err
	}
	blind := test.Blind(c.order.Task)
	result.Report.Attention = withoutTestSentences(result.Report.Attention, dev, blind)
	answers, err := result.Predict(ctx, c.order.Task, blind, c.opts)
	if err != nil {
		return err
	}
	var run bytes.Buffer
	if err := scoring.WriteRun(&run, c.order.Task, blind, answers); err != nil {
		return err
	}
	encoded, err := modelFileOf(result)
	if err != nil {
		return err
	}
	if err := c.say(message{Kind: runFile}, run.Bytes()); err != nil {
		return err
	}
	return c.say(message{Kind: modelFile}, encoded)
}

// modelFileOf leaves out an encoder's weights, which are not stored.
func modelFileOf(result *baselines.Trained) ([]byte, error) {
	if result.HasEncoder {
		return model.EncodeState(result.Header, nil)
	}
	return result.Encode()
}

// withoutTestSentences drops the examples whose sentence recurs in the test split, as they would show its answers.
func withoutTestSentences(
	examples []model.AttentionExample, dev *corpus.Split, test *corpus.Blind,
) []model.AttentionExample {
	if len(examples) == 0 {
		return examples
	}
	inTest := map[string]bool{}
	for _, document := range test.Documents() {
		for _, text := range document.SentenceTexts() {
			inTest[text] = true
		}
	}
	recurs := map[string]bool{}
	for _, c := range corpus.Candidates(dev.Documents) {
		recurs[c.ID] = inTest[c.Sentence.Text]
	}
	return slices.DeleteFunc(examples, func(example model.AttentionExample) bool { return recurs[example.PairID] })
}

func (c *child) readSplit(name string) (*corpus.Split, error) {
	split := &corpus.Split{Name: name}
	for {
		var next item
		if err := c.decoder.Decode(&next); err != nil {
			return nil, err
		}
		if next.End {
			return split, nil
		}
		split.Add(next.Document, next.Relations)
	}
}

func (c *child) say(m message, file []byte) error {
	if len(file) > memory.Small {
		debug.FreeOSMemory() // the parent needs room for its copies
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.send(m, file)
}

// notify passes on each new stage, and otherwise a few steps a second.
func (c *child) notify(progress model.Progress) {
	if progress.Stage == c.stage && time.Since(c.told) < 200*time.Millisecond {
		return
	}
	c.stage, c.told = progress.Stage, time.Now()
	_ = c.say(message{Kind: progressed, Progress: progress}, nil) // without a parent, the process is about to end
}

// Load implements model.Checkpoint.
func (c *child) Load(context.Context) ([]byte, error) {
	if err := c.say(message{Kind: wantsCheckpoint}, nil); err != nil {
		return nil, err
	}
	var reply message
	if err := c.decoder.Decode(&reply); err != nil {
		return nil, err
	}
	return c.readFile(reply.Size)
}

// Save implements model.Checkpoint. A parent that cannot store the state ends the process.
func (c *child) Save(_ context.Context, state []byte) error {
	return c.say(message{Kind: checkpointFile}, state)
}
