package campaigns

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ddiboard/ddiboard/server/accounts"
	"github.com/ddiboard/ddiboard/server/auth"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/roster"
	"github.com/ddiboard/ddiboard/server/state"
	"github.com/ddiboard/ddiboard/server/store"
)

// A rosterChange is what it takes to go from a campaign's stored roster to another.
type rosterChange struct {
	added, updated []contest.RosterEntry
	removed        []int64
	// leaving are the people who have a place in the campaign, and lose it.
	leaving []store.User
}

func listOf(stored contest.Roster) roster.List {
	list := make(roster.List, len(stored))
	for i, entry := range stored {
		list[i] = roster.Entry{Address: entry.Address, Name: entry.Name}
	}
	return list
}

// rosterFrom makes a roster of a list.
// Those who were on the stored one keep their links, and their names if it has none.
func rosterFrom(list roster.List, stored contest.Roster) contest.Roster {
	known := map[string]contest.RosterEntry{}
	for _, entry := range stored {
		known[entry.Address] = entry
	}
	next := make(contest.Roster, len(list))
	for i, listed := range list {
		entry, found := known[listed.Address]
		if !found {
			entry = contest.RosterEntry{Address: listed.Address, Secret: auth.NewSecret()}
		}
		if listed.Name != "" {
			entry.Name = listed.Name
		}
		next[i] = entry
	}
	return next
}

// planRoster compares two rosters. Nobody leaves unless the next one is in force.
func planRoster(
	req *state.Request, c *contest.Campaign, stored, next contest.Roster, inForce bool,
) (change rosterChange, err error) {
	left := map[int64]contest.RosterEntry{}
	for _, entry := range stored {
		left[entry.ID] = entry
	}
	for _, entry := range next {
		if old, found := left[entry.ID]; !found {
			change.added = append(change.added, entry)
		} else if entry != old {
			change.updated = append(change.updated, entry)
		}
		delete(left, entry.ID)
	}
	for id := range left {
		change.removed = append(change.removed, id)
	}
	unchanged := change.String() == "" && c.Registration == contest.RegistrationRoster
	if inForce && !unchanged {
		change.leaving, err = leavers(req, c, stored, next)
	}
	return change, err
}

// leavers lists those whom the next roster does not name, or no longer admits.
// Someone who was in before there was a roster stays while they have yet to show that their listed address is theirs.
func leavers(req *state.Request, c *contest.Campaign, stored, next contest.Roster) ([]store.User, error) {
	users, err := req.DB.UsersIn(c.ID)
	stays := func(user store.User) bool {
		place := c.Places[user.ID]
		if place.Organizer || user.Admin || place.TeamID == 0 && !c.Private && !admits(stored, user) {
			return true
		}
		standing, _ := next.StandingOf(user.ID, user.Email, user.Verified)
		return standing.Admits() || standing == contest.StandingUnverified && !admits(stored, user)
	}
	users = slices.DeleteFunc(users, stays)
	slices.SortFunc(users, func(a, b store.User) int { return strings.Compare(a.Email, b.Email) })
	return users, err
}

func admits(r contest.Roster, user store.User) bool {
	standing, _ := r.StandingOf(user.ID, user.Email, user.Verified)
	return standing.Admits()
}

// String counts the changes, and is empty if there are none. It has no address, since the audit log keeps it.
func (change rosterChange) String() string {
	if len(change.added)+len(change.updated)+len(change.removed) == 0 {
		return ""
	}
	const counts = "roster (%d added, %d changed, %d taken off)"
	return fmt.Sprintf(counts, len(change.added), len(change.updated), len(change.removed))
}

func (change rosterChange) consequences(req *state.Request, c *contest.Campaign) []string {
	var all []string
	for _, user := range change.leaving {
		loss := fmt.Sprintf("%s (%s) will not be admitted by the roster, and so gets no data", user.Name, user.Email)
		if team := req.TeamName(c.Places[user.ID].TeamID); team != "" {
			loss += fmt.Sprintf(" and leaves team %s, which keeps any runs and gets a new invitation link", team)
		}
		all = append(all, loss+".")
	}
	return all
}

// store takes the campaign's id, which a new one has only once it is saved.
func (change rosterChange) store(req *state.Request, tx *store.Tx, c *contest.Campaign, campaignID int64) error {
	if err := tx.DeleteRosterEntries(change.removed); err != nil {
		return err
	}
	for _, entry := range change.updated {
		if err := tx.UpdateRosterEntry(entry); err != nil {
			return err
		}
	}
	for i := range change.added {
		change.added[i].CampaignID = campaignID
	}
	if err := tx.AddRosterEntries(change.added); err != nil {
		return err
	}
	for _, user := range change.leaving {
		if err := putOut(req, tx, c, user.ID); err != nil {
			return err
		}
	}
	return nil
}

// putOut leaves the campaign's link as it is, since that lets in nobody whom the roster does not admit.
func putOut(req *state.Request, tx *store.Tx, c *contest.Campaign, userID int64) error {
	if teamID := c.Places[userID].TeamID; teamID != 0 {
		if err := accounts.Expel(tx, userID, *req.TeamByID[teamID]); err != nil {
			return err
		}
	}
	if err := tx.DeletePlace(c.ID, userID); err != nil {
		return err
	}
	return req.Audit(tx, c.ID, fmt.Sprintf("Removed account %d from %s, by its roster", userID, c.Slug))
}
