// Package process trains a baseline in a child process of this program, which yields the
// processor and the memory to its parent. The two talk through pipes. The child is given train,
// dev and the blind test split, and knows nothing of the database, the queue or the scores.
package process

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"iter"
	"log/slog"
	"os"
	"os/exec"
	"sync"

	"github.com/ddiboard/ddiboard/baselines/hub"
	"github.com/ddiboard/ddiboard/baselines/model"
	"github.com/ddiboard/ddiboard/corpus"
)

// A Job is one baseline on one task.
type Job struct {
	// Baseline gives its name and its settings, by which the child finds its own.
	Baseline model.Baseline
	Task     corpus.Task
	Threads  int
	Memory   Memory
	// Encoder is a folder, or a name in the cache, for a baseline that needs one.
	// Such a training keeps no checkpoint, and its model file has only the header.
	Encoder string
	// Progress may be nil.
	Progress   func(model.Progress)
	Checkpoint Checkpoint
}

func (j Job) needsEncoder() bool { return j.Baseline.Describe().NeedsEncoder }

// A Checkpoint can tell its size before it is loaded.
type Checkpoint interface {
	model.Checkpoint
	Size(ctx context.Context) (int64, error)
}

// A Document is one of a split, with its gold relations.
type Document struct {
	Document  corpus.Document
	Relations []corpus.Relation
}

// Documents are a split, which the parent passes on without holding it.
type Documents = iter.Seq2[Document, error]

// A Process is a running child. Call Train, then Answer and Model in turn as often as needed, then Close.
type Process struct {
	job   Job
	ctx   context.Context
	cmd   *exec.Cmd
	line  *line
	watch *watch
	// toChild closes when this process ends, however it does, and the child then ends too.
	toChild io.WriteCloser
	// stderr is whole once end has returned.
	stderr head
	// end kills the child, unless it has died, and waits for it.
	end func() error
}

// Start starts a child, which is killed when ctx ends.
func Start(ctx context.Context, job Job) (*Process, error) {
	path, err := program()
	if err != nil {
		return nil, err
	}
	p := &Process{job: job, ctx: ctx}
	// The names are for whoever lists the machine's processes.
	p.cmd = exec.CommandContext(ctx, path, childFlag, job.Task.Name, job.Baseline.Describe().Name)
	p.cmd.Args[0] = os.Args[0]
	p.cmd.Env = environment()
	if cache := hub.CacheVariable(); job.needsEncoder() && cache != "" {
		p.cmd.Env = append(p.cmd.Env, cache)
	}
	p.cmd.Stderr = &p.stderr
	p.toChild, err = p.cmd.StdinPipe()
	if err != nil {
		return nil, err
	}
	fromChild, err := p.cmd.StdoutPipe()
	if err != nil {
		return nil, err
	}
	p.line = newLine(childReader{fromChild}, childWriter{p.toChild})
	if err := p.cmd.Start(); err != nil {
		return nil, fmt.Errorf("could not start a process for the training: %w", err)
	}
	p.watch = startWatch(job.Memory, p.cmd.Process)
	p.end = sync.OnceValue(func() error {
		p.watch.stop()
		_ = p.cmd.Process.Kill() // it may have ended
		return p.cmd.Wait()
	})
	return p, nil
}

// environment has only the variables of Go's runtime. Others may hold the database's password.
func environment() []string {
	variables := []string{} // nil would mean all
	for _, name := range []string{"GODEBUG", "GOMAXPROCS", "GOTRACEBACK", "GORACE", "GOCOVERDIR"} {
		if value, ok := os.LookupEnv(name); ok {
			variables = append(variables, name+"="+value)
		}
	}
	return variables
}

// Close ends the child.
func (p *Process) Close() { _ = p.end() }

// Train returns when the child has a model.
func (p *Process) Train(train, dev Documents) error {
	return p.explain(p.train(train, dev))
}

