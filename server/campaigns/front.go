package campaigns

import (
	"context"

	"github.com/ddiboard/ddiboard/server/announcements"
	"github.com/ddiboard/ddiboard/server/auth"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/state"
)

// A Front is a campaign with the list of what it hands out.
type Front struct {
	contest.CampaignView
	Pages []PageEntry `json:"pages"`
	Files []FileEntry `json:"files"`
	// Admitted says that the viewer may open the pages and files which are for those admitted.
	Admitted bool `json:"admitted" doc:"You may open the pages and files that are only for those admitted."`
	HasLogo  bool `json:"-"`

	Announcements []contest.Announcement `json:"announcements"`
	// Terms and Access are those of the gate that all its tasks share.
	Terms       string         `json:"terms,omitempty" doc:"Markdown."`
	TermsDigest string         `json:"terms_digest,omitempty"`
	Access      contest.Access `json:"access"`
}

// Front returns a campaign as its front page has it. With no slug it is the home campaign.
func (s *Service) Front(ctx context.Context, v contest.Viewer, slug string) (*Front, error) {
	req, c, err := s.state.ReadCampaign(ctx, v, slug)
	if err != nil {
		return nil, err
	}
	front := &Front{CampaignView: req.DescribeCampaign(c), Pages: []PageEntry{}, Files: []FileEntry{}}
	pages, err := req.DB.CampaignPages(c.ID)
	if err != nil {
		return nil, err
	}
	for _, page := range pages {
		if !isPrivacyPage(c, page.Slug) {
			front.Pages = append(front.Pages, describePage(page).PageEntry)
		}
	}
	files, err := req.DB.CampaignFiles(c.ID)
	if err != nil {
		return nil, err
	}
	for _, file := range files {
		front.Files = append(front.Files, FileEntry{file.Name, file.Size, file.AdmittedOnly})
	}
	if front.HasLogo, err = req.DB.HasLogo(c.ID); err != nil {
		return nil, err
	}
	if front.Announcements, err = announcements.Shown(req, c.Gate().Scope); err != nil {
		return nil, err
	}
	if c.Terms != "" {
		front.Terms, front.TermsDigest = c.Terms, auth.Digest(c.Terms)
	}
	if front.Access, err = req.AccessThrough(c.Gate()); err != nil {
		return nil, err
	}
	front.Admitted, err = isAdmitted(req, c)
	return front, err
}

// Access says what keeps the viewer from passing the gate that a campaign's tasks share.
func (s *Service) Access(ctx context.Context, v contest.Viewer, slug string) (contest.Access, error) {
	req, c, err := s.state.ReadCampaign(ctx, v, slug)
	if err != nil {
		return contest.Access{}, err
	}
	return req.AccessThrough(c.Gate())
}

// isAdmitted is true of a campaign's organizers, and of those in its teams or on its roster who may have the data
// of one of its tasks. Before there is a task, it is enough to have passed a registration that is not open.
func isAdmitted(req *state.Request, c *contest.Campaign) (bool, error) {
	role := req.Role(c)
	if role.Organizer || role.TeamID == 0 && c.Registration != contest.RegistrationRoster {
		return role.Organizer, nil
	}
	hasTask := false
	for _, t := range c.Tasks {
		if !req.SeesTask(t) {
			continue
		}
		hasTask = true
		if access, err := req.Access(t); err != nil || access.Admitted {
			return access.Admitted, err
		}
	}
	if hasTask || c.Registration == contest.RegistrationOpen {
		return false, nil
	}
	access, err := req.AccessThrough(c.Gate())
	return access.Admitted, err
}

// requireAudience refuses the viewer a page or file that is not for them.
func requireAudience(req *state.Request, c *contest.Campaign, admittedOnly bool) error {
	if !admittedOnly {
		return nil
	}
	if err := req.Viewer.RequireIdentity(); err != nil {
		return err
	}
	admitted, err := isAdmitted(req, c)
	if err != nil || admitted {
		return err
	}
	if err := req.RequireOnRoster(c); err != nil {
		return err
	}
	return contest.Errorf(contest.Forbidden, "This is for those who take part. "+
		"Create or join a team, and see on the front page and a task's "+
		"whether there are terms to accept or you must enrol.")
}

func audienceInWords(admittedOnly bool) string {
	if admittedOnly {
		return "for those admitted"
	}
	return "for all"
}
