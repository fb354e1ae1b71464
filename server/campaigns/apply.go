package campaigns

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/ddiboard/ddiboard/server/auth"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/mail"
	"github.com/ddiboard/ddiboard/server/state"
	"github.com/ddiboard/ddiboard/server/store"
	"github.com/ddiboard/ddiboard/server/taskfile"
)

// An Edit asks that a campaign match a definition.
type Edit struct {
	Definition *taskfile.Campaign
	// New refuses a campaign that exists.
	New bool
	// KeepAdminPart leaves the organizers and the limits as they are, whatever the definition says.
	KeepAdminPart bool
	// RefuseLoss refuses, as Unconfirmed, an edit that another cannot undo: one that would make
	// a private campaign public, open its registration, or put someone out by its roster.
	RefuseLoss bool
}

// Applied says what an edit did.
type Applied struct {
	Created bool `json:"created"`
	// Changes is empty if the campaign was already as defined.
	Changes []string `json:"changes"`
	// Consequences follow from the changes. A page shows them beforehand.
	Consequences []string `json:"consequences"`
	// Invitation is the path by which people come into a private campaign.
	Invitation string `json:"invitation,omitempty"`
	// Code is the one that teams enrol with, if they do.
	Code string `json:"code,omitempty"`
}

// Apply lets an admin create a campaign, and its organizers change it. Only admins name organizers or set limits.
func (s *Service) Apply(ctx context.Context, v contest.Viewer, edit Edit) (*Applied, error) {
	if err := v.RequireIdentity(); err != nil {
		return nil, err
	}
	applied := &Applied{Changes: []string{}, Consequences: []string{}}
	err := s.state.Write(ctx, v, func(req *state.Request, tx *store.Tx) error {
		c, err := campaignToEdit(req, edit)
		if err != nil {
			return err
		}
		return applyEdit(req, tx, c, edit, applied)
	})
	return applied, err
}

// campaignToEdit returns one without an id if it is to be created.
func campaignToEdit(req *state.Request, edit Edit) (*contest.Campaign, error) {
	slug := edit.Definition.Slug
	if edit.New {
		if err := req.Viewer.RequireAdmin(); err != nil {
			return nil, err
		}
	}
	isFree := slug == "" || req.CampaignBySlug(slug) == nil
	switch {
	case isFree && req.Viewer.Admin:
		return &contest.Campaign{}, nil
	case edit.New:
		return nil, contest.Errorf(contest.Conflict, "There is already a campaign %s. Choose another slug.", slug)
	}
	return req.OrganizedCampaign(slug)
}

func applyEdit(req *state.Request, tx *store.Tx, c *contest.Campaign, edit Edit, applied *Applied) error {
	old, err := definitionOf(req, c)
	if err != nil {
		return err
	}
	d, err := checkEdit(req, old, edit)
	if err != nil {
		return err
	}
	roles, err := changedRoles(req, old, d)
	if err != nil {
		return err
	}
	listed, err := rosterChangeFor(req, c, d)
	if err != nil {
		return err
	}
	applied.Created = c.ID == 0
	applied.Consequences = append(applied.Consequences, consequences(req, c, d, roles)...)
	applied.Consequences = append(applied.Consequences, listed.consequences(req, c)...)
	if err := req.RequireConfirmed(applied.Consequences...); err != nil {
		return err
	}
	if grave := gravestChange(c, d, listed); edit.RefuseLoss && grave != "" {
		refusal := contest.Errorf(contest.Unconfirmed, "Nothing was changed, since %s.", grave)
		refusal.Consequences = applied.Consequences
		return refusal
	}

	record := c.CampaignRecord
	define(&record, d)
	did := "Created campaign " + d.Slug
	if !applied.Created {
		kept, err := keepTeamsIn(req, tx, c, d)
		if err != nil {
			return err
		}
		applied.Changes = append(differences(old, d), kept...)
		if counts := listed.String(); counts != "" {
			applied.Changes = append(applied.Changes, counts)
		}
		did = fmt.Sprintf("Changed the settings of %s: %s", d.Slug, strings.Join(applied.Changes, "; "))
	}
	if applied.Created || len(applied.Changes) > 0 {
		if err := save(req, tx, &record, did); err != nil {
			return err
		}
	}
	if err := listed.store(req, tx, c, record.ID); err != nil {
		return err
	}
	if record.Private {
		applied.Invitation = contest.CampaignInvitationPath + record.Invitation
	}
	if record.Registration == contest.RegistrationCode {
		applied.Code = record.Code
	}
	for _, role := range roles {
		if err := role.store(req, tx, record); err != nil {
			return err
		}
		applied.Changes = append(applied.Changes, role.String())
	}
	return nil
}

