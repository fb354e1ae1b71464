package process

import (
	"bufio"
	"encoding/gob"
	"flag"
	"io"

	"github.com/ddiboard/ddiboard/baselines/model"
	"github.com/ddiboard/ddiboard/corpus"
)

// The parent sends an order, train and dev. The child asks for the checkpoint and saves
// new ones, until it is trained. It then answers each blind split with a run and the model.

// An order says what to train.
type order struct {
	Baseline string
	// Settings has the value of each of the baseline's flags.
	Settings map[string]string
	Task     corpus.Task
	Threads  int
	// Memory is the bytes that the child should keep within.
	Memory int64
}

// An item is one document of a split, or the split's end.
type item struct {
	Document  corpus.Document
	Relations []corpus.Relation
	End       bool
}

// A message is what the child says.
type message struct {
	Kind     kind
	Progress model.Progress
	Error    string
	// Size is the length of the file that follows, outside gob, which would copy it twice.
	Size int64
}

type kind int

const (
	progressed kind = iota
	wantsCheckpoint
	checkpointFile
	trained
	runFile
	modelFile
	failed
)

// A line is one end of the two pipes.
type line struct {
	in      *bufio.Reader
	out     *bufio.Writer
	decoder *gob.Decoder
	encoder *gob.Encoder
}

func newLine(r io.Reader, w io.Writer) *line {
	// From a bufio.Reader, gob reads no further than its value.
	in, out := bufio.NewReader(r), bufio.NewWriterSize(w, 64<<10)
	return &line{in: in, out: out, decoder: gob.NewDecoder(in), encoder: gob.NewEncoder(out)}
}

// send writes a message, and the file that goes with it, if any.
func (l *line) send(m message, file []byte) error {
	m.Size = int64(len(file))
	if err := l.encoder.Encode(m); err != nil {
		return err
	}
	if _, err := l.out.Write(file); err != nil {
		return err
	}
	return l.out.Flush()
}

func (l *line) readFile(size int64) ([]byte, error) {
	if size == 0 {
		return nil, nil
	}
	file := make([]byte, size)
	_, err := io.ReadFull(l.in, file)
	return file, err
}

// flagsOf binds the baseline's settings, if it has any.
func flagsOf(b model.Baseline) *flag.FlagSet {
	flags := flag.NewFlagSet("settings", flag.ContinueOnError)
	if configurable, ok := b.(model.Configurable); ok {
		configurable.Flags(flags)
	}
	return flags
}
