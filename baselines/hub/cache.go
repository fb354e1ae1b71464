package hub

import (
	"context"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/rogpeppe/go-internal/lockedfile"

	"github.com/ddiboard/ddiboard/internal/wholefile"
)

// A cache is one model's part of the Python library's cache:
//
//	models--OWNER--NAME/refs/main              the commit
//	models--OWNER--NAME/blobs/CHECKSUM         a file's content
//	models--OWNER--NAME/snapshots/COMMIT/FILE  a link to its blob
//	models--OWNER--NAME/.no_exist/COMMIT/FILE  empty, for a file that the commit lacks
//	.locks/models--OWNER--NAME/CHECKSUM.lock   held during a download
type cache struct{ folder, locks string }

var commitPattern = regexp.MustCompile(`^[0-9a-f]{40}$`)

func cacheOf(root, name string) cache {
	folder := "models--" + strings.ReplaceAll(name, "/", "--")
	return cache{folder: filepath.Join(root, folder), locks: filepath.Join(root, ".locks", folder)}
}

func (c cache) blobPath(checksum string) string { return filepath.Join(c.folder, "blobs", checksum) }

func (c cache) snapshotPath(commit, file string) string {
	return filepath.Join(c.folder, "snapshots", commit, file)
}

func (c cache) absencePath(commit, file string) string {
	return filepath.Join(c.folder, ".no_exist", commit, file)
}

// mainCommit is empty if the cache has none.
func (c cache) mainCommit() string {
	content, _ := os.ReadFile(filepath.Join(c.folder, "refs", "main"))
	return commitPattern.FindString(strings.TrimSpace(string(content)))
}

func (c cache) setMainCommit(commit string) error {
	return writeFile(filepath.Join(c.folder, "refs", "main"), commit)
}

func (c cache) noteAbsence(commit, file string) error {
	return writeFile(c.absencePath(commit, file), "")
}

func writeFile(path, content string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return wholefile.Write(path, []byte(content), 0o666)
}

// link makes a blob a file of its snapshot.
func (c cache) link(file remoteFile) error {
	path := c.snapshotPath(file.commit, file.name)
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	_ = os.Remove(path) // a link whose blob was deleted
	if os.Symlink(filepath.Join("..", "..", "blobs", file.checksum), path) == nil {
		return nil
	}
	// Windows allows links only to some users.
	return os.Rename(c.blobPath(file.checksum), path)
}

// lock waits until no other process downloads that blob.
func (c cache) lock(ctx context.Context, checksum string) (unlock func(), err error) {
	if err := os.MkdirAll(c.locks, 0o777); err != nil {
		return nil, err
	}
	type outcome struct {
		unlock func()
		err    error
	}
	// The system's lock cannot be interrupted, so another goroutine waits for it.
	locked := make(chan outcome)
	go func() {
		unlock, err := lockedfile.MutexAt(filepath.Join(c.locks, checksum+".lock")).Lock()
		select {
		case locked <- outcome{unlock, err}:
		case <-ctx.Done():
			if err == nil {
				unlock()
			}
		}
	}()
	select {
	case result := <-locked:
		return result.unlock, result.err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}
