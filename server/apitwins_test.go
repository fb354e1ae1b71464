package server_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/ddiboard/ddiboard/server/api/wire"
	"github.com/ddiboard/ddiboard/server/servertest"
	"github.com/ddiboard/ddiboard/server/store/storetest"
)

// apiTwins has, for each page and form of organizers and admins, the calls under /api/v1 that do the same.
var apiTwins = map[string][]string{
	"GET /organize":       {"GET /campaigns/:campaign"},
	"GET /organize/tasks": {"GET /campaigns/:campaign"},
	"GET /organize/log":   {"GET /campaigns/:campaign/log"},
	// With as_team, as any call that reads.
	"POST /organize/preview": {"GET /tasks/:task"},

	"GET /organize/campaigns":     {"GET /campaigns", "GET /overlaps"},
	"GET /organize/new-campaign":  {"PUT /campaigns/:campaign"},
	"POST /organize/new-campaign": {"PUT /campaigns/:campaign"},
	"GET /organize/settings":      {"GET /campaigns/:campaign/definition", "GET /campaigns/:campaign/settings"},
	"POST /organize/settings":     {"PUT /campaigns/:campaign"},
	"GET /organize/campaign.yaml": {"GET /campaigns/:campaign/definition"},
	"POST /organize/invitation":   {"POST /campaigns/:campaign/invitation"},

	"POST /organize/announcements":            {"POST /campaigns/:campaign/announcements"},
	"POST /organize/announcements/:id/remove": {"DELETE /campaigns/:campaign/announcements/:id"},
	"GET /organize/registration": {
		"GET /campaigns/:campaign/enrolments", "GET /campaigns/:campaign/roster",
	},
	"POST /organize/enrolments/:id":    {"PUT /campaigns/:campaign/enrolments/:id"},
	"POST /organize/code":              {"POST /campaigns/:campaign/code"},
	"GET /organize/roster.csv":         {"GET /campaigns/:campaign/roster"},
	"POST /organize/roster":            {"POST /campaigns/:campaign/roster"},
	"POST /organize/roster/file":       {"POST /campaigns/:campaign/roster"},
	"POST /organize/roster/:id/remove": {"DELETE /campaigns/:campaign/roster/:id"},
	"POST /organize/roster/:id/link":   {"POST /campaigns/:campaign/roster/:id/link"},
	"POST /organize/delete":            {"DELETE /campaigns/:campaign"},

	"GET /organize/tasks/:task/phases/:phase/participants.csv": {"GET /tasks/:task/participants"},

	"GET /organize/pages":               {"GET /campaigns/:campaign/pages"},
	"POST /organize/pages":              {"POST /campaigns/:campaign/pages"},
	"POST /organize/pages/:slug":        {"PUT /campaigns/:campaign/pages/:slug"},
	"POST /organize/pages/:slug/delete": {"DELETE /campaigns/:campaign/pages/:slug"},
	"POST /organize/files":              {"POST /campaigns/:campaign/files"},
	"POST /organize/files/audience":     {"PATCH /campaigns/:campaign/files/:name"},
	"POST /organize/files/delete":       {"DELETE /campaigns/:campaign/files/:name"},
	"POST /organize/logo":               {"PUT /campaigns/:campaign/logo"},
	"POST /organize/logo/delete":        {"DELETE /campaigns/:campaign/logo"},

	"GET /organize/people":             {"GET /campaigns/:campaign/people"},
	"POST /organize/people/:id/leave":  {"DELETE /campaigns/:campaign/people/:id/team"},
	"POST /organize/people/:id/out":    {"DELETE /campaigns/:campaign/people/:id"},
	"POST /organize/people/:id/delete": {"DELETE /people/:id"},
	"POST /organize/people/:id/role": {
		"PUT /admins/:id", "DELETE /admins/:id",
		"PUT /campaigns/:campaign/organizers/:id", "DELETE /campaigns/:campaign/organizers/:id",
	},
	"POST /organize/reset-link":       {"POST /reset-links"},
	"GET /organize/teams":             {"GET /teams"},
	"POST /organize/teams/:id":        {"PUT /campaigns/:campaign/teams/:id"},
	"POST /organize/teams/:id/delete": {"DELETE /teams/:id"},

	"GET /organize/new-task":              {"POST /campaigns/:campaign/tasks"},
	"POST /organize/new-task":             {"POST /campaigns/:campaign/tasks"},
	"GET /organize/tasks/:task/settings":  {"GET /tasks/:task/definition"},
	"POST /organize/tasks/:task/settings": {"POST /campaigns/:campaign/tasks"},
	"GET /organize/tasks/:task/task.yaml": {"GET /tasks/:task/definition"},
	"POST /organize/tasks/:task/delete":   {"DELETE /tasks/:task"},

	"GET /organize/tasks/:task":                           {"GET /tasks/:task/desk"},
	"POST /organize/tasks/:task/announcements":            {"POST /tasks/:task/announcements"},
	"POST /organize/tasks/:task/announcements/:id/remove": {"DELETE /tasks/:task/announcements/:id"},
	"POST /organize/tasks/:task/enrolments/:id":           {"PUT /tasks/:task/enrolments/:id"},
	"POST /organize/tasks/:task/code":                     {"POST /tasks/:task/code"},
	"POST /organize/tasks/:task/grants": {
		"POST /tasks/:task/phases/:phase/grants", "DELETE /tasks/:task/phases/:phase/grants/:id/:part",
	},
	"GET /organize/results":                             {"GET /campaigns/:campaign/results"},
	"POST /organize/results/publish":                    {"POST /campaigns/:campaign/publication"},
	"GET /organize/results/paper-kit":                   {"GET /campaigns/:campaign/paper-kit"},
	"POST /organize/tasks/:task/phases/:phase/publish":  {"POST /tasks/:task/phases/:phase/publication"},
	"GET /organize/tasks/:task/phases/:phase/paper-kit": {"GET /tasks/:task/phases/:phase/paper-kit"},
	"GET /organize/tasks/:task/phases/:phase/archive":   {"GET /tasks/:task/phases/:phase/archive"},

	"GET /organize/tasks/:task/runs":                    {"GET /tasks/:task/all-runs"},
	"POST /runs/:id/judgement":                          {"POST /runs/:id/judgement"},
	"GET /organize/tasks/:task/missed":                  {"GET /tasks/:task/hard-items"},
	"POST /organize/tasks/:task/baselines/:name/cancel": {"DELETE /tasks/:task/baselines/:name/training"},
	"POST /organize/tasks/:task/baselines/:name/retry":  {"POST /tasks/:task/baselines/:name/training"},

	"POST /organize/tasks/:task/release":      {"PUT /tasks/:task/gold/release", "DELETE /tasks/:task/gold/release"},
	"GET /organize/tasks/:task/gold":          {"GET /tasks/:task/gold"},
	"POST /organize/tasks/:task/gold/labels":  {"POST /tasks/:task/gold/labels"},
	"POST /organize/tasks/:task/gold/split":   {"POST /tasks/:task/gold/split"},
	"POST /organize/tasks/:task/gold/apply":   {"POST /tasks/:task/gold/correction/application"},
	"POST /organize/tasks/:task/gold/discard": {"DELETE /tasks/:task/gold/correction"},
}

