package web

import (
	"github.com/gin-gonic/gin"

	"github.com/ddiboard/ddiboard/server/signon"
)

// Mount adds the pages' routes. This is the site map.
func (s *Site) Mount(engine *gin.Engine) {
	get := func(path string, page handler) { engine.GET(path, s.serve(page)) }
	// A form that is refused comes back on its page, with what was typed.
	post := func(path string, action, page handler) { engine.POST(path, s.serve(submit(action, page))) }

	engine.GET("/static/:file", s.serveAsset)
	engine.GET("/own-row.css", serveOwnRowStyle)
	get("/", showHome)

	get("/register", showRegister)
	post("/register", register, showRegister)
	get("/login", showLogin)
	post("/login", logIn, showLogin)
	post("/logout", logOut, showHome)
	get("/setup/:secret", showSetup)
	post("/setup/:secret", setUp, showSetup)
	get("/reset/:secret", showReset)
	post("/reset/:secret", resetPassword, showReset)

	get("/register/:secret", showCompletion)
	post("/register/:secret", completeRegistration, showCompletion)
	get("/forgot", showForgot)
	post("/forgot", askForReset, showForgot)
	get("/verify/:secret", showVerify)
	post("/verify/:secret", verify, showVerify)
	get("/unsubscribe/:secret", showUnsubscribe)
	post("/unsubscribe/:secret", unsubscribe, showUnsubscribe)
	post("/account/verification", askToVerify, showAccount)
	post("/account/subscriptions", subscribe, showAccount)

	get("/account", showAccount)
	post("/account/tokens", makeToken, showAccount)
	post("/account/tokens/revoke", revokeToken, showAccount)
	post("/account/tokens/revoke-others", revokeOtherTokens, showAccount)
	post("/account/password", changePassword, showAccount)
	post("/account/delete", deleteAccount, showAccount)

	get("/sign-on", beginSignOn)
	get(signon.CallbackPath, finishSignOn)
	get(signedOnPath, showSignedOn)
	post("/account/sign-on", beginJoin, showAccount)
	post("/account/sign-on/undo", undoJoin, showAccount)

	get("/join/:invitation", showJoin)
	post("/join/:invitation", joinTeam, showJoin)

	// Each campaign has these pages. The home campaign's have no prefix.
	get("/campaigns/:campaign", showHome)
	for _, in := range []string{"", "/campaigns/:campaign"} {
		get(in+"/team", showTeam)
		post(in+"/team", createTeam, showTeam)
		post(in+"/team/edit", editTeam, showTeam)
		post(in+"/team/invitation", renewInvitation, showTeam)
		post(in+"/team/leave", leaveTeam, showTeam)
		post(in+"/team/members/:id/remove", removeMember, showTeam)
		get(in+"/organize", showOrganize)
		get(in+"/organize/log", showAuditLog)
		get(in+"/organize/people", showPeople)
		post(in+"/organize/people/:id/role", setRole, showPeople)
		post(in+"/organize/people/:id/leave", removeFromTeam, showPeople)
		get(in+"/organize/teams", showTeams)
		post(in+"/organize/teams/:id", renameTeam, showTeams)
		post(in+"/organize/teams/:id/delete", deleteTeam, showTeams)
		post(in+"/organize/preview", startPreview, showTeams)
		post(in+"/preview/end", endPreview, showHome)
		get(in+"/organize/new-task", showSettings)
		post(in+"/organize/new-task", saveSettings, showSettings)
	}

	get("/tasks", showHome)
	get("/tasks/:task", showTask)
	post("/tasks/:task/terms", acceptTerms, showTask)
	post("/tasks/:task/enrolment", enrol, showTask)
	get("/tasks/:task/splits/:split", downloadSplit)
	get("/tasks/:task/splits/:split/example-run", downloadExampleRun)
	get("/tasks/:task/leaderboard", showLeaderboard)
	get("/tasks/:task/leaderboard.csv", downloadLeaderboard)
	get("/tasks/:task/upload", showUpload)
	post("/tasks/:task/upload", upload, showUpload)
	get("/tasks/:task/runs", showRuns)
	get("/tasks/:task/baselines", showBaselines)
	get("/tasks/:task/baselines/:name", showBaseline)
	get("/try", showTry)
	post("/try", try, showTry)

	get("/runs/:id", showRun)
	get("/runs/:id/file", downloadRun)
	post("/runs/:id/details", editRun, showRun)
	post("/runs/:id/choice", chooseRun, showRun)
	post("/runs/:id/withdrawal", withdrawRun, showRun)
	post("/runs/:id/judgement", judgeRun, showRun)
	get("/runs/:id/errors", showErrors)
	get("/runs/:id/errors.csv", downloadErrors)
	get("/compare", showComparison)

	post("/organize/people/:id/delete", removePerson, showPeople)
	post("/organize/reset-link", issueResetLink, showPeople)

	get("/organize/tasks", showOrganize)
	get("/organize/progress/:ticket", showProgress)
	get("/organize/tasks/:task/settings", showSettings)
	post("/organize/tasks/:task/settings", saveSettings, showSettings)
	get("/organize/tasks/:task/task.yaml", downloadTaskFile)
	post("/organize/tasks/:task/delete", deleteTask, showSettings)

	get("/organize/tasks/:task", showDashboard)
	post("/organize/tasks/:task/announcements", announce, showDashboard)
	post("/organize/tasks/:task/announcements/:id/remove", removeAnnouncement, showDashboard)
	post("/organize/tasks/:task/enrolments/:id", decideEnrolment, showDashboard)
	post("/organize/tasks/:task/code", renewCode, showDashboard)
	post("/organize/tasks/:task/grants", grant, showDashboard)
	post("/organize/tasks/:task/phases/:phase/publish", publish, showDashboard)
	get("/organize/tasks/:task/phases/:phase/paper-kit", downloadPaperKit)
	get("/organize/tasks/:task/phases/:phase/archive", downloadArchive)
	post("/organize/tasks/:task/release", releaseGold, showDashboard)
	get("/organize/tasks/:task/runs", showAllRuns)
	get("/organize/tasks/:task/missed", showMissed)
	post("/organize/tasks/:task/baselines/:name/cancel", cancelTraining, showBaselines)
	post("/organize/tasks/:task/baselines/:name/retry", retryTraining, showBaselines)

	get("/organize/tasks/:task/gold", showGold)
	post("/organize/tasks/:task/gold/labels", proposeLabels, showGold)
	post("/organize/tasks/:task/gold/split", proposeSplit, showGold)
	post("/organize/tasks/:task/gold/apply", applyGold, showGold)
	post("/organize/tasks/:task/gold/discard", discardGold, showGold)
}
