package campaigns

import (
	"context"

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
	front.Admitted, err = isAdmitted(req, c)
	return front, err
}

// isAdmitted is true of a campaign's organizers, and of those in its teams who may have the data of one of its tasks.
func isAdmitted(req *state.Request, c *contest.Campaign) (bool, error) {
	if role := req.Role(c); role.Organizer || role.TeamID == 0 {
		return role.Organizer, nil
	}
	for _, t := range c.Tasks {
		if !req.SeesTask(t) {
			continue
		}
		if access, err := req.Access(t); err != nil || access.Admitted {
			return access.Admitted, err
		}
	}
	return false, nil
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
	return contest.Errorf(contest.Forbidden, "This is for those who take part. "+
		"Create or join a team, and see on a task's page whether it has terms to accept or needs you to enrol.")
}

func audienceInWords(admittedOnly bool) string {
	if admittedOnly {
		return "for those admitted"
	}
	return "for all"
}