func TestAllThatOrganizersDoOnAPageIsInTheAPI(t *testing.T) {
	t.Parallel()
	var routes []string
	for _, route := range servertest.Start(t, storetest.SQLite(t)).Routes() {
		routes = append(routes, route.Method+" "+route.Path)
	}
	for _, page := range slices.Concat(audiences[organizers], audiences[admins]) {
		if !strings.Contains(page, wire.Prefix) && len(apiTwins[page]) == 0 {
			t.Errorf("%s has no twin in the API: write one, and add it to apiTwins", page)
		}
	}
	for page, twins := range apiTwins {
		for _, twin := range twins {
			if !slices.Contains(routes, strings.Replace(twin, " ", " "+wire.Prefix, 1)) {
				t.Errorf("%s, the twin of %s, is no route", twin, page)
			}
		}
	}
}

// apiBodies are those that the walks send, by a path's last part that is no id. Any other call gets {}.
var apiBodies = map[string]string{
	"teams":         `{"name": "x", "affiliation": ""}`,
	"tokens":        `{"name": "x"}`,
	"join":          `{"invitation": "guess"}`,
	"publication":   `{"phases": ["course/main"]}`,
	"announcements": `{"body": "x"}`,
	"enrolments":    `{"state": "approved"}`,
	"grants":        `{"team_id": 1, "runs": 1}`,
	"judgement":     `{"state": "withdrawn", "reason": "x"}`,
	"labels":        `{"labels": "x", "note": "x"}`,
	"pages":         `{"slug": "faq", "title": "x", "text": "x"}`,
	"rules":         `{"title": "x", "text": "x", "admitted_only": false}`,
	"svm":           `{"admitted_only": false}`,
	"reset-links":   `{"email": "member.of.beta@example.org"}`,
}

func apiBody(path string) []byte {
	path, _, _ = strings.Cut(path, "?")
	path = strings.TrimRight(path, "/0123456789")
	if body, listed := apiBodies[path[strings.LastIndexByte(path, '/')+1:]]; listed {
		return []byte(body)
	}
	return []byte("{}")
}
