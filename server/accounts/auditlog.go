package accounts

import (
	"context"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/store"
)

// An Action is a line of the audit log.
type Action struct {
	At   time.Time
	Who  string
	What string
}

// AuditLog lists what a campaign's organizers did, newest first. For admins the home campaign's is the whole server's.
func (s *Service) AuditLog(
	ctx context.Context, v contest.Viewer, campaign string, page int,
) ([]Action, contest.Paging, error) {
	req, c, err := s.state.ReadOrganizedCampaign(ctx, v, campaign)
	if err != nil {
		return nil, contest.Paging{}, err
	}
	campaignID := c.ID
	if coversServer(req, c) {
		campaignID = 0
	}
	rows, total, err := req.DB.Actions(campaignID, window(page))
	if err != nil {
		return nil, contest.Paging{}, err
	}
	actions := make([]Action, len(rows))
	for i, row := range rows {
		what, err := withPersonNamed(req.DB, row.Text)
		if err != nil {
			return nil, contest.Paging{}, err
		}
		actions[i] = Action{row.CreatedAt, row.UserName, what}
		switch {
		case strings.HasPrefix(row.Text, contest.HandoverOpening):
			actions[i].Who = "The server"
		case row.CommandLine:
			actions[i].Who = "Command line"
		case row.UserID == 0:
			actions[i].Who = "Deleted account"
		}
	}
	return actions, contest.PagingOf(total, page, contest.PageSize), nil
}

// aboutAccount matches the start of every entry about a person. Entries are stored with
// the account's number, so that deleting it leaves no name behind. The verbs are spelt
// out because the rest of an entry may quote users, as with a team called "account 6".
var aboutAccount = regexp.MustCompile(
	`^(Added|Deleted|Made|Removed|Took the \w+'s role from|Issued a password-reset link for) account (\d+)`)

// withPersonNamed puts a person in the place of an account's number.
func withPersonNamed(db store.Reader, entry string) (string, error) {
	match := aboutAccount.FindStringSubmatch(entry)
	if match == nil {
		return entry, nil
	}
	verb, rest := match[1], entry[len(match[0]):]
	id, err := strconv.ParseInt(match[2], 10, 64)
	if err != nil {
		return "", err
	}
	user, err := db.User(id)
	switch {
	case err != nil:
		return "", err
	case user != nil:
		return fmt.Sprintf("%s %s (%s)%s", verb, user.Name, user.Email, rest), nil
	case verb == "Deleted":
		return "Deleted an account" + rest, nil
	}
	return verb + " a deleted account" + rest, nil
}

func window(page int) store.Page {
	const lastPage = 1 << 20 // keeps the offset from overflowing
	return store.Page{Offset: (min(max(page, 1), lastPage) - 1) * contest.PageSize, Limit: contest.PageSize}
}