func (p *Process) train(train, dev Documents) error {
	settings := map[string]string{}
	flagsOf(p.job.Baseline).VisitAll(func(f *flag.Flag) { settings[f.Name] = f.Value.String() })
	if p.job.needsEncoder() {
		settings["encoder"] = p.job.Encoder
	}
	err := p.line.encoder.Encode(order{
		Baseline: p.job.Baseline.Describe().Name, Settings: settings, Task: p.job.Task,
		Threads: p.job.Threads, Memory: p.job.Memory.aim(),
	})
	if err != nil {
		return err
	}
	labelled := func(d Document) item { return item{Document: d.Document, Relations: d.Relations} }
	for _, split := range []Documents{train, dev} {
		if err := p.sendSplit(split, labelled); err != nil {
			return err
		}
	}
	_, err = p.await(trained)
	return err
}

// Answer takes the answers out of the test split, and writes the model's run on the rest.
func (p *Process) Answer(test Documents, run io.Writer) error {
	return p.explain(p.answer(test, run))
}

func (p *Process) answer(test Documents, run io.Writer) error {
	blind := func(d Document) item {
		alone := corpus.Split{Documents: []corpus.Document{d.Document}}
		return item{Document: alone.Blind(p.job.Task).Documents()[0]}
	}
	if err := p.sendSplit(test, blind); err != nil {
		return err
	}
	size, err := p.await(runFile)
	if err != nil {
		return err
	}
	_, err = io.CopyN(run, p.line.in, size)
	return err
}

// Model passes the model file to use, under a reservation of the memory that storing it takes.
func (p *Process) Model(use func(file []byte) error) error {
	size, err := p.await(modelFile)
	if err != nil {
		return p.explain(err)
	}
	if largest := p.job.Memory.largestFile(); size > largest {
		return &Shortage{Reason: ModelTooLarge, Used: size, Memory: p.job.Memory}
	}
	return p.explain(p.receive(size, use))
}

func (p *Process) sendSplit(documents Documents, itemOf func(Document) item) error {
	for document, err := range documents {
		if err != nil {
			return err
		}
		if err := p.line.encoder.Encode(itemOf(document)); err != nil {
			return err
		}
	}
	if err := p.line.encoder.Encode(item{End: true}); err != nil {
		return err
	}
	return p.line.out.Flush()
}

// await serves the child until it says what is wanted, and returns the size of the file that follows.
func (p *Process) await(wanted kind) (size int64, err error) {
	for err == nil {
		var m message
		if err := p.line.decoder.Decode(&m); err != nil {
			return 0, err
		}
		switch m.Kind {
		case wanted:
			return m.Size, nil
		case progressed:
			if p.job.Progress != nil {
				p.job.Progress(m.Progress)
			}
		case wantsCheckpoint:
			err = p.sendCheckpoint()
		case checkpointFile:
			err = p.saveCheckpoint(m.Size)
		case failed:
			err = errors.New(m.Error)
		default:
			err = fmt.Errorf("the training's process sent message %d in place of %d", m.Kind, wanted)
		}
	}
	return 0, err
}

func (p *Process) sendCheckpoint() error {
	size, err := p.job.Checkpoint.Size(p.ctx)
	if err != nil {
		return fmt.Errorf("reading the checkpoint: %w", err)
	}
	if size > p.job.Memory.largestFile() {
		// A worker with more memory stored it.
		return p.line.send(message{Kind: checkpointFile}, nil)
	}
	return p.job.Memory.forFile(p.ctx, size, func() error {
		state, err := p.job.Checkpoint.Load(p.ctx)
		if err != nil {
			return fmt.Errorf("reading the checkpoint: %w", err)
		}
		return p.line.send(message{Kind: checkpointFile}, state)
	})
}

func (p *Process) saveCheckpoint(size int64) error {
	if size > p.job.Memory.largestFile() {
		slog.Warn("a checkpoint is too large to store in this memory, so the training goes on without it",
			"task", p.job.Task.Name, "baseline", p.job.Baseline.Describe().Name, "bytes", size)
		_, err := io.CopyN(io.Discard, p.line.in, size)
		return err
	}
	return p.receive(size, func(state []byte) error {
		// A finished epoch is kept even if the training is being stopped.
		if err := p.job.Checkpoint.Save(context.WithoutCancel(p.ctx), state); err != nil {
			return fmt.Errorf("saving the checkpoint: %w", err)
		}
		return nil
	})
}

func (p *Process) receive(size int64, use func(file []byte) error) error {
	return p.job.Memory.forFile(p.ctx, size, func() error {
		file, err := p.line.readFile(size)
		if err != nil {
			return err
		}
		return use(file)
	})
}
