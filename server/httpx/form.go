package httpx

import (
	"bytes"
	"errors"
	"io"
	"mime/multipart"
	"net/http"
	"net/url"
	"os"
	"slices"

	"github.com/ddiboard/ddiboard/corpus/importer"
	"github.com/ddiboard/ddiboard/internal/tempfile"
	"github.com/ddiboard/ddiboard/server/contest"
)

const maxParts = 1000

// A Form is a multipart body.
type Form struct {
	url.Values
	Files map[string][]importer.File
}

// ReadForm reads a multipart body of at most limit bytes into memory.
func ReadForm(w http.ResponseWriter, r *http.Request, limit int64) (*Form, error) {
	tooLarge := contest.Errorf(contest.TooLarge,
		"The form is larger than %d MiB, which is the limit; compress its files.", limit>>20)
	var arrived bytes.Buffer
	return readForm(w, r, limit, tooLarge, func(part *multipart.Part) ([]byte, error) {
		start := arrived.Len()
		err := readPart(&arrived, part, r.ContentLength, limit)
		return slices.Clip(arrived.Bytes()[start:]), err
	})
}

// A partReader returns all of a part's content.
type partReader func(*multipart.Part) ([]byte, error)

func readForm(w http.ResponseWriter, r *http.Request, limit int64, tooLarge error, read partReader) (*Form, error) {
	if r.ContentLength > limit {
		return nil, tooLarge
	}
	r.Body = http.MaxBytesReader(w, r.Body, limit)
	form, err := readParts(r, read)
	if _, over := errors.AsType[*http.MaxBytesError](err); over {
		return nil, tooLarge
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

func readParts(r *http.Request, read partReader) (*Form, error) {
	parts, err := r.MultipartReader()
	if err != nil {
		return nil, err
	}
	form := &Form{url.Values{}, map[string][]importer.File{}}
	for range maxParts {
		part, err := parts.NextPart()
		if err == io.EOF { //nolint:errorlint // a wrapped EOF is a body that was cut short
			return form, nil
		} else if err != nil {
			return nil, err
		}
		content, err := read(part)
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

// readPart adds to the one buffer that all parts share. That is made only once
// the body has been admitted, and in one piece, since doubling would waste more than it holds.
func readPart(arrived *bytes.Buffer, part io.Reader, size, limit int64) error {
	if size < 0 {
		const surelyLarge = usualBody + 64<<10 // past all read-ahead, so it has waited for a large body's place
		if n, err := arrived.ReadFrom(io.LimitReader(part, surelyLarge)); err != nil || n < surelyLarge {
			return err
		}
		size = limit
	}
	arrived.Grow(int(size) - arrived.Len() + bytes.MinRead)
	_, err := arrived.ReadFrom(part)
	return err
}
