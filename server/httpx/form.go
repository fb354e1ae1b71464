package httpx

import (
	"errors"
	"io"
	"mime/multipart"
	"net/http"
	"net/url"
	"os"

	"github.com/ddiboard/ddiboard/corpus/importer"
	"github.com/ddiboard/ddiboard/internal/tempfile"
	"github.com/ddiboard/ddiboard/server/contest"
)

const maxParts = 1000

// A Form is a multipart body. Large files are not in the heap,
// so no file may be touched once the request has been answered.
type Form struct {
	url.Values
	Files map[string][]importer.File
	// Release gives the body's memory back before the request has been answered. The files go with it.
	Release func()
}

// readForm may return a form beside tooLarge, with the fields that were read.
func readForm(w http.ResponseWriter, r *http.Request, limit, fileLimit int64, tooLarge error) (*Form, error) {
	if r.ContentLength > limit {
		return nil, tooLarge
	}
	reader := &partReader{w: w, length: r.ContentLength, fileLimit: fileLimit, roomForFields: MaxCarryingForm}
	release := func() {}
	// Only a request without a body has no other.
	if b, ok := r.Body.(*body); ok {
		b.releases = append(b.releases, reader.files.Close)
		release = b.release
	}
	AllowBody(w, r, limit)
	form, err := readParts(r, reader)
	if form != nil {
		form.Release = release
	}
	if _, over := errors.AsType[*http.MaxBytesError](err); over {
		return form, tooLarge
	}
	switch {
	case errors.Is(err, errBusy):
		return nil, errBusy
	case errors.Is(err, tempfile.ErrNoRoom):
		return nil, contest.NoRoom(err)
	case errors.Is(err, http.ErrNotMultipart):
		return nil, contest.Errorf(contest.Invalid,
			"Send the file as multipart/form-data, as curl does with -F file=@run.txt.")
	case errors.Is(err, os.ErrDeadlineExceeded):
		return nil, contest.Errorf(contest.Invalid,
			"The upload stalled or took too long, and nothing was stored. Compress the file with zip or gzip.")
	case err != nil:
		return nil, contest.Errorf(contest.Invalid,
			"The upload did not arrive whole (%v), and nothing was stored.", err)
	}
	return form, nil
}

func readParts(r *http.Request, reader *partReader) (*Form, error) {
	parts, err := r.MultipartReader()
	if err != nil {
		return nil, err
	}
	form := &Form{Values: url.Values{}, Files: map[string][]importer.File{}}
	// The fields after a file that is too large are still read, so that a page can show them again.
	var fileTooLarge error
	for range maxParts {
		part, err := parts.NextPart()
		if err == io.EOF { //nolint:errorlint // a wrapped EOF is a body that was cut short
			return form, fileTooLarge
		} else if err != nil {
			return nil, err
		}
		if fileTooLarge != nil && part.FileName() != "" {
			continue
		}
		content, err := reader.read(part)
		if _, over := errors.AsType[*http.MaxBytesError](err); over && part.FileName() != "" {
			fileTooLarge = err
			continue
		}
		if err != nil {
			return nil, err
		}
		if name := part.FormName(); part.FileName() == "" {
			form.Add(name, string(content))
		} else {
			form.Files[name] = append(form.Files[name], importer.File{Name: part.FileName(), Content: content})
		}
	}
	return nil, errors.New("it has too many parts")
}

// A partReader reads the parts of one form.
type partReader struct {
	w                        http.ResponseWriter
	files                    tempfile.Buffer
	fileLimit, roomForFields int64
	// length is the body's, until room has been made for it.
	length int64
}

func (r *partReader) read(part *multipart.Part) ([]byte, error) {
	if part.FileName() == "" {
		value, err := io.ReadAll(http.MaxBytesReader(r.w, part, r.roomForFields))
		r.roomForFields -= int64(len(value))
		return value, err
	}
	r.files.Grow(max(r.length, 0))
	r.length = 0
	if _, err := io.Copy(&r.files, http.MaxBytesReader(r.w, part, r.fileLimit)); err != nil {
		return nil, err
	}
	return r.files.Take()
}
