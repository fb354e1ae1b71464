package server_test

// An audience is whom a route serves. What it then shows each of them is still the policy's to say.
type audience int

const (
	anyone audience = iota
	// holders of a link's secret, which the walk does not give them.
	holders
	loggedIn
	// ownTeam is the team whose run is in the path.
	ownTeam
	ownTeamAndOrganizers
	organizers
)

// audiences states the policy of every route. A route that is not here fails the walk.
var audiences = map[audience][]string{
	anyone: {
		"GET /healthz", "GET /readyz", "GET /static/:file", "GET /own-row.css", "GET /", "GET /tasks",
		"GET /register", "POST /register", "GET /login", "POST /login", "POST /logout", "POST /preview/end",
		"GET /tasks/:task", "GET /tasks/:task/splits/:split", "GET /tasks/:task/splits/:split/example-run",
		"GET /tasks/:task/leaderboard", "GET /tasks/:task/leaderboard.csv", "GET /tasks/:task/upload", "POST /tasks/:task/upload",
		"GET /tasks/:task/baselines", "GET /tasks/:task/baselines/:name", "GET /try", "POST /try",
		"GET /runs/:id", "GET /compare",

		"GET /api/v1/openapi.json", "GET /api/v1/openapi.yaml", "GET /api/v1/openapi-3.0.json", "GET /api/v1/openapi-3.0.yaml",
		"POST /api/v1/auth/register", "POST /api/v1/auth/login",
		"GET /api/v1/tasks", "GET /api/v1/tasks/:task", "GET /api/v1/tasks/:task/leaderboard", "POST /api/v1/tasks/:task/checks",
		"GET /api/v1/tasks/:task/splits/:split", "GET /api/v1/tasks/:task/splits/:split/example-run",
		"GET /api/v1/runs/:id", "GET /api/v1/runs/:id/breakdown", "GET /api/v1/compare",
	},
	holders: {
		"GET /setup/:secret", "POST /setup/:secret", "GET /reset/:secret", "POST /reset/:secret",
		"GET /join/:invitation", "POST /join/:invitation", "POST /api/v1/teams/join",
	},
	loggedIn: {
		"GET /account", "POST /account/tokens", "POST /account/tokens/revoke", "POST /account/tokens/revoke-others",
		"POST /account/password", "POST /account/delete",
		"GET /team", "POST /team", "POST /team/edit", "POST /team/invitation", "POST /team/leave",
		"POST /team/members/:id/remove", "DELETE /api/v1/teams/members/:id",
		"POST /tasks/:task/terms", "POST /tasks/:task/enrolment", "GET /tasks/:task/runs",

		"POST /api/v1/auth/logout", "GET /api/v1/me", "GET /api/v1/tokens", "POST /api/v1/tokens", "DELETE /api/v1/tokens/:id", "POST /api/v1/teams",
		"POST /api/v1/tasks/:task/terms", "POST /api/v1/tasks/:task/enrolment", "GET /api/v1/tasks/:task/runs", "POST /api/v1/tasks/:task/runs",
	},
	ownTeam: {
		"POST /runs/:id/details", "POST /runs/:id/choice", "POST /runs/:id/withdrawal",
		"POST /api/v1/runs/:id/choice", "POST /api/v1/runs/:id/withdrawal",
	},
	ownTeamAndOrganizers: {
		"GET /runs/:id/file", "GET /runs/:id/errors", "GET /runs/:id/errors.csv", "GET /api/v1/runs/:id/file", "GET /api/v1/runs/:id/errors",
	},
	organizers: {
		"POST /runs/:id/judgement",
		"GET /organize", "GET /organize/log", "GET /organize/teams", "POST /organize/teams/:id", "POST /organize/preview",
		"GET /organize/people", "POST /organize/people/:id/role", "POST /organize/people/:id/leave", "POST /organize/people/:id/delete",
		"POST /organize/reset-link", "GET /organize/tasks", "GET /organize/new-task", "POST /organize/new-task",
		"GET /organize/tasks/:task", "GET /organize/tasks/:task/task.yaml", "POST /organize/tasks/:task/delete",
		"GET /organize/tasks/:task/settings", "POST /organize/tasks/:task/settings",
		"POST /organize/tasks/:task/announcements", "POST /organize/tasks/:task/announcements/:id/remove",
		"POST /organize/tasks/:task/enrolments/:id", "POST /organize/tasks/:task/code", "POST /organize/tasks/:task/grants",
		"POST /organize/tasks/:task/phases/:phase/publish", "POST /organize/tasks/:task/release",
		"GET /organize/tasks/:task/phases/:phase/paper-kit", "GET /organize/tasks/:task/phases/:phase/archive",
		"GET /organize/tasks/:task/runs", "GET /organize/tasks/:task/missed",
		"POST /organize/tasks/:task/baselines/:name/cancel", "POST /organize/tasks/:task/baselines/:name/retry",
		"GET /organize/tasks/:task/gold", "POST /organize/tasks/:task/gold/labels", "POST /organize/tasks/:task/gold/split",
		"POST /organize/tasks/:task/gold/apply", "POST /organize/tasks/:task/gold/discard",
	},
}
