package word2vec

import (
	"bufio"
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"
)

const (
	// MaxSize is the longest vector that a file may hold.
	MaxSize = 4096
	// maxLine has room for such a vector as text.
	maxLine = 32 * MaxSize
)

var (
	errNotVectors = errors.New("not word2vec or GloVe vectors")
	errFastText   = errors.New("a fastText model, not a file of vectors: " +
		"give the .vec file that fastText writes and publishes beside the .bin")
)

// fastTextMagic begins its .bin and .ftz files.
const fastTextMagic = "\xba\x16\x4f\x2f"

// Vectors are words, in the order of their file, with Size numbers each.
type Vectors struct {
	Size   int
	Words  []string
	Values []float32
}

// Vector returns that of word i.
func (v *Vectors) Vector(i int) []float32 { return v.Values[i*v.Size:][:v.Size] }

// read streams word2vec's binary or text format, or GloVe's, which is that text with no first line.
func read(ctx context.Context, source io.Reader, keep func(word string) bool) (*Vectors, error) {
	r := &reader{Reader: bufio.NewReaderSize(source, maxLine)}
	if err := r.readHeader(); err != nil {
		return nil, err
	}
	vectors := &Vectors{Size: r.size}
	for n := 0; ctx.Err() == nil; n++ {
		word, numbers, err := r.next()
		switch {
		case errors.Is(err, io.EOF) && r.count != 0 && n != r.count:
			return nil, fmt.Errorf("it announces %d words and holds %d", r.count, n)
		case errors.Is(err, io.EOF):
			return vectors, nil
		case errors.Is(err, bufio.ErrBufferFull):
			err = fmt.Errorf("it is longer than %d bytes", maxLine)
		case err == nil && keep(word):
			vectors.Words = append(vectors.Words, word)
			vectors.Values, err = r.appendVector(vectors.Values, numbers)
		}
		if err != nil {
			return nil, fmt.Errorf("word %d: %w", n+1, err)
		}
	}
	return nil, ctx.Err()
}

type reader struct {
	*bufio.Reader
	// count is 0 in a file that does not announce it.
	count, size int
	binary      bool
}

func (r *reader) readHeader() error {
	start, err := r.Peek(maxLine)
	if err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	if bytes.HasPrefix(start, []byte(fastTextMagic)) {
		return errFastText
	}
	text := bytes.TrimLeft(start, "\ufeff \t\r\n")
	first, rest, _ := bytes.Cut(text, []byte("\n"))
	skip := len(start) - len(text)
	if n, _ := fmt.Sscanf(string(first), "%d %d", &r.count, &r.size); n == 2 && len(fields(first)) == 2 {
		// A first line of word2vec. What follows is text if it starts with two numbers in digits.
		line, _, _ := bytes.Cut(bytes.TrimSpace(rest), []byte("\n"))
		parts := fields(line)
		r.binary = len(parts) < 3 || !numeric(parts[1:3])
		skip = len(start) - len(rest)
	} else if parts := fields(first); len(parts) > 1 && numeric(parts[1:]) {
		r.count, r.size = 0, len(parts)-1
	} else {
		return errNotVectors
	}
	if r.size < 2 || r.size > MaxSize {
		return fmt.Errorf("its vectors have length %d, and must have 2 to %d", r.size, MaxSize)
	}
	_, err = r.Discard(skip)
	return err
}

// fields splits at ASCII spaces only: published files have words that hold other kinds.
func fields(line []byte) []string {
	return strings.FieldsFunc(string(line), func(r rune) bool {
		return r == ' ' || r == '\t' || r == '\r' || r == '\n'
	})
}

func numeric(parts []string) bool {
	for _, part := range parts {
		if _, err := strconv.ParseFloat(part, 32); err != nil {
			return false
		}
	}
	return true
}

// next returns a word and its numbers, which are not yet parsed and last until the next call.
func (r *reader) next() (word string, numbers []byte, err error) {
	if r.binary {
		return r.nextBinary()
	}
	var line []byte
	for len(line) == 0 && err == nil {
		line, err = r.ReadSlice('\n')
		line = bytes.Trim(line, " \t\r\n")
	}
	if err != nil && (len(line) == 0 || !errors.Is(err, io.EOF)) {
		return "", nil, err
	}
	// The numbers are counted from the end, because some of GloVe's words hold spaces.
	rest := line
	for range r.size {
		gap := len(rest) - 1
		for gap >= 0 && rest[gap] != ' ' && rest[gap] != '\t' {
			gap--
		}
		if gap < 0 {
			return "", nil, fmt.Errorf("it has fewer than %d numbers", r.size)
		}
		rest = bytes.TrimRight(rest[:gap], " \t")
	}
	return string(rest), line[len(rest):], nil
}

func (r *reader) nextBinary() (word string, numbers []byte, err error) {
	head, err := r.ReadSlice(' ')
	// The original tool ends each vector with a newline, and gensim does not.
	word = strings.Trim(string(head), " \r\n")
	if errors.Is(err, io.EOF) && word == "" {
		return "", nil, io.EOF
	}
	if err != nil {
		return "", nil, explainEOF(err)
	}
	numbers, err = r.Peek(4 * r.size)
	if err != nil {
		return "", nil, explainEOF(err)
	}
	_, err = r.Discard(len(numbers))
	return word, numbers, err
}

// explainEOF is for an error in the middle of an entry, where the file must not end.
func explainEOF(err error) error {
	if errors.Is(err, io.EOF) {
		return errors.New("the file is cut short")
	}
	return err
}

func (r *reader) appendVector(values []float32, numbers []byte) ([]float32, error) {
	var parts []string
	if !r.binary {
		parts = fields(numbers)
	}
	for i := range r.size {
		var x float64
		var err error
		if r.binary {
			x = float64(math.Float32frombits(binary.LittleEndian.Uint32(numbers[4*i:])))
		} else {
			x, err = strconv.ParseFloat(parts[i], 32)
		}
		if err != nil || math.IsNaN(x) || math.IsInf(x, 0) {
			return nil, fmt.Errorf("value %d is not a finite number", i+1)
		}
		values = append(values, float32(x))
	}
	return values, nil
}
