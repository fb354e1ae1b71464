package corpus

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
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
}

// gather returns the source's files by name, out of their zips, without litter
// and without byte-order marks. UTF-16 has become UTF-8. marked names the files that had a mark.
func (s Source) gather() (files []File, marked map[string]bool, err error) {
	g := gatherer{marked: map[string]bool{}}
	for _, root := range s.Paths {
		if err := g.addPath(root); err != nil {
			return nil, nil, err
		}
	}
	for _, file := range s.Files {
		if err := g.addGiven(file); err != nil {
			return nil, nil, err
		}
	}
	slices.SortStableFunc(g.files, func(a, b File) int { return strings.Compare(a.Name, b.Name) })
	for i := 1; i < len(g.files); i++ {
		if name := g.files[i].Name; name == g.files[i-1].Name {
			return nil, nil, fmt.Errorf("two files are called %s: leave one out, or rename it", name)
		}
	}
	return g.files, g.marked, nil
}

type gatherer struct {
	files          []File
	marked         map[string]bool
	count, records int
	size           uint64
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
	return fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return fmt.Errorf("%s: %w", root, err)
		case isLitter(name) && entry.IsDir():
			return fs.SkipDir
		case isLitter(name) || entry.IsDir():
			return nil
		}
		// Stat follows links. Reading a pipe or a device might never end.
		full := filepath.Join(root, name)
		if info, err := os.Stat(full); err != nil || !info.Mode().IsRegular() {
			return err
		}
		content, err := readLimited(full)
		if err != nil {
			return err
		}
		return g.addPlain(File{path.Join(filepath.Base(root), name), content})
	})
}

func readLimited(name string) ([]byte, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	content, err := io.ReadAll(io.LimitReader(file, MaxFileSize+1))
	if len(content) > MaxFileSize {
		return nil, tooLarge(name)
	}
	return content, err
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
	if !bytes.HasPrefix(file.Content, []byte("PK\x03\x04")) {
		return g.addPlain(file)
	}
	// The directory's entries are counted by their signature, before archive/zip allocates them.
	if err := g.reserve(bytes.Count(file.Content, []byte("PK\x01\x02")), 0); err != nil {
		return err
	}
	archive, err := zip.NewReader(bytes.NewReader(file.Content), int64(len(file.Content)))
	if err != nil {
		return fmt.Errorf("%s: %w; is it cut short?", file.Name, err)
	}
	for _, entry := range archive.File {
		if err := g.reserve(0, entry.UncompressedSize64); err != nil {
			return err
		}
	}
	for _, entry := range archive.File {
		name := strings.ReplaceAll(entry.Name, `\`, "/")
		if strings.HasSuffix(name, "/") || isLitter(name) {
			continue
		}
		if entry.Flags&1 != 0 {
			return fmt.Errorf("%s is encrypted: zip it again without a password", file.Name)
		}
		content, err := unzip(entry)
		if err != nil {
			return err
		}
		if err := g.add(File{name, content}); err != nil {
			return err
		}
	}
	return nil
}

func (g *gatherer) addPlain(file File) error {
	if err := g.reserve(1, uint64(len(file.Content))); err != nil {
		return err
	}
	return g.add(file)
}

func (g *gatherer) reserve(files int, size uint64) error {
	if g.count += files; g.count > MaxFiles {
		return fmt.Errorf("there are more files than the limit of %d", MaxFiles)
	}
	if size > MaxUnpackedSize-g.size {
		return fmt.Errorf("unpacked, the files are larger than the limit of %d MiB", MaxUnpackedSize>>20)
	}
	g.size += size
	return nil
}

func (g *gatherer) add(file File) error {
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), file.Content)
	if err != nil {
		return fmt.Errorf("%s: %w", file.Name, err)
	}
	count := func(mark string) int { return bytes.Count(text, []byte(mark)) }
	g.records += count("\n") + count("\r") - count("\r\n") + count("<") + count("{")
	if g.records > MaxRecords {
		return fmt.Errorf("the files hold more lines, tags and objects than the limit of %d", MaxRecords)
	}
	name := path.Clean(file.Name)
	g.files = append(g.files, File{name, text})
	g.marked[name] = !bytes.Equal(text, file.Content)
	return nil
}

// isLitter says whether a system or an editor, not a person, put the file there.
func isLitter(name string) bool {
	for part := range strings.SplitSeq(name, "/") {
		hidden := strings.HasPrefix(part, ".") && part != "." && part != ".."
		if hidden || part == "__MACOSX" || strings.HasSuffix(part, "~") || strings.HasSuffix(part, ".bak") {
			return true
		}
	}
	return false
}

func byName(files []File) map[string][]byte {
	contents := make(map[string][]byte, len(files))
	for _, file := range files {
		contents[file.Name] = file.Content
	}
	return contents
}
