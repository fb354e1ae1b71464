package web

import (
	"cmp"
	"fmt"
	"net/url"
	"strings"

	"github.com/ddiboard/ddiboard/server/campaigns"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/roster"
	"github.com/ddiboard/ddiboard/server/taskfile"
)

// This file has a campaign's settings, and the admins' list of campaigns.

type campaignSettingsPage struct {
	*campaigns.Settings
	New      bool
	Snapshot contest.Snapshot
}

// Stored is the value of one of the form's inputs, before anything is typed.
func (p campaignSettingsPage) Stored(input string) string {
	for _, field := range p.Snapshot.Fields {
		if field.Input == input {
			return field.Value
		}
	}
	return ""
}

type limitInput struct {
	contest.Limit
	Input string
}

// LimitInputs are those that an admin's form has.
func (campaignSettingsPage) LimitInputs() []limitInput {
	var inputs []limitInput
	for _, limit := range contest.Limits {
		inputs = append(inputs, limitInput{limit, campaigns.LimitInput(limit)})
	}
	return inputs
}

type registrationChoice struct {
	Value, Label, Hint string
}

// Registrations are those that the form offers.
func (campaignSettingsPage) Registrations() []registrationChoice {
	return []registrationChoice{
		{string(contest.RegistrationOpen), "Open", "Anyone who sees the tasks."},
		{string(contest.RegistrationCode), "By code", "Teams that have a code, which you get once this is saved."},
		{string(contest.RegistrationApproval), "By approval", "Teams that ask, and that you admit."},
		{string(contest.RegistrationRoster), "By roster", "The people whose addresses or domain you list."},
	}
}

func showCampaignSettings(r *request) error {
	settings, err := r.Campaigns.Settings(r, r.viewer, r.campaign())
	if err != nil {
		return err
	}
	page := campaignSettingsPage{Settings: settings, Snapshot: campaigns.Snapshot(settings.Campaign)}
	return render(r, "campaign-settings", heading{Title: "Settings", Section: "settings"}, page)
}

func saveCampaignSettings(r *request) error {
	if _, err := r.Campaigns.Organized(r, r.viewer, r.campaign()); err != nil {
		return err
	}
	d, err := typedCampaign(r.form)
	if err != nil {
		return err
	}
	d.Slug = cmp.Or(r.campaign(), contest.HomeSlug)
	_, err = r.Campaigns.Apply(r, r.viewer, campaigns.Edit{Definition: d, KeepAdminPart: !r.form.Has("organizers")})
	return r.done(err, r.inCampaign("/organize/settings"), "Saved.")
}

func showNewCampaign(r *request) error {
	if err := r.viewer.RequireAdmin(); err != nil {
		return err
	}
	page := campaignSettingsPage{New: true, Settings: &campaigns.Settings{}}
	return render(r, "campaign-settings", heading{Title: "New campaign", Section: "campaigns"}, page)
}

func createCampaign(r *request) error {
	if err := r.viewer.RequireAdmin(); err != nil {
		return err
	}
	d, err := typedCampaign(r.form)
	if err != nil {
		return err
	}
	_, err = r.Campaigns.Apply(r, r.viewer, campaigns.Edit{Definition: d, New: true})
	return r.done(err, contest.CampaignView{Slug: d.Slug}.Path()+"/organize/settings", "The campaign is created.")
}

func typedCampaign(form url.Values) (d *taskfile.Campaign, err error) {
	d = &taskfile.Campaign{
		Slug: strings.TrimSpace(form.Get("slug")), Title: form.Get("title"), Description: form.Get("description"),
		Contact: form.Get("contact"), Visibility: form.Get("visibility"),
		Organizers: taskfile.SplitAddresses(form.Get("organizers")), Limits: taskfile.Limits{},
		Registration: contest.Registration(form.Get("registration")), Terms: form.Get("terms"),
	}
	if form.Has("roster") {
		listed, err := roster.Parse(form.Get("roster"))
		if err != nil {
			return nil, contest.AsInvalid(err)
		}
		d.Roster = taskfile.Roster(listed)
	}
	if d.TeamSize, err = typedCount("largest team", form.Get("team_size")); err != nil {
		return nil, err
	}
	for _, limit := range contest.Limits {
		most, err := typedCount(limit.Label, form.Get(campaigns.LimitInput(limit)))
		if err != nil {
			return nil, err
		}
		if most != nil {
			d.Limits[limit.Key] = *most
		}
	}
	return d, nil
}

// typedCount is nil for an input that is left empty.
func typedCount(label, text string) (*taskfile.Count, error) {
	if text = strings.TrimSpace(text); text == "" {
		return nil, nil
	}
	n, err := taskfile.ParseCount(text)
	if err != nil {
		return nil, contest.AsInvalid(fmt.Errorf("%s: %w", label, err))
	}
	return &n, nil
}

func downloadCampaignFile(r *request) error {
	settings, err := r.Campaigns.Settings(r, r.viewer, r.campaign())
	if err != nil {
		return err
	}
	file, err := settings.Marshal()
	return r.sendFile(&contest.File{Name: settings.Slug + ".yaml", ContentType: "application/yaml", Data: file}, err)
}

func renewCampaignInvitation(r *request) error {
	err := r.Campaigns.RenewInvitation(r, r.viewer, r.campaign())
	return r.done(err, r.inCampaign("/organize/settings"), "The old link no longer works.")
}

func deleteCampaign(r *request) error {
	return r.done(r.Campaigns.Delete(r, r.viewer, r.campaign()), "/organize/campaigns", "The campaign is deleted.")
}

type campaignsPage struct {
	Campaigns []contest.CampaignView
	Overlaps  []campaigns.Overlap
}

func showCampaigns(r *request) error {
	overlaps, err := r.Campaigns.Overlaps(r, r.viewer)
	if err != nil {
		return err
	}
	list, err := r.Campaigns.List(r, r.viewer)
	if err != nil {
		return err
	}
	return render(r, "campaigns", heading{Title: "Campaigns", Section: "campaigns"}, campaignsPage{list, overlaps})
}

func showJoinCampaign(r *request) error {
	campaign, err := r.Campaigns.Invitation(r, r.viewer, r.http.Param("invitation"))
	if err != nil {
		return err
	}
	return render(r, "join-campaign", heading{Title: "Join " + campaign.Title}, campaign)
}

func joinCampaign(r *request) error {
	slug, err := r.Campaigns.Join(r, r.viewer, r.http.Param("invitation"))
	return r.done(err, contest.CampaignView{Slug: slug}.Path(), "You are in.")
}