// gravestChange names what an edit would do that another edit cannot undo, if anything.
func gravestChange(c *contest.Campaign, d *taskfile.Campaign, listed rosterChange) string {
	switch {
	case c.Private && d.Visibility == taskfile.Public:
		return "the campaign would become public"
	case opensRegistration(c, d):
		return "registration would become open"
	case len(listed.leaving) > 0:
		return "the roster would put people out"
	}
	return ""
}

// checkEdit returns the edit's definition, tidied.
func checkEdit(req *state.Request, old *taskfile.Campaign, edit Edit) (*taskfile.Campaign, error) {
	if err := req.RequireUnchanged(Snapshot(old)); err != nil {
		return nil, err
	}
	d := *edit.Definition
	if edit.KeepAdminPart {
		d.Organizers, d.Limits = old.Organizers, old.Limits
	}
	if err := d.Normalize(); err != nil {
		return nil, contest.AsInvalid(err)
	}
	sameAdminPart := slices.Equal(d.Organizers, old.Organizers) && maps.Equal(d.Limits, old.Limits)
	if !sameAdminPart && !req.Viewer.Admin {
		return nil, contest.Errorf(contest.Forbidden, "Only the server's admins name organizers or set limits.")
	}
	return &d, nil
}

func save(req *state.Request, tx *store.Tx, record *contest.CampaignRecord, did string) error {
	if !record.Private {
		record.Invitation = ""
	} else if record.Invitation == "" {
		record.Invitation = auth.NewSecret()
	}
	if err := tx.SaveCampaign(record); err != nil {
		return err
	}
	// No tally is kept while there is no limit.
	if _, set := record.Limits[contest.StorageLimit.Key]; set {
		if _, err := tx.MeasureCampaign(record.ID); err != nil {
			return err
		}
	}
	return req.Audit(tx, record.ID, did)
}

// A roleChange gives a person the organizer's role, or takes it.
type roleChange struct {
	user  *store.User
	given bool
}

func changedRoles(req *state.Request, old, next *taskfile.Campaign) ([]roleChange, error) {
	var changes []roleChange
	var unknown []string
	for _, address := range slices.Concat(old.Organizers, next.Organizers) {
		given := slices.Contains(next.Organizers, address)
		if given == slices.Contains(old.Organizers, address) {
			continue
		}
		user, err := req.DB.UserByEmail(address)
		if err != nil {
			return nil, err
		}
		if user == nil {
			unknown = append(unknown, address)
		}
		if given && user != nil {
			if err := mail.RequireOwnAddress(req, user); err != nil {
				return nil, err
			}
		}
		changes = append(changes, roleChange{user, given})
	}
	if len(unknown) > 0 {
		const problem = "There is no account for %s. An organizer must register before being named."
		return nil, contest.Errorf(contest.Invalid, problem, strings.Join(unknown, ", "))
	}
	return changes, nil
}

func (r roleChange) store(req *state.Request, tx *store.Tx, c contest.CampaignRecord) error {
	if err := tx.SetOrganizer(c.ID, r.user.ID, r.given); err != nil {
		return err
	}
	return req.Audit(tx, c.ID, contest.RoleEntry(r.user.ID, "organizer", r.given)+" in "+c.Slug)
}

func (r roleChange) String() string {
	if r.given {
		return "added organizer " + r.user.Email
	}
	return "removed organizer " + r.user.Email
}

func consequences(req *state.Request, c *contest.Campaign, d *taskfile.Campaign, roles []roleChange) []string {
	var all []string
	if c.Private && d.Visibility == taskfile.Public {
		all = append(all, "Anyone will be able to see the campaign, with its tasks, teams' names and leaderboards.")
	}
	all = append(all, gateConsequences(c, d)...)
	if d.TeamSize != nil && int(*d.TeamSize) != c.TeamSize {
		for _, team := range c.Teams {
			if size := c.SizeOf(team); size > int(*d.TeamSize) {
				const tooLarge = "Team %s has %d members. They stay, but nobody can join."
				all = append(all, fmt.Sprintf(tooLarge, team.Name, size))
			}
		}
	}
	for _, role := range roles {
		if role.given {
			all = append(all, req.Unranking(role.user.ID, role.user.Name, c)...)
		}
	}
	return all
}
