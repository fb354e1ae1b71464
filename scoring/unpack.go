package scoring

import (
	"archive/zip"
	"cmp"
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
	return g.open("", string(file), 0)
}

func (g *reading) damaged(name, format string, err error) []member {
	g.add(place{file: name}, "the %s file is damaged or has a password (%v); save it again", format, err)
	return nil
}

func (g *reading) open(name, data string, depth int) []member {
	isZip := strings.HasPrefix(data, "PK\x03\x04") || strings.HasPrefix(data, "PK\x05\x06")
	switch {
	case !isZip && !strings.HasPrefix(data, "\x1f\x8b"):
		// This follows a byte-order mark, and cannot fail: a decoder replaces what it cannot read.
		text, _, _ := transform.String(unicode.BOMOverride(transform.Nop), data)
		return []member{{name, text}}
	case depth == MaxArchiveNesting:
		g.add(place{file: name}, "archives lie more than %d deep, which is the limit; pack the run once", MaxArchiveNesting)
		return nil
	case isZip:
		return g.openZip(name, data, depth+1)
	}
	return g.openGzip(name, data, depth+1)
}

// openGzip unpacks twice, the first time only to measure, since a gzip file's
// own word on its size cannot be trusted.
func (g *reading) openGzip(name, data string, depth int) []member {
	stream, err := gzip.NewReader(strings.NewReader(data))
	if err != nil {
		return g.damaged(name, "gzip", err)
	}
	size, err := io.Copy(io.Discard, io.LimitReader(stream, MaxUnpackedSize+1))
	if !g.spend(uint64(size)) {
		return nil
	}
	var content string
	if err = cmp.Or(err, stream.Reset(strings.NewReader(data))); err == nil {
		content, err = readString(stream, int(size))
	}
	if err != nil {
		return g.damaged(name, "gzip", err)
	}
	return g.open(strings.TrimSuffix(name, ".gz"), content, depth)
}

func (g *reading) openZip(name, data string, depth int) []member {
	// Each entry of a zip's directory starts with this signature.
	if strings.Count(data, "PK\x01\x02") > MaxArchiveFiles {
		g.refuseSize("the zip holds more than %d files, which is the limit; pack only the run", MaxArchiveFiles)
		return nil
	}
	archive, err := zip.NewReader(strings.NewReader(data), int64(len(data)))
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
		return g.openWorkbook(name, data, files)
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
