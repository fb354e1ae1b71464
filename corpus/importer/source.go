package importer

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unsafe"

	"github.com/ddiboard/ddiboard/corpus/format"
	"github.com/ddiboard/ddiboard/corpus/internal/names"
	"github.com/ddiboard/ddiboard/internal/tempfile"
	"github.com/ddiboard/ddiboard/internal/unpack"
)

// The limits on one Source. Each is checked before the memory is spent.
const (
	// MaxFileSize is in bytes, for a file or a zip as it is given.
	MaxFileSize = 64 << 20
	// MaxUnpackedSize is in bytes, for all the files together.
	MaxUnpackedSize = 256 << 20
	// MaxFiles counts the files in folders and zips too.
	MaxFiles = 50_000
	// MaxRecords counts lines, XML tags and JSON objects, which cost more memory than bytes.
	MaxRecords = 5_000_000
)

// A File is a file's bytes, with a name that has forward slashes.
type File struct {
	Name    string
	Content []byte
}

// A Source is the files of a split. Any of them may be a zip.
type Source struct {
	// Paths are folders or files on this machine. Never fill them from a request.
	Paths []string
	// Files are uploads.
	Files []File
	// held are the uploads that Hold has put on disk.
	held *heldFiles
	// Watch, if set, is told how far their import has come.
	Watch Watcher
}

// IsEmpty reports whether the source names no file.
func (s Source) IsEmpty() bool { return len(s.Paths) == 0 && len(s.Names()) == 0 }

// gather returns the source's files by name, out of their zips, without litter and without
// byte-order marks. UTF-16 has become UTF-8. Their texts lie in the buffer, and no part of
// one may be touched once that is closed.
func (s Source) gather(buffer *tempfile.Buffer) ([]format.File, error) {
	g := &gatherer{buffer: buffer, chunk: make([]byte, 32<<10)}
	g.unpacker = unpack.Unpacker{FilesLeft: MaxFiles, BytesLeft: MaxUnpackedSize, Skip: names.IsLitter, Keep: g.keep}
	for _, root := range s.Paths {
		if err := g.addPath(root); err != nil {
			return nil, err
		}
	}
	for file := range s.uploads() {
		if err := g.addGiven(file); err != nil {
			return nil, err
		}
	}
	slices.SortStableFunc(g.files, func(a, b format.File) int { return strings.Compare(a.Name, b.Name) })
	for i := 1; i < len(g.files); i++ {
		if name := g.files[i].Name; name == g.files[i-1].Name {
			return nil, fmt.Errorf("two files are called %s: leave one out, or rename it", name)
		}
	}
	return g.files, nil
}

type gatherer struct {
	// unpacker also skips what the digest leaves out, so that no file is read whose change would go unseen.
	unpacker unpack.Unpacker
	files    []format.File
	records  int
	buffer   *tempfile.Buffer
	chunk    []byte
}

// keep moves a file's content into the buffer.
func (g *gatherer) keep(content io.Reader) (string, error) {
	if _, err := io.CopyBuffer(g.buffer, content, g.chunk); err != nil {
		return "", err
	}
	kept, err := g.buffer.Take()
	return unsafe.String(unsafe.SliceData(kept), len(kept)), err
}

func (g *gatherer) addPath(root string) error {
	info, err := os.Stat(root)
	if err != nil {
		return err
	}
	if !info.IsDir() {
		content, err := readLimited(root)
		if err != nil {
			return err
		}
		return g.addGiven(File{filepath.Base(root), content})
	}
	return walkFiles(root, func(name string, content []byte) error {
		if g.unpacker.Skips(name) {
			return nil
		}
		return g.addPlain(unpack.File{Name: path.Join(filepath.Base(root), name), Content: string(content)})
	})
}

// walkFiles visits the files that a folder's digest covers, by their names within it.
func walkFiles(root string, visit func(name string, content []byte) error) error {
	return fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return fmt.Errorf("%s: %w", root, err)
		case names.IsLitter(name) && entry.IsDir():
			return fs.SkipDir
		case names.IsLitter(name):
			return nil
		}
		return visitFile(filepath.Join(root, name), name, visit)
	})
}

// visitFile follows links, and passes over a pipe or a device, which might never end.
func visitFile(location, name string, visit func(name string, content []byte) error) error {
	info, err := os.Stat(location)
	if err != nil {
		return err
	}
	if !info.Mode().IsRegular() {
		return nil
	}
	content, err := readLimited(location)
	if err != nil {
		return err
	}
	return visit(name, content)
}

func readLimited(name string) ([]byte, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	var content bytes.Buffer
	if info, err := file.Stat(); err == nil {
		content.Grow(int(min(info.Size(), MaxFileSize)) + 1 + bytes.MinRead)
	}
	if _, err := content.ReadFrom(io.LimitReader(file, MaxFileSize+1)); err != nil {
		return nil, err
	}
	if content.Len() > MaxFileSize {
		return nil, tooLarge(name)
	}
	return content.Bytes(), nil
}

func tooLarge(name string) error {
	return fmt.Errorf("%s is larger than the limit of %d MiB", name, MaxFileSize>>20)
}

// addGiven takes a file that the user named. Only such a zip is opened: one
// that lies among other files is as a rule a second copy of them.
func (g *gatherer) addGiven(file File) error {
	if len(file.Content) > MaxFileSize {
		return tooLarge(file.Name)
	}
	content, err := g.keep(bytes.NewReader(file.Content))
	if err != nil {
		return err
	}
	if unpack.Detect(content) != unpack.Zip {
		return g.addPlain(unpack.File{Name: file.Name, Content: content})
	}
	_, files, err := g.unpacker.Open(unpack.File{Content: content})
	if err != nil {
		return explainUnpacking(file.Name, err)
	}
	for _, inner := range files {
		if err := g.add(inner); err != nil {
			return err
		}
	}
	return nil
}

func (g *gatherer) addPlain(file unpack.File) error {
	if err := g.unpacker.Spend(1, uint64(len(file.Content))); err != nil {
		return explainUnpacking(file.Name, err)
	}
	return g.add(file)
}

func explainUnpacking(name string, err error) error {
	_, namesEntry := errors.AsType[*unpack.EntryError](err)
	switch {
	case errors.Is(err, unpack.ErrTooManyFiles):
		return fmt.Errorf("there are more files than the limit of %d", MaxFiles)
	case errors.Is(err, unpack.ErrTooLarge):
		return fmt.Errorf("unpacked, the files are larger than the limit of %d MiB", MaxUnpackedSize>>20)
	case errors.Is(err, unpack.ErrEncrypted):
		return fmt.Errorf("%s is encrypted: zip it again without a password", name)
	case namesEntry:
		return err
	}
	return fmt.Errorf("%s: %w; is it cut short?", name, err)
}

func (g *gatherer) add(file unpack.File) error {
	text, hadBOM := file.Content, file.HasBOM()
	if hadBOM {
		var err error
		if text, err = g.keep(file.TextReader()); err != nil {
			return err
		}
	}
	count := func(mark string) int { return strings.Count(text, mark) }
	g.records += count("\n") + count("\r") - count("\r\n") + count("<") + count("{")
	if g.records > MaxRecords {
		return fmt.Errorf("the files hold more lines, tags and objects than the limit of %d", MaxRecords)
	}
	g.files = append(g.files, format.File{Name: path.Clean(file.Name), Text: text, HadBOM: hadBOM})
	return nil
}
