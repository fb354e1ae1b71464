package importer

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"hash"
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
	for file := range s.uploads() {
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
		return visitFile(root, filepath.Base(root), d.addFile)
	}
	return walkFiles(root, d.addFile)
}

func (d *sourceDigest) addFile(name string, content []byte) error {
	d.add(File{Name: name, Content: content})
	if d.files > MaxFiles || d.size > MaxUnpackedSize {
		return fmt.Errorf("the files exceed the limit of %d files or %d MiB", MaxFiles, MaxUnpackedSize>>20)
	}
	return nil
}
