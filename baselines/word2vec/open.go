package word2vec

import (
	"archive/tar"
	"archive/zip"
	"bufio"
	"bytes"
	"compress/bzip2"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"strings"
)

// ReadFile reads the words that keep accepts from a file of word2vec or GloVe
// vectors. It may be binary or text, in gzip or bzip2, and in a tar or zip
// archive. Only what is kept is held in memory.
func ReadFile(ctx context.Context, name string, keep func(word string) bool) (*Vectors, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	vectors, err := unpack(file, func(r io.Reader) (*Vectors, error) { return read(ctx, r, keep) })
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return vectors, nil
}

func hasMagic(r *bufio.Reader, offset int, magic string) bool {
	start, _ := r.Peek(offset + len(magic)) // a failure recurs at the next read
	return len(start) > offset && bytes.Equal(start[offset:], []byte(magic))
}

func unpack(file *os.File, parse func(io.Reader) (*Vectors, error)) (*Vectors, error) {
	r := bufio.NewReaderSize(file, 1<<16)
	switch {
	case hasMagic(r, 0, "PK\x03\x04"):
		return fromZip(file.Name(), parse)
	case hasMagic(r, 0, "\x1f\x8b"):
		inflated, err := gzip.NewReader(r)
		if err != nil {
			return nil, err
		}
		r = bufio.NewReader(inflated)
	case hasMagic(r, 0, "BZh"):
		r = bufio.NewReader(bzip2.NewReader(r))
	}
	if !hasMagic(r, 257, "ustar") {
		return parse(r)
	}
	archive := tar.NewReader(r)
	return onlyVectors(parse, func() (string, io.Reader, error) {
		header, err := archive.Next()
		if err != nil {
			return "", nil, err
		}
		return header.Name, archive, nil
	})
}

func fromZip(name string, parse func(io.Reader) (*Vectors, error)) (*Vectors, error) {
	archive, err := zip.OpenReader(name)
	if err != nil {
		return nil, err
	}
	defer archive.Close()
	rest := archive.File
	return onlyVectors(parse, func() (string, io.Reader, error) {
		if len(rest) == 0 {
			return "", nil, io.EOF
		}
		member := rest[0]
		rest = rest[1:]
		r, err := member.Open()
		return member.Name, r, err
	})
}

// onlyVectors reads the one member of an archive that holds vectors, and passes over licences and the like.
func onlyVectors(parse func(io.Reader) (*Vectors, error), next func() (string, io.Reader, error)) (*Vectors, error) {
	var found *Vectors
	var foundName string
	noVectors := errors.New("the archive holds no word2vec or GloVe vectors")
	for {
		name, member, err := next()
		switch {
		case errors.Is(err, io.EOF) && found == nil:
			return nil, noVectors
		case errors.Is(err, io.EOF):
			return found, nil
		case err != nil:
			return nil, err
		case strings.HasPrefix(path.Base(name), "."):
			continue
		}
		vectors, err := parse(member)
		switch {
		case errors.Is(err, errNotVectors):
		case errors.Is(err, errFastText): // its .vec may be here too
			noVectors = fmt.Errorf("%s: %w", name, err)
		case err != nil:
			return nil, fmt.Errorf("%s: %w", name, err)
		case found != nil:
			return nil, fmt.Errorf("both %s and %s hold vectors: unpack the one that you want", foundName, name)
		default:
			found, foundName = vectors, name
		}
	}
}
