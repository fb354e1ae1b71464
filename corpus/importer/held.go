package importer

import (
	"archive/zip"
	"bytes"
	"iter"

	"github.com/ddiboard/ddiboard/corpus/spool"
)

// heldFiles are uploads that wait on disk.
type heldFiles struct {
	names []string
	files *spool.List[File]
	size  int64
}

// Hold returns a source with a copy of the uploads that does not lie in memory. It lasts for as long as it is in use.
func Hold(files []File) (Source, error) {
	held := &heldFiles{files: spool.NewList(func(c *spool.Coder, file *File) {
		c.String(&file.Name)
		c.Bytes(&file.Content)
	})}
	for _, file := range files {
		held.names = append(held.names, file.Name)
		held.size += unpackedSize(file.Content)
		if err := held.files.Add(&file); err != nil {
			return Source{}, err
		}
	}
	return Source{held: held}, nil
}

// Names lists the uploads.
func (s Source) Names() (names []string) {
	for _, file := range s.Files {
		names = append(names, file.Name)
	}
	if s.held != nil {
		names = append(names, s.held.names...)
	}
	return names
}

func (s Source) uploads() iter.Seq[File] {
	return func(yield func(File) bool) {
		for _, file := range s.Files {
			if !yield(file) {
				return
			}
		}
		for i := 0; s.held != nil && i < s.held.files.Len(); i++ {
			if !yield(*s.held.files.At(i)) {
				return
			}
		}
	}
}

// UploadSize is how many bytes the uploads have unpacked, or MaxUnpackedSize if they have more.
func (s Source) UploadSize() (size int64) {
	for _, file := range s.Files {
		size += unpackedSize(file.Content)
	}
	if s.held != nil {
		size += s.held.size
	}
	return min(size, MaxUnpackedSize)
}

func unpackedSize(content []byte) (size int64) {
	// Each entry has this mark, and takes memory to list.
	if bytes.Count(content, []byte("PK\x01\x02")) > MaxFiles {
		return MaxUnpackedSize
	}
	archive, err := zip.NewReader(bytes.NewReader(content), int64(len(content)))
	if err != nil {
		return int64(len(content))
	}
	for _, entry := range archive.File {
		size += int64(min(entry.UncompressedSize64, MaxUnpackedSize))
	}
	return size
}
