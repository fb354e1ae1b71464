package runfile

import (
	"archive/tar"
	"archive/zip"
	"cmp"
	"compress/gzip"
	"errors"
	"io"
	"path"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const byteOrderMark = "\ufeff"

// A member is the text of an uploaded file, or of a file or sheet inside it.
type member struct {
	name, text string
	// marked says that the text began with a byte-order mark, which is gone.
	marked bool
}

func (f *parsing) unpack(file []byte) []member {
	if len(file) > MaxFileSize {
		f.refuseSize("the file is larger than %d MiB, which is the limit; compress it, or leave out the columns of text", MaxFileSize>>20)
		return nil
	}
	return f.open("", string(file), 0)
}

func (f *parsing) damaged(name, format string, err error) []member {
	f.Add(Place{File: name}, "the %s file is damaged or has a password (%v); save it again", format, err)
	return nil
}

func (f *parsing) open(name, data string, depth int) []member {
	isZip := strings.HasPrefix(data, "PK\x03\x04") || strings.HasPrefix(data, "PK\x05\x06")
	isGzip := strings.HasPrefix(data, "\x1f\x8b")
	const tarMagicAt = 257
	magic := data[min(tarMagicAt, len(data)):]
	isTar := strings.HasPrefix(magic, "ustar\x00") || strings.HasPrefix(magic, "ustar  \x00")
	switch {
	case !isZip && !isGzip && !isTar:
		// This follows a byte-order mark, and cannot fail: a decoder replaces what it cannot read.
		text, _, _ := transform.String(unicode.BOMOverride(transform.Nop), data)
		return []member{{name, text, strings.HasPrefix(data, byteOrderMark)}}
	case depth == MaxArchiveNesting:
		f.Add(Place{File: name}, "archives lie more than %d deep, which is the limit; pack the run once", MaxArchiveNesting)
		return nil
	case isZip:
		return f.openZip(name, data, depth+1)
	case isGzip:
		return f.openGzip(name, data, depth+1)
	}
	return f.openTar(name, data, depth+1)
}

func (f *parsing) openTar(name, data string, depth int) (members []member) {
	archive := tar.NewReader(strings.NewReader(data))
	for range MaxArchiveFiles + 1 {
		file, err := archive.Next()
		if errors.Is(err, io.EOF) {
			return members
		}
		if err != nil {
			return f.damaged(name, "tar", err)
		}
		if file.Typeflag != tar.TypeReg || isLitter(file.Name) {
			continue
		}
		// A sparse file may be far larger than the archive.
		if !f.spend(uint64(file.Size)) {
			return nil
		}
		content, err := readString(archive, int(file.Size))
		if err != nil {
			return f.damaged(name, "tar", err)
		}
		members = append(members, f.open(path.Join(name, file.Name), content, depth)...)
	}
	f.refuseSize("the tar holds more than %d files, which is the limit; pack only the run", MaxArchiveFiles)
	return nil
}

// openGzip unpacks twice, the first time only to measure, since a gzip file's
// own word on its size cannot be trusted.
func (f *parsing) openGzip(name, data string, depth int) []member {
	stream, err := gzip.NewReader(strings.NewReader(data))
	if err != nil {
		return f.damaged(name, "gzip", err)
	}
	size, err := io.Copy(io.Discard, io.LimitReader(stream, MaxUnpackedSize+1))
	if !f.spend(uint64(size)) {
		return nil
	}
	var content string
	if err = cmp.Or(err, stream.Reset(strings.NewReader(data))); err == nil {
		content, err = readString(stream, int(size))
	}
	if err != nil {
		return f.damaged(name, "gzip", err)
	}
	return f.open(strings.TrimSuffix(name, ".gz"), content, depth)
}

func (f *parsing) openZip(name, data string, depth int) []member {
	// Each entry of a zip's directory starts with this signature.
	if strings.Count(data, "PK\x01\x02") > MaxArchiveFiles {
		f.refuseSize("the zip holds more than %d files, which is the limit; pack only the run", MaxArchiveFiles)
		return nil
	}
	archive, err := zip.NewReader(strings.NewReader(data), int64(len(data)))
	if err != nil {
		return f.damaged(name, "zip", err)
	}
	isWorkbook := slices.ContainsFunc(archive.File, func(file *zip.File) bool { return file.Name == "xl/workbook.xml" })
	files := slices.DeleteFunc(archive.File, func(file *zip.File) bool { return !isWorkbook && isLitter(file.Name) })
	// archive/zip fails on a file that is longer than it declares.
	for _, file := range files {
		if !f.spend(file.UncompressedSize64) {
			return nil
		}
	}
	if isWorkbook {
		return f.openWorkbook(name, data, files)
	}
	var members []member
	for _, file := range files {
		content, err := readZipped(file)
		if err != nil {
			return f.damaged(file.Name, "zip", err)
		}
		if members = append(members, f.open(path.Join(name, slashed(file.Name)), content, depth)...); f.Failed() {
			return nil
		}
	}
	return members
}

func readZipped(f *zip.File) (string, error) {
	stream, err := f.Open()
	if err != nil {
		return "", err
	}
	defer stream.Close()
	return readString(stream, int(f.UncompressedSize64))
}

// readString allocates once. It reads on to the end, which is what checks an archive's sum.
func readString(r io.Reader, size int) (string, error) {
	var text strings.Builder
	text.Grow(size)
	_, err := io.CopyBuffer(&text, r, make([]byte, min(size+1, 32<<10)))
	return text.String(), err
}

// slashed undoes the backslashes that some Windows tools write in a zip.
func slashed(name string) string { return strings.ReplaceAll(name, `\`, "/") }

// isLitter knows folders, what systems and editors leave behind, and the notes
// that come with a download, whose examples would pass for predictions.
func isLitter(name string) bool {
	name = strings.ToLower(slashed(name))
	base := path.Base(name)
	return strings.HasSuffix(name, "/") || strings.Contains(name, "__macosx/") || strings.Contains(name, ".ipynb_checkpoints/") ||
		strings.HasPrefix(base, ".") || strings.HasPrefix(base, "~$") || strings.HasSuffix(base, "~") || base == "task.json" ||
		slices.Contains([]string{"readme", "license", "licence", "thumbs", "desktop"}, strings.TrimSuffix(base, path.Ext(base)))
}
