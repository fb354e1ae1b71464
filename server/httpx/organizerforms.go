package httpx

import (
	"errors"
	"io"
	"net/http"

	"github.com/ddiboard/ddiboard/corpus/importer"
	"github.com/ddiboard/ddiboard/server/contest"
)

// This file reads what organizers upload. It may be large, so find out first that the sender is one.

// MaxCorpusForm has room for three splits of the largest size.
const MaxCorpusForm = 3*importer.MaxFileSize + besideFile

// ReadCorpusForm reads a form with the files of a corpus.
func ReadCorpusForm(w http.ResponseWriter, r *http.Request) (*Form, error) {
	tooLarge := contest.Errorf(contest.TooLarge,
		"The files are larger than %d MiB a split, or %d MiB in all, which is the limit. Compress them.",
		importer.MaxFileSize>>20, 3*importer.MaxFileSize>>20)
	return readForm(w, r, MaxCorpusForm, MaxCorpusForm, tooLarge)
}

// ReadFileForm reads a form that has room for one file of limit bytes.
func ReadFileForm(w http.ResponseWriter, r *http.Request, limit int64, tooLarge error) (*Form, error) {
	return readForm(w, r, limit+besideFile, limit+besideFile, tooLarge)
}

// File returns the one file of a form.
func (f *Form) File() (importer.File, error) {
	if len(f.Files["file"]) != 1 {
		return importer.File{}, contest.Errorf(contest.Invalid, "Choose one file.")
	}
	return f.Files["file"][0], nil
}

// ReadBody reads a body that is itself a small file, of at most limit bytes.
func ReadBody(w http.ResponseWriter, r *http.Request, limit int64) ([]byte, error) {
	AllowBody(w, r, limit)
	content, err := io.ReadAll(r.Body)
	if _, over := errors.AsType[*http.MaxBytesError](err); over {
		return nil, contest.Errorf(contest.TooLarge, "The file is larger than %d KiB, which is the limit.", limit>>10)
	}
	if err != nil && !errors.Is(err, errBusy) {
		return nil, contest.Errorf(contest.Invalid, "The file did not arrive whole (%v), and nothing was stored.", err)
	}
	return content, err
}
