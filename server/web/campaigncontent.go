package web

import (
	"fmt"
	"net/http"
	"strings"

	"github.com/ddiboard/ddiboard/corpus/importer"
	"github.com/ddiboard/ddiboard/server/campaigns"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/httpx"
	"github.com/ddiboard/ddiboard/server/state"
)

// This file has what a campaign's organizers hand out: pages, files and a logo.

func showCampaignPage(r *request) error {
	page, err := r.Campaigns.Page(r, r.viewer, r.campaign(), r.http.Param("slug"))
	if err != nil {
		return err
	}
	return render(r, "campaign-page", heading{Title: page.Title}, page)
}

// showPrivacy says what any server stores, after what this one's admins have written, if anything.
func showPrivacy(r *request) error {
	page, err := r.Campaigns.Page(r, r.viewer, "", campaigns.PrivacySlug)
	if err != nil && state.Explain(err).Code != contest.NotFound {
		return err
	}
	return render(r, "privacy", heading{Title: "Privacy"}, page)
}

func downloadAttachment(r *request) error {
	return r.sendStream(r.Campaigns.File(r, r.viewer, r.campaign(), r.http.Param("name")))
}

func showLogo(r *request) error {
	logo, err := r.Campaigns.Logo(r, r.viewer, r.campaign())
	if err == nil {
		httpx.Send(r.http.Writer, r.http.Request, http.StatusOK, logo.ContentType, logo.Data)
	}
	return err
}

type contentPage struct {
	Front *campaigns.Front
	Pages []campaigns.Page
}

func showContent(r *request) error {
	pages, err := r.Campaigns.Pages(r, r.viewer, r.campaign())
	if err != nil {
		return err
	}
	front, err := r.Campaigns.Front(r, r.viewer, r.campaign())
	if err != nil {
		return err
	}
	return render(r, "campaign-content", heading{Title: "Pages and files", Section: "pages"}, contentPage{front, pages})
}

func (r *request) doneWithContent(err error, notice string) error {
	return r.done(err, r.inCampaign("/organize/pages"), notice)
}

// admittedOnly reads whom a form says that a page or a file is for.
func (r *request) admittedOnly() bool { return httpx.Checked(r.form.Get("admitted_only")) }

func (r *request) typedPage(slug string) campaigns.Page {
	entry := campaigns.PageEntry{Slug: slug, Title: r.form.Get("title"), AdmittedOnly: r.admittedOnly()}
	return campaigns.Page{PageEntry: entry, Text: r.form.Get("text")}
}

func addCampaignPage(r *request) error {
	page := r.typedPage(strings.TrimSpace(r.form.Get("slug")))
	return r.doneWithContent(r.Campaigns.AddPage(r, r.viewer, r.campaign(), page), "The page is added.")
}

func editCampaignPage(r *request) error {
	page := r.typedPage(r.http.Param("slug"))
	return r.doneWithContent(r.Campaigns.EditPage(r, r.viewer, r.campaign(), page), "Saved.")
}

func deleteCampaignPage(r *request) error {
	err := r.Campaigns.DeletePage(r, r.viewer, r.campaign(), r.http.Param("slug"))
	return r.doneWithContent(err, "The page is deleted.")
}

// readOneFile reads only an organizer's form, whose one file may have up to limit bytes.
func (r *request) readOneFile(limit int64, tooLarge error) (importer.File, error) {
	if _, err := r.Campaigns.Organized(r, r.viewer, r.campaign()); err != nil {
		return importer.File{}, err
	}
	form, err := r.withFiles(httpx.ReadFileForm(r.http.Writer, r.http.Request, limit, tooLarge))
	if err != nil {
		return importer.File{}, err
	}
	return form.File()
}

func attachFile(r *request) error {
	file, err := r.readOneFile(campaigns.MaxFileSize, campaigns.ErrFileTooLarge)
	if err != nil {
		return err
	}
	err = r.Campaigns.Attach(r, r.viewer, r.campaign(), file.Name, file.Content, r.admittedOnly())
	return r.doneWithContent(err, "The file is attached.")
}

func setFileAudience(r *request) error {
	err := r.Campaigns.SetFileAudience(r, r.viewer, r.campaign(), r.form.Get("name"), r.admittedOnly())
	return r.doneWithContent(err, "Saved.")
}

func deleteAttachment(r *request) error {
	err := r.Campaigns.DeleteFile(r, r.viewer, r.campaign(), r.form.Get("name"))
	return r.doneWithContent(err, "The file is deleted.")
}

func setLogo(r *request) error {
	file, err := r.readOneFile(campaigns.MaxLogoSize, campaigns.ErrLogoTooLarge)
	if err != nil {
		return err
	}
	return r.doneWithContent(r.Campaigns.SetLogo(r, r.viewer, r.campaign(), file.Content), "The logo is set.")
}

func deleteLogo(r *request) error {
	return r.doneWithContent(r.Campaigns.DeleteLogo(r, r.viewer, r.campaign()), "The logo is removed.")
}

// fileSize rounds up, so that no file has 0 KiB.
func fileSize(bytes int64) string {
	if bytes < 1<<20 {
		return fmt.Sprintf("%d KiB", (bytes+1023)>>10)
	}
	return fmt.Sprintf("%.1f MiB", float64(bytes)/(1<<20))
}
