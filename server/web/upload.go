package web

import (
	"encoding/base64"
	"fmt"
	"slices"

	"github.com/gin-gonic/gin"

	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/importer"
	"github.com/ddiboard/ddiboard/scoring"
	"github.com/ddiboard/ddiboard/scoring/runfile"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/httpx"
)

// LoginToken returns the token in a request's login cookie, if it has one.
func LoginToken(c *gin.Context) string {
	token, _ := c.Cookie(loginCookie)
	return token
}

type uploadPage struct {
	*contest.Overview
	PhaseRows []phaseRow
	Layouts   []runfile.LayoutInfo
	// Phase and Layout are the ones to select.
	Phase, Layout string
	// Checked is nil until a file has passed its check.
	Checked *checkedFile
	// Details are what was typed beside a file that was refused, if anything was.
	Details *contest.Details
	// MustVerify says that the viewer cannot upload until they have verified their address.
	MustVerify bool
}

// MaxMiB is the limit on a run file.
func (p uploadPage) MaxMiB() int { return int(p.MaxRunBytes >> 20) }

// A checkedFile travels in the page that shows its check, since a browser
// forgets a chosen file and the server stores nothing that is not a run. It is
// not compressed, so the memory that it takes counts towards the limit on request bodies.
// A large file is not carried, and must be chosen again.
type checkedFile struct {
	*scoring.Run
	Details       contest.Details
	Name, Carried string
}

func showUpload(r *request) error { return renderUpload(r, nil) }

func renderUpload(r *request, checked *checkedFile) error {
	overview, err := r.Tasks.Overview(r, r.viewer, r.task())
	if err != nil {
		return err
	}
	page := uploadPage{
		Overview: overview, PhaseRows: phaseRows(overview), Layouts: runfile.Layouts(overview.Spec), Checked: checked,
	}
	settings, err := r.Mail.Settings(r, r.viewer)
	if err != nil {
		return err
	}
	page.MustVerify = settings != nil && settings.BlocksUploads
	if details := httpx.Details(r.form); details != (contest.Details{}) {
		page.Details = &details
	}
	page.Layout = r.form.Get("layout")
	asked := []string{r.form.Get("phase"), r.http.Query("phase")}
	// A file that came with no phase was checked against the default one.
	if checked == nil {
		asked = append(asked, practiceInstead(page.PhaseRows))
	}
	page.Phase = likelyPhase(page.PhaseRows, asked...)
	return render(r, "upload", heading{Title: "Upload a run", Task: &overview.TaskView, Tab: "upload"}, page)
}

// practiceInstead is the open phase on dev, if no other phase takes runs. It is never a
// guess at some other open phase on test, where a run could be spent by mistake.
func practiceInstead(rows []phaseRow) string {
	open := slices.DeleteFunc(slices.Clone(rows), func(row phaseRow) bool {
		return row.State != contest.Open && row.State != contest.Late
	})
	if len(open) != 1 || open[0].Split != corpus.Dev {
		return ""
	}
	return open[0].Slug
}

// likelyPhase is the first that was asked for, or else the default.
func likelyPhase(rows []phaseRow, asked ...string) string {
	for _, slug := range asked {
		if slices.ContainsFunc(rows, func(row phaseRow) bool { return row.Slug == slug }) {
			return slug
		}
	}
	return rows[slices.IndexFunc(rows, func(row phaseRow) bool { return row.Default })].Slug
}

func upload(r *request) error {
	u, err := readUpload(r)
	if err != nil {
		return err
	}
	if r.form.Get("do") == "upload" {
		receipt, err := r.Runs.Submit(r, r.viewer, r.task(), u)
		if err == nil {
			return r.done(nil, fmt.Sprint("/runs/", receipt.ID), receiptInWords(receipt))
		}
		r.refuse(err)
	}
	run, err := r.Runs.Check(r, r.viewer, r.task(), u)
	if err != nil && r.problem != nil {
		return showUpload(r)
	} else if err != nil {
		return err
	}
	checked := &checkedFile{Run: run, Details: u.Details, Name: u.FileName}
	if len(u.File) <= httpx.MaxCarried {
		checked.Carried = base64.RawURLEncoding.EncodeToString(u.File)
	}
	return renderUpload(r, checked)
}

func readUpload(r *request) (contest.Upload, error) {
	limit, err := r.Runs.SizeLimit(r, r.viewer, r.task(), r.http.Request.ContentLength)
	if err != nil {
		return contest.Upload{}, err
	}
	form, err := httpx.ReadRunForm(r.http.Writer, r.http.Request, limit, true)
	if form != nil {
		r.setForm(form.Values, form.Files)
	}
	if err != nil {
		return contest.Upload{}, err
	}
	if form.Has("carried") {
		file, err := base64.RawURLEncoding.DecodeString(form.Get("carried"))
		if err != nil {
			return contest.Upload{}, contest.Errorf(contest.Invalid,
				"The checked file did not come back whole. Choose it again.")
		}
		form.Files["file"] = []importer.File{{Name: form.Get("file_name"), Content: file}}
	}
	u, err := form.Upload()
	u.Address = httpx.ClientOf(r).Address
	return u, err
}

func receiptInWords(receipt *contest.Receipt) string {
	words := "Your run is stored."
	if receipt.Repeat {
		words = receipt.RepeatInWords()
		if !receipt.Allowance.Open {
			return words
		}
	}
	if receipt.Late > 0 && !receipt.Repeat {
		words = "Your run is stored, and is " + receipt.Late.InWords() + " late."
	}
	if left := receipt.Allowance.InWords(); left != "" {
		words += " " + left
	}
	if counted := receipt.CountedRunID; counted != 0 && counted != receipt.ID {
		words += fmt.Sprintf(" The run that counts is still run %d.", counted)
	}
	return words
}
