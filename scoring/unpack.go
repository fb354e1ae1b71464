package scoring

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"io"
	"path"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// A member is the text of an uploaded file, or of a file or sheet inside it.
type member struct{ name, text string }

func (g *reading) unpack(file []byte) []member {
	if len(file) > MaxFileSize {
		g.refuseSize("the file is larger than %d MiB, which is the limit; compress it, or leave out the columns of text", MaxFileSize>>20)
		return nil
	}
	return g.open("", file, 0)
}

func (g *reading) refuseSize(format string, limit int) {
	g.tooLarge = true
	g.add(place{}, format, limit)
}

// spend takes bytes from what may be unpacked, and reports whether there were that many.
func (g *reading) spend(size uint64) bool {
	if size > uint64(MaxUnpackedSize-g.unpacked) {
		g.refuseSize("the file unpacks to more than %d MiB, which is the limit; pack only the run", MaxUnpackedSize>>20)
		return false
	}
	g.unpacked += int64(size)
	return true
}

func (g *reading) damaged(name, format string, err error) []member {
	g.add(place{file: name}, "the %s file is damaged or has a password (%v); save it again", format, err)
	return nil
}

func (g *reading) open(name string, data []byte, depth int) []member {
	isZip := bytes.HasPrefix(data, []byte("PK\x03\x04")) || bytes.HasPrefix(data, []byte("PK\x05\x06"))
	switch {
	case !isZip && !bytes.HasPrefix(data, []byte("\x1f\x8b")):
		return []member{{name, decode(data)}}
	case depth == MaxArchiveNesting:
		g.add(place{file: name}, "archives lie more than %d deep, which is the limit; pack the run once", MaxArchiveNesting)
		return nil
	case isZip:
		return g.openZip(name, data, depth+1)
	}
	return g.openGzip(name, data, depth+1)
}

// decode follows a byte-order mark, and leaves other bytes as they are.
func decode(data []byte) string {
	var text strings.Builder
	text.Grow(len(data))
	// Neither side can fail: the decoders replace what they cannot read.
	_, _ = io.Copy(&text, transform.NewReader(bytes.NewReader(data), unicode.BOMOverride(transform.Nop)))
	return text.String()
}

// openGzip unpacks twice, the first time only to measure, since a gzip file's
// own word on its size cannot be trusted.
func (g *reading) openGzip(name string, data []byte, depth int) []member {
	stream, err := gzip.NewReader(bytes.NewReader(data))
	if err != nil {
		return g.damaged(name, "gzip", err)
	}
	size, err := io.Copy(io.Discard, io.LimitReader(stream, MaxUnpackedSize+1))
	if !g.spend(uint64(size)) {
		return nil
	}
	content := make([]byte, size)
	if err == nil {
		err = stream.Reset(bytes.NewReader(data))
	}
	if err == nil {
		_, err = io.ReadFull(stream, content)
	}
	if err != nil {
		return g.damaged(name, "gzip", err)
	}
	return g.open(strings.TrimSuffix(name, ".gz"), content, depth)
}

func (g *reading) openZip(name string, data []byte, depth int) []member {
	// Each entry of a zip's directory starts with this signature.
	if bytes.Count(data, []byte("PK\x01\x02")) > MaxArchiveFiles {
		g.refuseSize("the zip holds more than %d files, which is the limit; pack only the run", MaxArchiveFiles)
		return nil
	}
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return g.damaged(name, "zip", err)
	}
	isWorkbook := slices.ContainsFunc(archive.File, func(f *zip.File) bool { return f.Name == "xl/workbook.xml" })
	files := slices.DeleteFunc(archive.File, func(f *zip.File) bool { return !isWorkbook && isLitter(f.Name) })
	// archive/zip fails on a file that is longer than it declares.
	for _, f := range files {
		if !g.spend(f.UncompressedSize64) {
			return nil
		}
	}
	if isWorkbook {
		return g.openWorkbook(name, data)
	}
	var members []member
	for _, f := range files {
		content, err := readZipped(f)
		if err != nil {
			return g.damaged(f.Name, "zip", err)
		}
		if members = append(members, g.open(path.Join(name, slashed(f.Name)), content, depth)...); g.failed() {
			return nil
		}
	}
	return members
}

func readZipped(f *zip.File) ([]byte, error) {
	stream, err := f.Open()
	if err != nil {
		return nil, err
	}
	defer stream.Close()
	// Reading on to the end is what checks the sum.
	content := bytes.NewBuffer(make([]byte, 0, f.UncompressedSize64+bytes.MinRead))
	_, err = content.ReadFrom(stream)
	return content.Bytes(), err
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
