package runfile

import (
	"errors"
	"path"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/ddiboard/ddiboard/internal/tempfile"
	"github.com/ddiboard/ddiboard/internal/unpack"
)

const byteOrderMark = "\ufeff"

// A member is the text of an uploaded file, or of a file or sheet inside it.
type member struct {
	name, text string
	// hadBOM says that the text began with a byte-order mark, which is gone.
	hadBOM bool
}

func (f *parsing) unpack(file string) []member {
	if int64(len(file)) > f.Limits.Bytes {
		f.refuseSize("the %s", TooLarge(f.Limits.Bytes))
		return nil
	}
	for depth := range f.unpackers {
		f.unpackers[depth] = unpack.Unpacker{BytesLeft: uint64(f.Limits.Bytes), Skip: isDocumentation, Keep: f.keep}
	}
	return f.open(unpack.File{Content: file}, 0)
}

// textOf is unpack.File.Text, but out of the heap.
func (f *parsing) textOf(file unpack.File) string {
	start := unpack.File{Content: file.Content[:min(len(file.Content), len(byteOrderMark))]}
	if start.Text() == start.Content {
		return file.Content
	}
	text, err := f.keep(transform.NewReader(strings.NewReader(file.Content), unicode.BOMOverride(transform.Nop)))
	if err != nil {
		f.fail(err)
	}
	return text
}

// open returns the texts in a file that lies inside depth archives.
func (f *parsing) open(file unpack.File, depth int) []member {
	if unpack.Detect(file.Content) == "" {
		return []member{{file.Name, f.textOf(file), strings.HasPrefix(file.Content, byteOrderMark)}}
	}
	if depth == MaxArchiveNesting {
		f.Add(Place{File: file.Name}, "archives lie more than %d deep, which is the limit; pack the run once",
			MaxArchiveNesting)
		return nil
	}
	unpacker := &f.unpackers[depth]
	unpacker.FilesLeft = f.Limits.Files // this limit is on each archive
	format, files, err := unpacker.Open(file)
	if err != nil {
		f.refuseArchive(file.Name, format, err)
		return nil
	}
	if format == unpack.Workbook {
		return f.openWorkbook(file, files, unpacker)
	}
	var members []member
	for _, inner := range files {
		members = append(members, f.open(inner, depth+1)...)
		if f.Failed() {
			return nil
		}
	}
	return members
}

func (f *parsing) refuseArchive(name string, format unpack.Format, err error) {
	switch {
	case errors.Is(err, tempfile.ErrNoRoom):
		f.fail(err)
	case errors.Is(err, unpack.ErrTooLarge):
		f.refuseSize("the file unpacks to more than %d MiB, which is this task's limit; pack only the run",
			f.Limits.Bytes>>20)
	case errors.Is(err, unpack.ErrTooManyFiles):
		f.refuseSize("the %s holds more than %d files, which is the limit; pack only the run", format, f.Limits.Files)
	default:
		if entry, ok := errors.AsType[*unpack.EntryError](err); ok {
			err = entry.Err
			if format != unpack.Workbook {
				name = entry.Name
			}
		}
		f.Add(Place{File: name}, "the %s file is damaged or has a password (%v); save it again", format, err)
	}
}

// isDocumentation finds the notes that come with a download, whose examples would pass for predictions.
func isDocumentation(name string) bool {
	base := strings.ToLower(path.Base(name))
	stem := strings.TrimSuffix(base, path.Ext(base))
	return base == "task.json" || slices.Contains([]string{"readme", "license", "licence"}, stem)
}
