package runfile

import (
	"errors"
	"path"
	"slices"
	"strings"

	"github.com/ddiboard/ddiboard/internal/unpack"
)

const byteOrderMark = "\ufeff"

// A member is the text of an uploaded file, or of a file or sheet inside it.
type member struct {
	name, text string
	// hadBOM says that the text began with a byte-order mark, which is gone.
	hadBOM bool
}

func (f *parsing) unpack(file []byte) []member {
	if len(file) > MaxFileSize {
		f.refuseSize("the file is larger than %d MiB, which is the limit; "+
			"compress it, or leave out the columns of text", MaxFileSize>>20)
		return nil
	}
	f.unpacker = unpack.Unpacker{BytesLeft: MaxUnpackedSize, Skip: isDocumentation}
	return f.open(unpack.File{Content: string(file)}, 0)
}

// open returns the texts in a file that lies inside depth archives.
func (f *parsing) open(file unpack.File, depth int) []member {
	if unpack.Detect(file.Content) == "" {
		return []member{{file.Name, file.Text(), strings.HasPrefix(file.Content, byteOrderMark)}}
	}
	if depth == MaxArchiveNesting {
		f.Add(Place{File: file.Name}, "archives lie more than %d deep, which is the limit; pack the run once",
			MaxArchiveNesting)
		return nil
	}
	f.unpacker.FilesLeft = MaxArchiveFiles // this limit is on each archive
	format, files, err := f.unpacker.Open(file)
	if err != nil {
		f.refuseArchive(file.Name, format, err)
		return nil
	}
	if format == unpack.Workbook {
		return f.openWorkbook(file, files)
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
	case errors.Is(err, unpack.ErrTooLarge):
		f.refuseSize("the file unpacks to more than %d MiB, which is the limit; pack only the run", MaxUnpackedSize>>20)
	case errors.Is(err, unpack.ErrTooManyFiles):
		f.refuseSize("the %s holds more than %d files, which is the limit; pack only the run", format, MaxArchiveFiles)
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
