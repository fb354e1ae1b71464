// Package unpack takes the files out of a zip, tar or gzip that a user gave, in
// memory and within the caller's limits. It knows nothing of what the files mean,
// and leaves it to the caller to word a refusal.
package unpack

import (
	"errors"
	"io"
	"strings"
)

// A File has a name with forward slashes, and any bytes as its content.
type File struct {
	Name, Content string
}

// A Format is a kind of archive, by its usual name.
type Format string

// The formats. A file that is no archive has the empty one.
const (
	Zip  Format = "zip"
	Tar  Format = "tar"
	Gzip Format = "gzip"
	// Workbook is a zip that is one spreadsheet. Only Open can tell it from other zips.
	Workbook Format = "xlsx"
)

// Detect returns the format that a file's first bytes show.
func Detect(content string) Format {
	const tarMagicAt = 257
	tarMagic := content[min(tarMagicAt, len(content)):]
	switch {
	case strings.HasPrefix(content, "PK\x03\x04"), strings.HasPrefix(content, "PK\x05\x06"):
		return Zip
	case strings.HasPrefix(content, "\x1f\x8b"):
		return Gzip
	case strings.HasPrefix(tarMagic, "ustar\x00"), strings.HasPrefix(tarMagic, "ustar  \x00"):
		return Tar
	}
	return ""
}

// Errors of Open. Any other means that the archive is damaged.
var (
	ErrTooManyFiles = errors.New("there are too many files")
	ErrTooLarge     = errors.New("the files are too large")
	ErrEncrypted    = errors.New("it is encrypted")
)

// An EntryError is damage to one file of a zip.
type EntryError struct {
	Name string
	Err  error
}

func (e *EntryError) Error() string { return e.Name + ": " + e.Err.Error() }

func (e *EntryError) Unwrap() error { return e.Err }

// An Unpacker opens archives until its limits are used up. It checks each before it spends the memory.
type Unpacker struct {
	// FilesLeft is how many more entries archives may list, folders and litter included.
	FilesLeft int
	// BytesLeft is how much more may be unpacked.
	BytesLeft uint64
	// Skip, if set, names the files to leave out beside litter.
	Skip func(name string) bool
	// Keep, if set, reads each file to its end and returns its content, which it may keep out of the heap.
	Keep func(content io.Reader) (string, error)
}

// Spend takes from the limits, or returns ErrTooManyFiles or ErrTooLarge. Callers use it for files that came unpacked.
func (u *Unpacker) Spend(files int, bytes uint64) error {
	if files > u.FilesLeft {
		return ErrTooManyFiles
	}
	if bytes > u.BytesLeft {
		return ErrTooLarge
	}
	u.FilesLeft -= files
	u.BytesLeft -= bytes
	return nil
}

// Skips reports whether Open would leave out a file of this name.
func (u *Unpacker) Skips(name string) bool { return isLitter(name) || u.Skip != nil && u.Skip(name) }

// Open returns an archive's format, even with an error, and its files, which are named as if the archive were
// their folder. Archives among them stay closed. Of a workbook no part is left out.
func (u *Unpacker) Open(archive File) (format Format, files []File, err error) {
	switch format = Detect(archive.Content); format {
	case Zip:
		return u.openZip(archive)
	case Tar:
		files, err = u.openTar(archive)
	case Gzip:
		files, err = u.openGzip(archive)
	default:
		err = errors.New("it is no zip, tar or gzip")
	}
	return format, files, err
}

// readString allocates once. It reads on to the end, which is what checks an archive's sum.
func (u *Unpacker) readString(r io.Reader, size int) (string, error) {
	if u.Keep != nil {
		return u.Keep(r)
	}
	var content strings.Builder
	content.Grow(size)
	_, err := io.CopyBuffer(&content, r, make([]byte, min(size+1, 32<<10)))
	return content.String(), err
}

// slashed undoes the backslashes that some Windows tools write in an archive.
func slashed(name string) string { return strings.ReplaceAll(name, `\`, "/") }
