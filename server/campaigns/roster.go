package campaigns

import (
	"bytes"
	"context"
	"encoding/csv"
	"slices"

	"github.com/ddiboard/ddiboard/scoring"
	"github.com/ddiboard/ddiboard/server/auth"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/mail"
	"github.com/ddiboard/ddiboard/server/roster"
	"github.com/ddiboard/ddiboard/server/state"
	"github.com/ddiboard/ddiboard/server/store"
	"github.com/ddiboard/ddiboard/server/validate"
)

// A Roster is a campaign's, as its organizers see it.
type Roster struct {
	Entries []RosterEntry `json:"entries"`
	// ByLink says that the server sends no mail, so that people need their links.
	ByLink bool `json:"by_link" doc:"The server sends no mail, so each person has a one-time link."`
	// Size counts the entries, People those that are no domain, and Admitted those of the people who have come in.
	Size     int `json:"-"`
	People   int `json:"-"`
	Admitted int `json:"-"`
	slug     string
}

// A RosterEntry is a person or a domain. It tells of an account only if that has come into the campaign.
type RosterEntry struct {
	ID      int64  `json:"id"`
	Address string `json:"address" doc:"A domain's begins with @."`
	Name    string `json:"name,omitempty"`
	Domain  bool   `json:"domain,omitempty"`
	// Standing, Account and Team are empty for someone who has not come.
	Standing contest.Standing `json:"standing,omitempty" enum:"link,verified,unverified"`
	Account  string           `json:"account,omitempty" doc:"The address of the person's account."`
	Team     string           `json:"team,omitempty"`
	Link     string           `json:"link,omitempty" doc:"The one-time link, until the person is admitted."`
}

// Roster returns a campaign's to its organizers. Its links begin with origin.
func (s *Service) Roster(ctx context.Context, v contest.Viewer, slug, origin string) (*Roster, error) {
	req, c, err := s.state.ReadOrganizedCampaign(ctx, v, slug)
	if err != nil {
		return nil, err
	}
	stored, err := req.DB.Roster(c.ID)
	if err != nil {
		return nil, err
	}
	holders, err := holdersOf(req, c, stored)
	if err != nil {
		return nil, err
	}
	mailIsOn, err := mail.On(req.DB)
	if err != nil {
		return nil, err
	}
	shown := &Roster{Entries: []RosterEntry{}, ByLink: !mailIsOn, slug: c.Slug}
	for _, row := range stored {
		entry := RosterEntry{ID: row.ID, Address: row.Address, Name: row.Name, Domain: row.IsDomain()}
		if holder, found := holders[row.ID]; found {
			entry.Standing, entry.Account = holder.standing, holder.Email
			entry.Team = req.TeamName(c.Places[holder.ID].TeamID)
		}
		if row.UserID != 0 {
			entry.Standing = contest.StandingLink // even if they have since been put out
		}
		if shown.ByLink && !entry.Domain && !entry.Standing.Admits() {
			entry.Link = origin + contest.RosterInvitationPath + row.Secret
		}
		shown.add(entry)
	}
	return shown, nil
}

func (r *Roster) add(entry RosterEntry) {
	r.Entries = append(r.Entries, entry)
	r.Size++
	if !entry.Domain {
		r.People++
	}
	if entry.Standing.Admits() {
		r.Admitted++
	}
}

// Search lists the entries whose name or address holds a text.
func (r *Roster) Search(text string) []RosterEntry {
	return slices.DeleteFunc(slices.Clone(r.Entries), func(e RosterEntry) bool {
		return !validate.Contains(e.Name, text) && !validate.Contains(e.Address, text)
	})
}

// A holder is the account that an entry stands for.
type holder struct {
	store.User
	standing contest.Standing
}

