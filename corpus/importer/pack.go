package importer

import (
	"archive/zip"
	"io"
	"os"
	"path"
	"path/filepath"

	"github.com/ddiboard/ddiboard/corpus/internal/names"
)

// A Packed is one of a source's paths as a file to upload. Nothing is read until it is written.
type Packed struct {
	Name  string
	Write func(io.Writer) error
}

// Pack returns uploads that are imported as the source's paths would be. A folder becomes a zip.
func (s Source) Pack() ([]Packed, error) {
	var uploads []Packed
	for _, root := range s.Paths {
		info, err := os.Stat(root)
		if err != nil {
			return nil, err
		}
		name := filepath.Base(root)
		switch {
		case info.IsDir():
			uploads = append(uploads, Packed{name + ".zip", func(w io.Writer) error { return zipFolder(w, root) }})
		case info.Size() > MaxFileSize:
			return nil, tooLarge(root)
		default:
			uploads = append(uploads, Packed{name, func(w io.Writer) error { return copyFile(w, root) }})
		}
	}
	return uploads, nil
}

func copyFile(w io.Writer, name string) error {
	file, err := os.Open(name)
	if err != nil {
		return err
	}
	defer file.Close()
	_, err = io.Copy(w, file)
	return err
}

// zipFolder writes no times, so that the same files give the same digest.
func zipFolder(w io.Writer, root string) error {
	folder := filepath.Base(root)
	// In a zip, all that lies in a hidden folder would be passed over.
	if names.IsLitter(folder) {
		folder = ""
	}
	archive := zip.NewWriter(w)
	err := walkFiles(root, func(name string, content []byte) error {
		entry, err := archive.Create(path.Join(folder, name))
		if err != nil {
			return err
		}
		_, err = entry.Write(content)
		return err
	})
	if err != nil {
		return err
	}
	return archive.Close()
}
