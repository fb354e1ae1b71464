package builtin

import (
	"archive/zip"
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"time"

	"github.com/ddiboard/ddiboard/internal/wholefile"
)

const (
	archive2011 = "DDI2011.zip"
	archive2013 = "DDICorpus-2013.zip"

	// ArchiveURL is where the authors' repository serves its files, at a pinned commit.
	ArchiveURL = "https://raw.githubusercontent.com/isegura/DDICorpus/819b0fa538ed83ab2a8b4f5417bba3c03249b7f3"

	maxArchiveSize = 32 << 20
	fetchTimeout   = 10 * time.Minute
)

// ErrNoArchive means that an official archive is not at hand. The error that
// wraps it says which file to supply, and how.
var ErrNoArchive = errors.New("the corpus archive is missing")

// Archives says where the official archives are.
type Archives struct {
	// Dir holds them under their own names.
	Dir string
	// Download allows a missing archive to be fetched into Dir.
	Download bool
	// BaseURL replaces ArchiveURL.
	BaseURL string
	// Progress, if set, is called as a download starts, with the credit and
	// licence to show. The size is -1 if unknown. What it returns is written
	// the bytes as they arrive, and then closed.
	Progress func(archive, credit string, size int64) io.WriteCloser
}

func (a Archives) open(ctx context.Context, name string) (*zip.Reader, error) {
	content, err := a.read(ctx, name)
	if err != nil {
		return nil, err
	}
	return zip.NewReader(bytes.NewReader(content), int64(len(content)))
}

// read returns the authors' file, and never another of its name.
func (a Archives) read(ctx context.Context, name string) ([]byte, error) {
	file := filepath.Join(a.Dir, name)
	content, err := os.ReadFile(file)
	if errors.Is(err, fs.ErrNotExist) {
		if a.Download {
			return a.fetchInto(ctx, name, file)
		}
		return nil, a.missing(name, fmt.Errorf("there is no %s", file))
	}
	if err != nil {
		return nil, err
	}
	if err := verify(name, content); err != nil {
		return nil, a.missing(name, fmt.Errorf("%s is not the authors' file: %w", file, err))
	}
	return content, nil
}

func (a Archives) fetchInto(ctx context.Context, name, file string) ([]byte, error) {
	content, err := a.fetch(ctx, name)
	if err != nil {
		return nil, a.missing(name, fmt.Errorf("downloading %s failed: %w", name, err))
	}
	if err := os.MkdirAll(filepath.Dir(file), 0o750); err != nil {
		return nil, err
	}
	if err := wholefile.Write(file, content, 0o600); err != nil {
		return nil, err
	}
	return content, nil
}

func (a Archives) missing(name string, cause error) error {
	return fmt.Errorf("%w: %w. Save %s in a folder, and name that folder with --corpora",
		ErrNoArchive, cause, a.url(name))
}

func (a Archives) url(name string) string { return cmp.Or(a.BaseURL, ArchiveURL) + "/" + name }

// checksums are the SHA-256 of each archive.
var checksums = map[string]string{
	archive2011: "033024e71cd01447fcda4b1a08cd4b6b75aba5573802941c2c6c416c315b67e5",
	archive2013: "87fc63e32ebce20d9841c372e0c594ec72d60882ab5621550ca73c3eaf80ab60",
}

func verify(name string, content []byte) error {
	got := fmt.Sprintf("%x", sha256.Sum256(content))
	if got != checksums[name] {
		return fmt.Errorf("its SHA-256 is %s, not %s", got, checksums[name])
	}
	return nil
}

func (a Archives) fetch(ctx context.Context, name string) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, fetchTimeout)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, a.url(name), nil)
	if err != nil {
		return nil, err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, passingError{error: err}
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return nil, refusal(response)
	}
	body := io.LimitReader(response.Body, maxArchiveSize)
	if a.Progress != nil {
		progress := a.Progress(name, ddiCredit, response.ContentLength)
		defer progress.Close()
		body = io.TeeReader(body, progress)
	}
	content, err := io.ReadAll(body)
	if err != nil {
		return nil, passingError{error: err}
	}
	if err := verify(name, content); err != nil {
		return nil, err
	}
	return content, nil
}
