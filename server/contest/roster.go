package contest

import "strings"

// RosterInvitationPath is how a person's one-time link into a course begins.
const RosterInvitationPath = "/join/roster/"

// A RosterEntry is one person on a campaign's roster, or everyone at a domain.
type RosterEntry struct {
	ID         int64
	CampaignID int64
	// Address is in lower case. A domain's begins with "@".
	Address string
	Name    string
	// Secret is that of the person's one-time link.
	Secret string
	// UserID is the account that has used the link, if any. The entry then admits that account and no other.
	UserID int64
}

// IsDomain reports whether the entry stands for everyone at a domain.
func (e RosterEntry) IsDomain() bool { return strings.HasPrefix(e.Address, "@") }

// DomainOf gives an address's domain as a roster has it.
func DomainOf(email string) string { return email[max(0, strings.LastIndexByte(email, '@')):] }

// A Standing says whether a roster admits an account, and why.
type Standing string

// The standings. The first three admit.
const (
	StandingLink       Standing = "link"
	StandingVerified   Standing = "verified"
	StandingDomain     Standing = "domain"
	StandingUnverified Standing = "unverified"
	StandingUnlisted   Standing = "unlisted"
)

// Admits reports whether an account with this standing may take part.
func (s Standing) Admits() bool {
	return s == StandingLink || s == StandingVerified || s == StandingDomain
}

// A Roster is all of a campaign's entries, or all that may concern one account.
type Roster []RosterEntry

// StandingOf says how the roster stands to an account. The entry is the person's own, and nil if they have none.
func (r Roster) StandingOf(userID int64, email string, verified bool) (Standing, *RosterEntry) {
	var own *RosterEntry
	atDomain, domain := false, DomainOf(email)
	for i := range r {
		switch entry := &r[i]; {
		case entry.UserID != 0 && entry.UserID == userID:
			return StandingLink, entry
		case entry.UserID == 0 && entry.Address == email:
			own = entry
		case entry.Address == domain:
			atDomain = true
		}
	}
	switch {
	case own == nil && !atDomain:
		return StandingUnlisted, nil
	case !verified:
		return StandingUnverified, own
	case own == nil:
		return StandingDomain, nil
	}
	return StandingVerified, own
}
