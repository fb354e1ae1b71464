package client

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strconv"

	"github.com/ddiboard/ddiboard/server/api/wire"
	"github.com/ddiboard/ddiboard/server/contest"
)

// This file has what organizers do while a task runs, and at its end.

// A Scope is one task or, if it names none, a whole campaign.
type Scope struct {
	Task, Campaign string
}

func (s Scope) path() string {
	if s.Task != "" {
		return taskPath(s.Task)
	}
	return campaignPath(s.Campaign)
}

func (s Scope) String() string {
	if s.Task != "" {
		return "task " + s.Task
	}
	return "campaign " + s.Campaign
}

func campaignPath(slug string) string {
	return "/campaigns/" + url.PathEscape(cmp.Or(slug, contest.HomeSlug))
}

func phasePath(task, phase string) string { return taskPath(task) + "/phases/" + url.PathEscape(phase) }

// Announce tells something to all who take part.
func (c *Client) Announce(ctx context.Context, in Scope, body string) error {
	_, err := post[none](ctx, c, in.path()+"/announcements", wire.NewAnnouncement{Body: body})
	return err
}

// Teams returns a campaign's teams whose names hold search.
func (c *Client) Teams(ctx context.Context, campaign, search string) ([]contest.TeamView, error) {
	var teams []contest.TeamView
	for page := 1; ; page++ {
		query := url.Values{"campaign": {campaign}, "search": {search}, "page": {strconv.Itoa(page)}}
		list, err := get[wire.TeamList](ctx, c, "/teams", query)
		if err != nil {
			return nil, err
		}
		teams = append(teams, list.Teams...)
		if page >= list.Pages {
			return teams, nil
		}
	}
}

// Desk returns what an organizer needs in order to run a task.
func (c *Client) Desk(ctx context.Context, task string) (*wire.Desk, error) {
	return get[wire.Desk](ctx, c, taskPath(task)+"/desk", nil)
}

// Enrolments returns the teams that have asked to take part, whatever came of it.
func (c *Client) Enrolments(ctx context.Context, in Scope) ([]contest.Enrolment, error) {
	path := in.path() + "/enrolments"
	if in.Task != "" {
		path = in.path() + "/desk"
	}
	list, err := get[struct{ Enrolments []contest.Enrolment }](ctx, c, path, nil)
	if err != nil {
		return nil, err
	}
	return list.Enrolments, nil
}

// Decide admits a team, or refuses it.
func (c *Client) Decide(ctx context.Context, in Scope, teamID int64, state contest.EnrolmentState) error {
	r := request{method: http.MethodPut, path: fmt.Sprint(in.path(), "/enrolments/", teamID)}
	_, err := sendJSON[none](ctx, c, r, wire.Decision{State: state})
	return err
}

// Grant gives a team extra runs or time in a phase.
func (c *Client) Grant(ctx context.Context, task, phase string, grant wire.NewGrant, confirm bool) error {
	r := request{method: http.MethodPost, path: phasePath(task, phase) + "/grants", query: confirmation(confirm)}
	_, err := sendJSON[none](ctx, c, r, grant)
	return err
}

// RemoveGrant takes back one part of a team's grant: "runs" or "time".
func (c *Client) RemoveGrant(ctx context.Context, task, phase string, teamID int64, part string, confirm bool) error {
	path := fmt.Sprint(phasePath(task, phase), "/grants/", teamID, "/", url.PathEscape(part))
	_, err := call[none](ctx, c, request{method: http.MethodDelete, path: path, query: confirmation(confirm)})
	return err
}

// Publish ends a blind phase, and shows everyone its scores.
func (c *Client) Publish(ctx context.Context, task, phase string, confirm bool) error {
	r := request{method: http.MethodPost, path: phasePath(task, phase) + "/publication", query: confirmation(confirm)}
	_, err := call[none](ctx, c, r)
	return err
}

// DownloadPaperKit writes a phase's tables and figures, as a zip.
func (c *Client) DownloadPaperKit(ctx context.Context, w io.Writer, task, phase string) error {
	return c.download(ctx, w, phasePath(task, phase)+"/paper-kit", nil, maxDownload)
}

// DownloadArchive writes a phase's results archive.
func (c *Client) DownloadArchive(ctx context.Context, w io.Writer, task, phase string) error {
	return c.download(ctx, w, phasePath(task, phase)+"/archive", nil, maxDownload)
}

// DownloadParticipants writes a CSV file with a row for each person. With no phase it is of the default one.
func (c *Client) DownloadParticipants(ctx context.Context, w io.Writer, task, phase string) error {
	query := url.Values{"format": {"csv"}, "phase": {phase}}
	return c.download(ctx, w, taskPath(task)+"/participants", query, maxAnswer)
}

// ResetLink returns the path of a link by which a person sets a new password.
func (c *Client) ResetLink(ctx context.Context, email string) (*wire.ResetLink, error) {
	return post[wire.ResetLink](ctx, c, "/reset-links", wire.Address{Email: email})
}
