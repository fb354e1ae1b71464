package httpx

import (
	"net/http"
	"net/url"

	"github.com/ddiboard/ddiboard/scoring/runfile"
	"github.com/ddiboard/ddiboard/server/contest"
)

const (
	// besideFile has room for the other fields of a run's form.
	besideFile = 1 << 20
	// MaxCarried is the largest run file that a page may carry in a field.
	MaxCarried = runfile.LeastBytes
	// MaxCarryingForm has room for such a file, which Base64 makes a third larger.
	MaxCarryingForm = MaxCarried*4/3 + besideFile
	// skippedForFields is how far past its limit a page's form is read, to keep what was typed in it.
	skippedForFields = 64 << 20
)

// RunFormLimit is the limit on a form whose run file may have so many bytes. Only a page's form carries one.
func RunFormLimit(fileLimit int64, fromPage bool) int64 {
	if fromPage {
		return max(fileLimit+besideFile, MaxCarryingForm)
	}
	return fileLimit + besideFile
}

// ReadRunForm reads a form with a run file. Its sender is told the limit on the file, not that on the form.
// Beside the error for a file that is too large, it may return the form's other fields.
func ReadRunForm(w http.ResponseWriter, r *http.Request, fileLimit int64, fromPage bool) (*Form, error) {
	limit := RunFormLimit(fileLimit, fromPage)
	if fromPage {
		limit += skippedForFields
	}
	return readForm(w, r, limit, fileLimit, contest.FileTooLarge(fileLimit))
}

// DetailsForm is what a form says about a run.
type DetailsForm struct {
	Name        string `json:"name,omitempty"`
	Description string `json:"description,omitempty"`
	OutsideData string `json:"outside_data,omitempty" form:"outside_data" doc:"Data used beside the task's own."`
	Pretrained  string `json:"pretrained,omitempty" doc:"Pretrained models used."`
	PaperURL    string `json:"paper_url,omitempty" form:"paper_url" doc:"The http or https address of its paper."`
	CodeURL     string `json:"code_url,omitempty" form:"code_url" doc:"The http or https address of its code."`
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
	return u, nil
}
