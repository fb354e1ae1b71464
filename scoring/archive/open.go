package archive

import (
	"archive/zip"
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"path"
	"strings"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/internal/tempfile"
)

// contents are the files of an archive.
type contents struct {
	files map[string]*zip.File
	// summed are the files whose checksums were found right.
	summed map[string]bool
}

// open lists a zip. The archive may be inside a folder, as it is once it has
// been unpacked and packed again.
func open(r io.ReaderAt, size int64) (*contents, error) {
	z, err := zip.NewReader(r, size)
	if err != nil {
		return nil, fmt.Errorf("this is no zip file, or only a part of one: %w", err)
	}
	manifest := ""
	for _, file := range z.File {
		if path.Base(file.Name) == manifestFile && (manifest == "" || len(file.Name) < len(manifest)) {
			manifest = file.Name
		}
	}
	if manifest == "" {
		return nil, errors.New("this is no results archive: it has no " + manifestFile)
	}
	c := &contents{map[string]*zip.File{}, map[string]bool{}}
	var total unpacked
	for _, file := range z.File {
		name, inside := strings.CutPrefix(file.Name, strings.TrimSuffix(manifest, manifestFile))
		if !inside {
			continue
		}
		if c.files[name] != nil {
			return nil, fmt.Errorf("the archive has %q twice", name)
		}
		// archive/zip lets no file exceed the size that it declares.
		if err := total.add(name, file.UncompressedSize64); err != nil {
			return nil, err
		}
		c.files[name] = file
	}
	return c, nil
}

func (c *contents) open(name string) (io.ReadCloser, error) {
	file := c.files[name]
	if file == nil {
		return nil, fmt.Errorf("the archive lacks %q", name)
	}
	r, err := file.Open()
	if err != nil {
		return nil, fmt.Errorf("%q is damaged: %w", name, err)
	}
	return r, nil
}

func (c *contents) copy(w io.Writer, name string) error {
	r, err := c.open(name)
	if err != nil {
		return err
	}
	defer r.Close()
	_, err = io.Copy(w, r)
	if err != nil && !errors.Is(err, tempfile.ErrNoRoom) {
		return fmt.Errorf("%q is damaged: %w", name, err)
	}
	return err
}

func (c *contents) read(name string) ([]byte, error) {
	var content bytes.Buffer
	err := c.copy(&content, name)
	return content.Bytes(), err
}

func decodeManifest[T any](c *contents) (*T, error) {
	content, err := c.read(manifestFile)
	if err != nil {
		return nil, err
	}
	if err := checkManifestTokens(content); err != nil {
		return nil, err
	}
	value := new(T)
	if err := json.Unmarshal(content, value); err != nil {
		return nil, fmt.Errorf("%s: %w", manifestFile, err)
	}
	return value, nil
}

// checkFormat comes before all else, since a later format may differ in anything else.
func (c *contents) checkFormat() error {
	header, err := decodeManifest[struct {
		Format int `json:"format"`
	}](c)
	switch {
	case err != nil:
		return err
	case header.Format > Format:
		return fmt.Errorf("the archive has format %d, and this program reads up to %d: use a newer ddiboard",
			header.Format, Format)
	case header.Format < 1:
		return errors.New("this is no results archive: its " + manifestFile + " names no format")
	}
	return nil
}

// checkSums checks every file that SHA256SUMS lists.
func (c *contents) checkSums(ctx context.Context) error {
	sums, err := c.read(sumsFile)
	if err != nil {
		return err
	}
	number := 0
	for line := range strings.Lines(string(sums)) {
		if err := ctx.Err(); err != nil {
			return err
		}
		number++
		want, name, ok := strings.Cut(strings.TrimSpace(line), "  ")
		if want == "" {
			continue
		}
		if !ok || c.summed[name] {
			return fmt.Errorf("%s, line %d: expected a checksum, two spaces and a file not yet listed",
				sumsFile, number)
		}
		sum := sha256.New()
		if err := c.copy(sum, name); err != nil {
			return err
		}
		if hex.EncodeToString(sum.Sum(nil)) != want {
			return fmt.Errorf("%q has changed: its checksum is not the one in %s", name, sumsFile)
		}
		c.summed[name] = true
	}
	return nil
}

// load returns the manifest and the gold, once all that they name is known to be intact.
func (c *contents) load(ctx context.Context) (*Manifest, *corpus.Split, error) {
	if err := c.checkFormat(); err != nil {
		return nil, nil, err
	}
	if err := c.checkSums(ctx); err != nil {
		return nil, nil, err
	}
	m, err := decodeManifest[Manifest](c)
	if err != nil {
		return nil, nil, err
	}
	needed := []string{manifestFile, goldFile}
	if m.Page != 0 {
		needed = append(needed, pageFile)
	}
	for _, run := range m.Runs {
		needed = append(needed, run.Path)
	}
	for _, name := range needed {
		if !c.summed[name] {
			return nil, nil, fmt.Errorf("%s has no checksum of %q", sumsFile, name)
		}
	}
	if err := m.check(); err != nil {
		return nil, nil, fmt.Errorf("%s: %w", manifestFile, err)
	}
	gold, err := c.loadGold(m)
	return m, gold, err
}
