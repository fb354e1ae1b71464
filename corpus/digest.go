package corpus

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"hash"
	"io/fs"
	"os"
	"path/filepath"
)

// Digest identifies a source's files by their names and bytes, wherever they
// lie. Tasks store it, so it must never depend on how files are unpacked or read.
func (s Source) Digest() (string, error) {
	digest := sourceDigest{Hash: sha256.New()}
	for _, root := range s.Paths {
		if err := digest.addPath(root); err != nil {
			return "", err
		}
	}
	for _, file := range s.Files {
		digest.add(file)
	}
	return hex.EncodeToString(digest.Sum(nil)), nil
}

type sourceDigest struct {
	hash.Hash
	files, size int
}

func (d *sourceDigest) add(file File) {
	fmt.Fprintf(d, "%q %x\n", file.Name, sha256.Sum256(file.Content))
	d.files++
	d.size += len(file.Content)
}

func (d *sourceDigest) addPath(root string) error {
	info, err := os.Stat(root)
	if err != nil {
		return err
	}
	if !info.IsDir() {
		return d.addFile(filepath.Base(root), root)
	}
	return fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return fmt.Errorf("%s: %w", root, err)
		case isLitter(name) && entry.IsDir():
			return fs.SkipDir
		case isLitter(name):
			return nil
		}
		return d.addFile(name, filepath.Join(root, name))
	})
}

func (d *sourceDigest) addFile(name, path string) error {
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	if !info.Mode().IsRegular() {
		return nil
	}
	content, err := readLimited(path)
	if err != nil {
		return err
	}
	d.add(File{Name: name, Content: content})
	if d.files > MaxFiles || d.size > MaxUnpackedSize {
		return fmt.Errorf("the files exceed the limit of %d files or %d MiB", MaxFiles, MaxUnpackedSize>>20)
	}
	return nil
}
