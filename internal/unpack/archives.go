package unpack

import (
	"archive/tar"
	"archive/zip"
	"compress/gzip"
	"errors"
	"io"
	"path"
	"slices"
	"strings"
)

func (u *Unpacker) openZip(archive File) (Format, []File, error) {
	// The directory's entries are counted by their signature, before archive/zip allocates them.
	if err := u.Spend(strings.Count(archive.Content, "PK\x01\x02"), 0); err != nil {
		return Zip, nil, err
	}
	reader, err := zip.NewReader(strings.NewReader(archive.Content), int64(len(archive.Content)))
	if err != nil {
		return Zip, nil, err
	}
	if slices.ContainsFunc(reader.File, func(entry *zip.File) bool { return entry.Name == "xl/workbook.xml" }) {
		parts, err := u.readEntries(archive.Name, reader.File)
		return Workbook, parts, err
	}
	entries := slices.DeleteFunc(reader.File, func(entry *zip.File) bool {
		name := slashed(entry.Name)
		return strings.HasSuffix(name, "/") || u.Skips(name)
	})
	files, err := u.readEntries(archive.Name, entries)
	return Zip, files, err
}

func (u *Unpacker) readEntries(folder string, entries []*zip.File) ([]File, error) {
	// The sizes can be trusted: archive/zip fails on an entry that is longer than it declares.
	for _, entry := range entries {
		if err := u.Spend(0, entry.UncompressedSize64); err != nil {
			return nil, err
		}
	}
	files := make([]File, len(entries))
	for i, entry := range entries {
		content, err := u.readEntry(entry)
		if err != nil {
			return nil, &EntryError{entry.Name, err}
		}
		files[i] = File{path.Join(folder, slashed(entry.Name)), content}
	}
	return files, nil
}

func (u *Unpacker) readEntry(entry *zip.File) (string, error) {
	const encryptedFlag = 1
	if entry.Flags&encryptedFlag != 0 {
		return "", ErrEncrypted
	}
	stream, err := entry.Open()
	if err != nil {
		return "", err
	}
	defer stream.Close()
	return u.readString(stream, int(entry.UncompressedSize64))
}

func (u *Unpacker) openTar(archive File) ([]File, error) {
	reader := tar.NewReader(strings.NewReader(archive.Content))
	var files []File
	for {
		entry, err := reader.Next()
		if errors.Is(err, io.EOF) {
			return files, nil
		}
		if err != nil {
			return nil, err
		}
		if err := u.Spend(1, 0); err != nil {
			return nil, err
		}
		name := slashed(entry.Name)
		if entry.Typeflag != tar.TypeReg || u.Skips(name) {
			continue
		}
		// A sparse file may be far larger than the archive.
		if err := u.Spend(0, uint64(entry.Size)); err != nil {
			return nil, err
		}
		content, err := u.readString(reader, int(entry.Size))
		if err != nil {
			return nil, err
		}
		files = append(files, File{path.Join(archive.Name, name), content})
	}
}

// openGzip unpacks twice, the first time only to measure, since a gzip file's own word on its size cannot be trusted.
func (u *Unpacker) openGzip(archive File) ([]File, error) {
	stream, err := gzip.NewReader(strings.NewReader(archive.Content))
	if err != nil {
		return nil, err
	}
	size, damage := io.Copy(io.Discard, io.LimitReader(stream, int64(u.BytesLeft)+1))
	if err := u.Spend(0, uint64(size)); err != nil {
		return nil, err
	}
	if damage != nil {
		return nil, damage
	}
	if err := stream.Reset(strings.NewReader(archive.Content)); err != nil {
		return nil, err
	}
	content, err := u.readString(stream, int(size))
	if err != nil {
		return nil, err
	}
	return []File{{strings.TrimSuffix(archive.Name, ".gz"), content}}, nil
}
