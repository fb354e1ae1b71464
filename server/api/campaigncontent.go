package api

import (
	"reflect"

	"github.com/ddiboard/ddiboard/corpus/importer"
	"github.com/ddiboard/ddiboard/server/campaigns"
	"github.com/ddiboard/ddiboard/server/httpx"
)

// This file changes what a campaign's organizers hand out: pages, files and a logo.

type pageList struct {
	Pages []campaigns.Page `json:"pages"`
}

type newPageInput struct {
	CampaignPath
	Body campaigns.Page
}

type pageEdit struct {
	Title        string `json:"title"`
	Text         string `json:"text" doc:"Markdown."`
	AdmittedOnly bool   `json:"admitted_only"`
}

type pageInput struct {
	CampaignPagePath
	Body pageEdit
}

type fileAudience struct {
	AdmittedOnly bool `json:"admitted_only"`
}

type fileAudienceInput struct {
	CampaignFilePath
	Body fileAudience
}

type attachmentForm struct {
	File         binary `json:"file" doc:"It replaces one of the same name."`
	AdmittedOnly bool   `json:"admitted_only,omitempty"`
}

type logoForm struct {
	File binary `json:"file" doc:"A PNG or a JPEG."`
}

func (a *api) campaignContent() {
	const campaign = "/campaigns/{campaign}"
	handle(a, "GET "+campaign+"/pages", forOrganizers("all of a campaign's pages, with their texts"),
		func(c call, in *CampaignPath) (*reply[pageList], error) {
			pages, err := a.Campaigns.Pages(c, c.viewer, in.Campaign)
			return replyWith(pageList{listOf(pages)}, err)
		})
	handle(a, "POST "+campaign+"/pages", forOrganizers("add a page"),
		func(c call, in *newPageInput) (*none, error) {
			return nil, a.Campaigns.AddPage(c, c.viewer, in.Campaign, in.Body)
		})
	handle(a, "PUT "+campaign+"/pages/{slug}", forOrganizers("change a page"),
		func(c call, in *pageInput) (*none, error) {
			entry := campaigns.PageEntry{Slug: in.Slug, Title: in.Body.Title, AdmittedOnly: in.Body.AdmittedOnly}
			page := campaigns.Page{PageEntry: entry, Text: in.Body.Text}
			return nil, a.Campaigns.EditPage(c, c.viewer, in.Campaign, page)
		})
	handle(a, "DELETE "+campaign+"/pages/{slug}", forOrganizers("delete a page").asking(),
		func(c call, in *CampaignPagePath) (*none, error) {
			return nil, a.Campaigns.DeletePage(c, c.viewer, in.Campaign, in.Slug)
		})

	handle(a, "POST "+campaign+"/files", forOrganizers("attach a file").takingForm(attachment.fields),
		func(c call, in *CampaignPath) (*none, error) {
			file, form, err := a.readFile(c, in.Campaign, attachment)
			if err != nil {
				return nil, err
			}
			admittedOnly := httpx.Checked(form.Get("admitted_only"))
			return nil, a.Campaigns.Attach(c, c.viewer, in.Campaign, file.Name, file.Content, admittedOnly)
		})
	handle(a, "PATCH "+campaign+"/files/{name}", forOrganizers("say whom a file is for"),
		func(c call, in *fileAudienceInput) (*none, error) {
			return nil, a.Campaigns.SetFileAudience(c, c.viewer, in.Campaign, in.Name, in.Body.AdmittedOnly)
		})
	handle(a, "DELETE "+campaign+"/files/{name}", forOrganizers("delete a file").asking(),
		func(c call, in *CampaignFilePath) (*none, error) {
			return nil, a.Campaigns.DeleteFile(c, c.viewer, in.Campaign, in.Name)
		})

	handle(a, "PUT "+campaign+"/logo", forOrganizers("set the logo").takingForm(logo.fields),
		func(c call, in *CampaignPath) (*none, error) {
			file, _, err := a.readFile(c, in.Campaign, logo)
			if err != nil {
				return nil, err
			}
			return nil, a.Campaigns.SetLogo(c, c.viewer, in.Campaign, file.Content)
		})
	handle(a, "DELETE "+campaign+"/logo", forOrganizers("remove the logo"),
		func(c call, in *CampaignPath) (*none, error) {
			return nil, a.Campaigns.DeleteLogo(c, c.viewer, in.Campaign)
		})
}

// A fileForm is a kind of form that has one file.
type fileForm struct {
	fields   reflect.Type
	limit    int64
	tooLarge error
}

var (
	attachment = fileForm{reflect.TypeFor[attachmentForm](), campaigns.MaxFileSize, campaigns.ErrFileTooLarge}
	logo       = fileForm{reflect.TypeFor[logoForm](), campaigns.MaxLogoSize, campaigns.ErrLogoTooLarge}
)

// readFile reads only the form of one of the campaign's organizers.
func (a *api) readFile(c call, campaign string, kind fileForm) (importer.File, *httpx.Form, error) {
	if _, err := a.Campaigns.Organized(c, c.viewer, campaign); err != nil {
		return importer.File{}, nil, err
	}
	form, err := httpx.ReadFileForm(c.http.Writer, c.http.Request, kind.limit, kind.tooLarge)
	if err != nil {
		return importer.File{}, nil, err
	}
	if err := requireFields(form, kind.fields); err != nil {
		return importer.File{}, nil, err
	}
	file, err := form.File()
	return file, form, err
}
