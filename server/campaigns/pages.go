package campaigns

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/state"
	"github.com/ddiboard/ddiboard/server/store"
	"github.com/ddiboard/ddiboard/server/taskfile"
	"github.com/ddiboard/ddiboard/server/validate"
)

const (
	maxPages = 30
	// PrivacySlug is that of the home campaign's page which goes into the server's privacy page.
	PrivacySlug = "privacy"
)

// A PageEntry is what anyone who sees a campaign knows of one of its pages.
type PageEntry struct {
	Slug         string `json:"slug"`
	Title        string `json:"title"`
	AdmittedOnly bool   `json:"admitted_only,omitempty"`
}

// A Page is one that organizers have written, such as the rules.
type Page struct {
	PageEntry
	Text string `json:"text" doc:"Markdown."`
}

// Snapshot is what the form that edits the page shows of it.
func (p Page) Snapshot() contest.Snapshot {
	return contest.Snapshot{Of: "page " + p.Slug, Fields: []contest.Field{
		{Label: "Title", Value: p.Title, Input: "title"},
		{Label: "Text", Value: p.Text, Input: "text"},
		{Label: "Readers", Value: audienceInWords(p.AdmittedOnly)},
	}}
}

func describePage(row store.CampaignPage) Page {
	return Page{PageEntry{row.Slug, row.Title, row.AdmittedOnly}, row.Text}
}

func isPrivacyPage(c *contest.Campaign, slug string) bool { return c.IsHome() && slug == PrivacySlug }

func findPage(req *state.Request, c *contest.Campaign, slug string) (store.CampaignPage, error) {
	pages, err := req.DB.CampaignPages(c.ID)
	if err != nil {
		return store.CampaignPage{}, err
	}
	if i := slices.IndexFunc(pages, func(page store.CampaignPage) bool { return page.Slug == slug }); i >= 0 {
		return pages[i], nil
	}
	return store.CampaignPage{}, contest.Errorf(contest.NotFound, "There is no page %.60q.", slug)
}

// Page returns one of a campaign's pages to a viewer whom it is for.
func (s *Service) Page(ctx context.Context, v contest.Viewer, campaign, slug string) (Page, error) {
	req, c, err := s.state.ReadCampaign(ctx, v, campaign)
	if err != nil {
		return Page{}, err
	}
	row, err := findPage(req, c, slug)
	if err != nil {
		return Page{}, err
	}
	if err := requireAudience(req, c, row.AdmittedOnly); err != nil {
		return Page{}, err
	}
	return describePage(row), nil
}

// Pages returns all of a campaign's pages to its organizers.
func (s *Service) Pages(ctx context.Context, v contest.Viewer, campaign string) ([]Page, error) {
	req, c, err := s.state.ReadOrganizedCampaign(ctx, v, campaign)
	if err != nil {
		return nil, err
	}
	rows, err := req.DB.CampaignPages(c.ID)
	var pages []Page
	for _, row := range rows {
		pages = append(pages, describePage(row))
	}
	return pages, err
}

// AddPage gives a campaign a new page.
func (s *Service) AddPage(ctx context.Context, v contest.Viewer, campaign string, page Page) error {
	add := func(req *state.Request, tx *store.Tx, c *contest.Campaign) (string, error) {
		pages, err := tx.CampaignPages(c.ID)
		if err != nil {
			return "", err
		}
		if slices.ContainsFunc(pages, func(other store.CampaignPage) bool { return other.Slug == page.Slug }) {
			return "", contest.Errorf(contest.Conflict, "There is already a page %s. Choose another slug.", page.Slug)
		}
		if len(pages) >= maxPages {
			return "", contest.Errorf(contest.Conflict, "There may be at most %d pages. Delete one first.", maxPages)
		}
		did := fmt.Sprintf("Added page %s, %s", page.Slug, audienceInWords(page.AdmittedOnly))
		return did, savePage(req, tx, c, 0, page)
	}
	return s.state.WriteCampaign(ctx, v, campaign, add)
}

// EditPage changes the page that has this one's slug.
func (s *Service) EditPage(ctx context.Context, v contest.Viewer, campaign string, page Page) error {
	edit := func(req *state.Request, tx *store.Tx, c *contest.Campaign) (string, error) {
		old, err := findPage(req, c, page.Slug)
		if err != nil {
			return "", err
		}
		if err := req.RequireUnchanged(describePage(old).Snapshot()); err != nil {
			return "", err
		}
		did := fmt.Sprintf("Changed page %s, %s", page.Slug, audienceInWords(page.AdmittedOnly))
		return did, savePage(req, tx, c, old.ID, page)
	}
	return s.state.WriteCampaign(ctx, v, campaign, edit)
}

// savePage takes id 0 for a new page.
func savePage(req *state.Request, tx *store.Tx, c *contest.Campaign, id int64, page Page) error {
	if err := requireMayChange(req, c, page.Slug); err != nil {
		return err
	}
	problems := errors.Join(
		taskfile.CheckSlug(page.Slug),
		validate.Line("title", &page.Title, 1, 150),
		validate.Text("text", &page.Text, 1, 50_000),
	)
	if problems != nil {
		return contest.AsInvalid(problems)
	}
	if isPrivacyPage(c, page.Slug) && page.AdmittedOnly {
		return contest.Errorf(contest.Invalid, "The privacy page is for everyone.")
	}
	return tx.SaveCampaignPage(&store.CampaignPage{
		ID: id, CampaignID: c.ID, Slug: page.Slug, Title: page.Title, Text: page.Text, AdmittedOnly: page.AdmittedOnly,
	})
}

// requireMayChange leaves the privacy page to admins, since it speaks for the whole server.
func requireMayChange(req *state.Request, c *contest.Campaign, slug string) error {
	if isPrivacyPage(c, slug) {
		return req.Viewer.RequireAdmin()
	}
	return nil
}

// DeletePage removes one of a campaign's pages.
func (s *Service) DeletePage(ctx context.Context, v contest.Viewer, campaign, slug string) error {
	remove := func(req *state.Request, tx *store.Tx, c *contest.Campaign) (string, error) {
		page, err := findPage(req, c, slug)
		if err != nil {
			return "", err
		}
		if err := requireMayChange(req, c, slug); err != nil {
			return "", err
		}
		consequence := fmt.Sprintf("The page “%s” will be deleted for good.", page.Title)
		if err := req.RequireConfirmed(consequence); err != nil {
			return "", err
		}
		return "Deleted page " + slug, tx.DeleteCampaignPage(page.ID)
	}
	return s.state.WriteCampaign(ctx, v, campaign, remove)
}
