package api

import (
	"github.com/ddiboard/ddiboard/server/api/wire"
	"github.com/ddiboard/ddiboard/server/contest"
)

// This file has what a campaign's tasks share: terms, registration and announcements.

type campaignTermsInput struct {
	CampaignPath
	Body *wire.Acceptance
}

type campaignEnrolmentInput struct {
	CampaignPath
	Body *enrolmentRequest
}

type campaignDecisionInput struct {
	CampaignPath
	TeamID int64 `path:"id" doc:"The team's."`
	Body   wire.Decision
}

type campaignAnnouncementInput struct {
	CampaignPath
	Body wire.NewAnnouncement
}

type campaignItemPath struct {
	CampaignPath
	ID int64 `path:"id"`
}

func (a *api) enrolments() {
	const campaign = "/campaigns/{campaign}"
	handle(a, "POST "+campaign+"/terms", forUsers("Accept the terms that a campaign's tasks share"),
		func(c call, in *campaignTermsInput) (*none, error) {
			digest := ""
			if in.Body != nil {
				digest = in.Body.TermsDigest
			}
			return nil, a.Campaigns.AcceptTerms(c, c.viewer, in.Campaign, digest)
		})
	handle(a, "POST "+campaign+"/enrolment", forUsers("Ask for your team to take part in all a campaign's tasks"),
		func(c call, in *campaignEnrolmentInput) (*none, error) {
			code := ""
			if in.Body != nil {
				code = in.Body.Code
			}
			return nil, a.Campaigns.Enrol(c, c.viewer, in.Campaign, code)
		})
	handle(a, "GET "+campaign+"/enrolments", forOrganizers("a campaign's code, and its teams' enrolments"),
		func(c call, in *CampaignPath) (*reply[wire.Enrolments], error) {
			list, err := a.Campaigns.Enrolments(c, c.viewer, in.Campaign)
			if err != nil {
				return nil, err
			}
			return replyWith(wire.Enrolments(*list), nil)
		})
	handle(a, "PUT "+campaign+"/enrolments/{id}", forOrganizers("admit a team to a campaign, or refuse it"),
		func(c call, in *campaignDecisionInput) (*none, error) {
			approve := in.Body.State == contest.EnrolmentApproved
			return nil, a.Campaigns.DecideEnrolment(c, c.viewer, in.Campaign, in.TeamID, approve)
		})
	handle(a, "POST "+campaign+"/code", forOrganizers("replace the code by which teams enrol in a campaign"),
		func(c call, in *CampaignPath) (*reply[newCode], error) {
			if err := a.Campaigns.RenewCode(c, c.viewer, in.Campaign); err != nil {
				return nil, err
			}
			list, err := a.Campaigns.Enrolments(c, c.viewer, in.Campaign)
			if err != nil {
				return nil, err
			}
			return replyWith(newCode{list.Code}, nil)
		})
	handle(a, "POST "+campaign+"/announcements", forOrganizers("announce something on all a campaign's tasks"),
		func(c call, in *campaignAnnouncementInput) (*none, error) {
			return nil, a.Campaigns.Announce(c, c.viewer, in.Campaign, in.Body.Body)
		})
	handle(a, "DELETE "+campaign+"/announcements/{id}", forOrganizers("remove a campaign's announcement"),
		func(c call, in *campaignItemPath) (*none, error) {
			return nil, a.Campaigns.RemoveAnnouncement(c, c.viewer, in.Campaign, in.ID)
		})
}
