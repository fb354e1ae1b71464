package httpx

import (
	"bytes"
	"errors"
	"io"
	"net/http"
	"net/url"
	"os"
	"slices"

	"github.com/ddiboard/ddiboard/corpus/importer"
	"github.com/ddiboard/ddiboard/scoring/runfile"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/state"
)

const (
	// MaxRunForm has room for the largest run file and the fields beside it.
	MaxRunForm = runfile.MaxFileSize + 1<<20
	maxParts   = 1000
)

// A Form is a multipart body. It is held in memory: a full disk must not cost an upload.
type Form struct {
	url.Values
	Files map[string][]importer.File
}

// ReadForm reads a multipart body of at most limit bytes.
func ReadForm(w http.ResponseWriter, r *http.Request, limit int64) (*Form, error) {
	tooLarge := contest.Errorf(contest.TooLarge,
		"The form is larger than %d MiB, which is the limit; compress its files.", limit>>20)
	if r.ContentLength > limit {
		return nil, tooLarge
	}
	r.Body = http.MaxBytesReader(w, r.Body, limit)
	form, err := readParts(r, limit)
	if _, over := errors.AsType[*http.MaxBytesError](err); over {
		return nil, tooLarge
	}
	switch {
	case errors.Is(err, errBusy):
		return nil, errBusy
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

func readParts(r *http.Request, limit int64) (*Form, error) {
	parts, err := r.MultipartReader()
	if err != nil {
		return nil, err
	}
	form := &Form{url.Values{}, map[string][]importer.File{}}
	var arrived bytes.Buffer
	for range maxParts {
		part, err := parts.NextPart()
		if err == io.EOF { //nolint:errorlint // a wrapped EOF is a body that was cut short
			return form, nil
		} else if err != nil {
			return nil, err
		}
		start := arrived.Len()
		if err := readPart(&arrived, part, r.ContentLength, limit); err != nil {
			return nil, err
		}
		content := slices.Clip(arrived.Bytes()[start:])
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

// DetailsForm is what a form says about a run.
type DetailsForm struct {
	Name        string `json:"name,omitempty"`
	Description string `json:"description,omitempty"`
	OutsideData string `json:"outside_data,omitempty" form:"outside_data" doc:"Data used beside the task's own."`
	Pretrained  string `json:"pretrained,omitempty" doc:"Pretrained models used."`
}

// UploadForm is the fields beside a run file. Its json and doc tags describe them in the API.
type UploadForm struct {
	DetailsForm
	Phase   string `json:"phase,omitempty" doc:"By default, the test-split phase that opened last."`
	Layout  string `json:"layout,omitempty" doc:"The file's layout, such as table or json. By default it is recognised."` //nolint:lll // a tag cannot be split
	Confirm bool   `json:"confirm,omitempty" doc:"Score the file even if it looks broken."`
}

// Details returns what a form says about a run.
func Details(values url.Values) contest.Details {
	return contest.Details(BindForm[DetailsForm](values))
}

// AboutRunFile words ReadForm's error for the sender of a run, who needs the limit on the file, not that on its form.
func AboutRunFile(err error) error {
	if state.Explain(err).Code == contest.TooLarge {
		return contest.ErrFileTooLarge
	}
	return err
}

// Upload returns the run in a form.
func (f *Form) Upload() (contest.Upload, error) {
	form := BindForm[UploadForm](f.Values)
	u := contest.Upload{
		Details: contest.Details(form.DetailsForm), Phase: form.Phase, Layout: form.Layout, Confirmed: form.Confirm,
	}
	files := f.Files["file"]
	if len(files) != 1 {
		return u, contest.Errorf(contest.Invalid,
			"Choose one run file. Its field is named \"file\", and has a file name.")
	}
	u.FileName, u.File = files[0].Name, files[0].Content
	if len(u.File) > runfile.MaxFileSize {
		return u, contest.ErrFileTooLarge
	}
	return u, nil
}