// holdersOf goes by the ids of entries. It looks at no account outside the campaign,
// or a roster would tell its organizers who has an account on the server.
func holdersOf(req *state.Request, c *contest.Campaign, stored contest.Roster) (map[int64]holder, error) {
	users, err := req.DB.UsersIn(c.ID)
	holders := map[int64]holder{}
	for _, user := range users {
		if standing, entry := stored.StandingOf(user.ID, user.Email, user.Verified); entry != nil {
			holders[entry.ID] = holder{user, standing}
		}
	}
	return holders, err
}

// CSV has a row for each person, for a mail merge.
func (r *Roster) CSV() (*contest.File, error) {
	rows := [][]string{{"name", "email", "link", "standing", "team"}}
	for _, e := range r.Entries {
		if e.Domain {
			continue
		}
		row := []string{e.Name, e.Address, e.Link, string(e.Standing), e.Team}
		for i, cell := range row {
			row[i] = scoring.SpreadsheetText(cell)
		}
		rows = append(rows, row)
	}
	data := bytes.NewBufferString("\ufeff") // without which Excel garbles every name that is not ASCII
	err := csv.NewWriter(data).WriteAll(rows)
	return &contest.File{Name: r.slug + "-roster.csv", ContentType: "text/csv; charset=utf-8", Data: data.Bytes()}, err
}

// changeRoster stores what edit makes of a copy of a campaign's roster.
func (s *Service) changeRoster(
	ctx context.Context, v contest.Viewer, slug string, edit func(contest.Roster) (contest.Roster, error),
) error {
	write := func(req *state.Request, tx *store.Tx, c *contest.Campaign) (string, error) {
		if c.Registration != contest.RegistrationRoster {
			return "", errRosterUnused
		}
		stored, err := tx.Roster(c.ID)
		if err != nil {
			return "", err
		}
		next, err := edit(slices.Clone(stored))
		if err != nil {
			return "", err
		}
		change, err := planRoster(req, c, stored, next, true)
		if err != nil || change.String() == "" {
			return "", err
		}
		if err := req.RequireConfirmed(change.consequences(req, c)...); err != nil {
			return "", err
		}
		return "Changed the " + change.String(), change.store(req, tx, c, c.ID)
	}
	return s.state.WriteCampaign(ctx, v, slug, write)
}

var errRosterUnused = contest.Errorf(contest.Invalid, "A roster keeps nobody out unless registration is by roster.")

// AddToRoster puts the people and domains in a text on a campaign's roster.
func (s *Service) AddToRoster(ctx context.Context, v contest.Viewer, slug, text string) error {
	if _, err := s.Organized(ctx, v, slug); err != nil {
		return err
	}
	added, err := roster.Parse(text)
	if err != nil {
		return contest.AsInvalid(err)
	}
	if len(added) == 0 {
		return contest.Errorf(contest.Invalid, "Give at least one address or domain.")
	}
	return s.changeRoster(ctx, v, slug, func(stored contest.Roster) (contest.Roster, error) {
		list, err := roster.Merge(listOf(stored), added)
		return rosterFrom(list, stored), contest.AsInvalid(err)
	})
}

// TakeOffRoster removes an entry, if it is still there. Whoever only that admitted leaves the campaign and their team.
func (s *Service) TakeOffRoster(ctx context.Context, v contest.Viewer, slug string, entryID int64) error {
	return s.changeRoster(ctx, v, slug, func(stored contest.Roster) (contest.Roster, error) {
		return slices.DeleteFunc(stored, func(e contest.RosterEntry) bool { return e.ID == entryID }), nil
	})
}

// RenewRosterLink gives a person a new one-time link. Whoever came in by the old one leaves.
func (s *Service) RenewRosterLink(ctx context.Context, v contest.Viewer, slug string, entryID int64) error {
	return s.changeRoster(ctx, v, slug, func(stored contest.Roster) (contest.Roster, error) {
		i := slices.IndexFunc(stored, func(e contest.RosterEntry) bool { return e.ID == entryID })
		if i < 0 || stored[i].IsDomain() {
			return nil, contest.Errorf(contest.NotFound, "There is no such person on the roster.")
		}
		stored[i].Secret, stored[i].UserID = auth.NewSecret(), 0
		return stored, nil
	})
}
