package web

import (
	"cmp"

	"github.com/ddiboard/ddiboard/server/campaigns"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/httpx"
)

// This file has the gate that a campaign's tasks share: for those who come to it, and for its organizers.

// An admissionPanel says what a viewer must do to take part in a task or a campaign.
type admissionPanel struct {
	*layout
	Access contest.Access
	// At is how the addresses of its forms begin.
	At    string
	Terms contest.Snapshot
}

// Admission is the data of the panel.
func (l *layout) Admission(at, terms string, access contest.Access) admissionPanel {
	return admissionPanel{l, access, at, contest.TermsSnapshot(terms)}
}

// An enrolmentDesk is where organizers of a task or a campaign decide on teams.
type enrolmentDesk struct {
	*layout
	// At is how the addresses of its forms begin.
	At string
	// Code is empty unless teams enrol by one.
	Code       string
	ShownCode  contest.Snapshot
	Enrolments []contest.Enrolment
}

// EnrolmentDesk is the data of that part of a page.
func (l *layout) EnrolmentDesk(
	at string, registration contest.Registration, code string, enrolments []contest.Enrolment,
) enrolmentDesk {
	if registration != contest.RegistrationCode {
		code = ""
	}
	return enrolmentDesk{l, at, code, contest.CodeSnapshot(code), enrolments}
}

func (r *request) frontPage() string { return cmp.Or(r.inCampaign(""), "/") }

func acceptCampaignTerms(r *request) error {
	err := r.Campaigns.AcceptTerms(r, r.viewer, r.campaign(), "")
	return r.done(err, r.frontPage(), "You have accepted the terms.")
}

func enrolInCampaign(r *request) error {
	return r.done(r.Campaigns.Enrol(r, r.viewer, r.campaign(), r.form.Get("code")), r.frontPage(), r.enrolmentNotice())
}

func (r *request) enrolmentNotice() string {
	if r.form.Has("code") {
		return "Your team is enrolled."
	}
	return "Your request has gone to the organizers."
}

type registrationPage struct {
	*campaigns.Enrolments
	// Roster has one page of the entries that fit the search.
	Roster *campaigns.Roster
	contest.Paging
}

func showRegistration(r *request) (err error) {
	var page registrationPage
	if page.Enrolments, err = r.Campaigns.Enrolments(r, r.viewer, r.campaign()); err != nil {
		return err
	}
	if page.Roster, err = r.Campaigns.Roster(r, r.viewer, r.campaign(), httpx.ClientOf(r).Origin); err != nil {
		return err
	}
	const rosterPageSize = 200
	found := page.Roster.Search(r.http.Query("search"))
	page.Roster.Entries, page.Paging = contest.PageOf(found, r.page(), rosterPageSize)
	return render(r, "registration", heading{Title: "Registration", Section: "registration"}, page)
}

func (r *request) doneWithRegistration(err error, notice string) error {
	return r.done(err, r.inCampaign("/organize/registration"), notice)
}

func decideCampaignEnrolment(r *request) error {
	err := r.Campaigns.DecideEnrolment(r, r.viewer, r.campaign(), r.id(), httpx.Checked(r.form.Get("approve")))
	return r.doneWithRegistration(err, "")
}

func renewCampaignCode(r *request) error {
	return r.doneWithRegistration(r.Campaigns.RenewCode(r, r.viewer, r.campaign()), "The old code no longer works.")
}
